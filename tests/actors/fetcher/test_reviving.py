"""The play for a failing source."""

import pytest

from max3.actors.fetcher.backoff import ATTEMPTS
from max3.events.fetching import SourceSwitched
from tests.actors.runtime.upkeep.plays import Plays
from tests.interfaces.local import resident_of


@pytest.fixture
def plays(home, web, time):
    """Wikipedia is down, and Ben's lookup has become a dead letter."""
    web.fail("503", times=None)
    home.ask("look up Orla Venn", user="ben")
    for _ in range(ATTEMPTS["error"] + 2):
        time.advance(minutes=30)
        home.work_off()
    assert home.outcomes() == ["dead"]
    plays = Plays(home)
    assert plays.round(3) == [("wikipedia", "contained")]
    web.mend()
    return plays


def test_dead_letters_are_queued_again_once_their_source_is_back(home, plays):
    assert plays.round() == []  # nothing has shown that yet
    home.ask("look up Zembla")
    assert plays.round(2) == [("wikipedia", "repaired")]
    home.work_off()
    assert "Irish cartographer" in home.collect("ben")[-1]
    assert "Orla" not in str(plays.logged())


@pytest.mark.parametrize("since", ["marked a child", "switched off and on", "a day has passed"])
def test_a_dead_letter_stays_dead_if_its_leave_may_have_lapsed(home, web, time, plays, since):
    if since == "marked a child":
        resident_of(home).mark_child("ben")
    elif since == "a day has passed":
        time.advance(days=1)
    else:
        home.sources.disable("wikipedia")
        home.sources.enable("wikipedia")
    home.ask("look up Zembla")
    sent = len(web.requests)
    assert plays.round() == [("wikipedia", "repaired")]
    home.work_off()
    assert (len(web.requests), home.outcomes()) == (sent, ["dead", "found"])


def test_a_source_that_is_switched_off_is_left_off(home, plays):
    home.sources.disable("wikipedia")
    assert plays.round(2) == [("wikipedia", "repaired")]
    assert [event.payload.enabled for event in home.logged(SourceSwitched)] == [True, False]
