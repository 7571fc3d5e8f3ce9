"""The journal tells each of the world's events once, and nothing of anyone's own."""

import os
import time
from datetime import date, datetime, timedelta

import pytest

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.reflection import JournalWritten
from max3.storage.log.fork import fork
from tests.actors.learner import world
from tests.interfaces.local import opened, resident_of


def ingest(household, name, count, days_ago=0, **fields):
    path = world.written(household.home.root.parent / f"{name}.tsv", [(name, "makes", f"n{n}") for n in range(count)])
    then = time.time_ns() - days_ago * 86_400 * 10**9
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: then)
        household.ingest(path, **fields)


def idle(household):
    household.home.last_turn.unlink(missing_ok=True)
    household.call("reflection", "idle")
    return household.payloads(JournalWritten)


def today():
    return datetime.now().astimezone().date()


@pytest.fixture(autouse=True)
def zone():
    """One in which it is about noon, so that no test runs across a midnight."""

    def move(hours_east):
        os.environ["TZ"] = f"ZZZ{-hours_east:+}"
        time.tzset()

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        move(noon := 12 - time.gmtime().tm_hour)
        yield lambda: move(noon - 13 if noon > 0 else noon + 13)
    time.tzset()


def test_it_catches_up_on_past_days_once_and_each_figure_has_its_events(household, zone):
    for name, count, days_ago in (("acme", 3, 3), ("bolt", 2, 1), ("cork", 5, 1)):
        ingest(household, name, count, days_ago)
    household.restart()
    digest, written = household.digest(), idle(household)
    assert [each.day for each in written] == [today() - timedelta(days=3), today() - timedelta(days=1)]
    (line,), by_position = written[1].lines, {event.seq: event.payload for event in household.events()}
    assert f"{sum(by_position[seq].rows for seq in line.events)} facts" in line.text
    assert "7 facts" in household.ask("What did you do yesterday?", "guest", at=None, zone=os.environ["TZ"]).text
    zone()
    household.restart()
    assert (idle(household), household.digest()) == (written, digest)


def test_today_is_the_day_so_far_and_writing_it_early_loses_nothing(household):
    reflection = resident_of(household).reflection
    ingest(household, "acme", 3)
    assert idle(household) == []
    assert not reflection.journal("today").entries[0].written
    assert reflection.write().entries[0].written
    ingest(household, "bolt", 2)
    (entry,) = reflection.write().entries
    assert [line.text.split()[2] for line in entry.lines] == ["3", "2"]
    assert reflection.journal(date(2001, 1, 1)).entries == []
    with pytest.raises(MaxError, match="Bad day"):
        reflection.journal("soon")


def test_it_is_the_same_whatever_members_do_and_names_no_file(household):
    reflection = resident_of(household).reflection
    ingest(household, "anas-divorce", 3)
    before = reflection.journal()
    for text in ("My code is 1234", "no, it's 4471", "what is a zorblax?", "remind me to run at 5pm", "forget my code"):
        assert "journal" not in household.ask(text).text
    ingest(household, "private", 4, user="ana")
    assert reflection.journal() == before
    assert "divorce" not in reflection.write().model_dump_json()


def test_nothing_is_written_during_a_rest_in_a_replay_or_when_it_is_off(household, tmp_path):
    ingest(household, "acme", 3, days_ago=1)
    fork(household.home, None, Home(tmp_path / "then"))
    with opened(tmp_path / "then", embed=False) as replayed:
        assert idle(replayed) == []
    resident_of(household).reflection.pause()
    assert idle(household) == []
    with opened(tmp_path / "off", embed=False, reflection={"journal": False}) as silent:
        ingest(silent, "acme", 3, days_ago=1)
        assert idle(silent) == []
        assert "turned off" in silent.ask("read me your journal").text


def test_a_question_about_something_else_that_it_did_is_not_for_the_journal(household):
    assert household.ask("what did you do last week?").intent == "journal"
    assert household.ask("what did you do with my keys yesterday?").intent != "journal"
