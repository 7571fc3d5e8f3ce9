import pytest

from max3.actors.fetcher.backoff import ATTEMPTS, BREAKS_AFTER
from max3.config.errors import MaxError
from max3.events.fetching import LookupAsked, LookupEnded, SourceSwitched
from max3.events.knowledge import ReadingFetched
from tests.stand_ins.services import Answer


def state(home, name="wikipedia"):
    return next(source.state for source in home.sources.overview().sources if source.name == name)


def wait_out(home, time, rounds=1):
    for _ in range(rounds):
        time.advance(minutes=30)
        home.work_off()


def test_a_source_is_switched_by_any_spelling_and_stays_so(make):
    home = make()
    assert {source.state for source in home.sources.overview().sources} == {"off"}
    assert home.sources.enable("Open Meteo").name == home.sources.enable("OPENMETEO").name == "open-meteo"
    home.restart()
    assert (state(home, "open-meteo"), len(home.logged(SourceSwitched))) == ("on", 1)
    with pytest.raises(MaxError, match=r"no source called 'bing'.*wikipedia"):
        home.sources.enable("bing")


@pytest.mark.parametrize("fault", ["429", "500", "hang up", "empty", "malformed", "wrong shape"])
def test_a_passing_fault_is_told_and_loses_and_doubles_nothing(home, web, time, fault):
    web.fail(fault)
    assert "I'll keep trying" in home.ask("look up Orla Venn").text
    home.work_off()
    assert (len(web.requests), home.collect()) == (1, [])
    wait_out(home, time, 2)
    (late,) = home.collect()
    assert "Irish cartographer" in late
    assert (home.outcomes(), len(home.logged(ReadingFetched)), len(web.requests)) == (["found"], 1, 2)


def test_retry_after_holds_the_whole_source_even_over_a_restart(home, web, time):
    web.retry_after = "7200"
    web.fail("429")
    home.ask("look up Orla Venn")
    home.restart()
    assert "asked me to slow down" in home.ask("look up Zembla").text
    wait_out(home, time, 3)
    assert (len(web.requests), state(home)) == (1, "waiting")
    wait_out(home, time)
    assert (home.outcomes(), state(home)) == (["found", "found"], "on")


def test_the_breaker_opens_and_lets_one_trial_through(home, web, time):
    web.fail("500", times=None)
    for n in range(BREAKS_AFTER + 2):
        home.ask(f"search online for Zembla {n}")
    assert (len(web.requests), state(home)) == (BREAKS_AFTER, "broken")
    time.advance(minutes=1)
    assert state(home) == "trial"
    home.work_off()
    assert (len(web.requests), state(home)) == (BREAKS_AFTER + 1, "broken")
    web.mend()
    wait_out(home, time)
    assert (len(home.outcomes()), state(home)) == (BREAKS_AFTER + 2, "on")


def test_a_lookup_that_keeps_failing_is_a_dead_letter_until_it_is_retried(home, web, time):
    web.fail("503", times=None)
    home.ask("look up Orla Venn")
    wait_out(home, time, ATTEMPTS["error"] + 2)
    (letter,) = home.sources.overview().dead_letters
    assert (letter.term, letter.why, letter.failures) == ("Orla Venn", "error", len(web.requests))
    assert len(web.requests) == ATTEMPTS["error"]
    assert "I've given up" in home.collect()[0]
    assert not home.sources.overview(user="ben").dead_letters
    with pytest.raises(MaxError, match="no dead letter"):
        home.sources.retry(letter.id, user="ben")
    web.mend()
    assert len(home.sources.retry(letter.id)) == 1
    home.work_off()
    assert "Irish cartographer" in home.collect()[0]
    assert not home.sources.overview().dead_letters


def test_a_refusal_is_not_tried_again_and_the_next_source_answers(home, web):
    web.fail(Answer("no", 403), times=None, service="wikipedia")
    assert "refused" in home.ask("look up Orla Venn").text
    assert home.enable("wikidata").ask("look up Zembla").sources[0].source == "Wikidata"
    assert home.outcomes() == ["dead", "found"]


def test_a_restart_during_a_fetch_loses_and_doubles_nothing(stalled, web):
    stalled.restart()
    web.mend()
    stalled.work_off()
    stalled.restart()
    stalled.work_off()
    assert (stalled.outcomes(), len(stalled.logged(ReadingFetched))) == (["found"], 1)
    assert len(stalled.collect()) == 1
    stalled.restart()
    assert stalled.collect() == []


def test_a_slow_source_holds_up_no_other_and_no_turn(stalled, web):
    stalled.enable("wiktionary").say("what does snorfle mean?", "yes", user="ben")
    assert stalled.call("fetcher", "wait", stalled.logged(LookupAsked)[-1].id, 20).found.title == "Wiktionary"
    assert "4" in stalled.ask("what is 2 plus 2?").text
    assert web.stalled.is_set()
    assert stalled.outcomes() == ["found"]


def test_equal_queries_are_one_request_until_their_time_to_live_is_over(stalled, web, time):
    stalled.ask("look up orla venn", user="ben")
    web.mend()
    stalled.work_off()
    stalled.ask("search online for Orla Venn", user="cy")
    first, _, reused = (event.payload.found for event in stalled.logged(LookupEnded))
    assert (len(web.requests), len(stalled.logged(ReadingFetched)), reused) == (1, 1, first)
    time.advance(days=31)
    stalled.ask("search online for Orla Venn")
    stalled.work_off()
    assert len(web.requests) == 2
    assert stalled.logged(LookupEnded)[-1].payload.found.retrieved_at > first.retrieved_at


def test_what_was_queued_for_a_source_is_never_sent_once_it_has_been_off(home, web, time):
    web.fail("500")
    home.ask("look up Orla Venn")
    home.sources.disable("wikipedia")
    home.enable("wikipedia")
    wait_out(home, time)
    assert (len(web.requests), home.outcomes()) == (1, ["cancelled"])
    assert "switched off" in home.collect()[0]
