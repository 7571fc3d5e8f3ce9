import pytest

from max3.actors.orchestrator.erasure.expiry import Expiry
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.fetching import OF_A_LOOKUP, LookupAsked
from max3.events.knowledge import ReadingFetched
from max3.storage.backup import backup
from max3.storage.log.fork import fork
from max3.storage.log.reader import LogReader
from max3.storage.restore import restore


def mentions(home, word):
    return [event for event in home.events() if event.owner and word in event.payload.model_dump_json()]


def test_nothing_leaves_without_its_owners_word(home, web):
    home.mark_as_child("kim")
    home.ask("who is Orla Venn?")
    assert home.ask("look it up", user="ben").text.startswith("Look up what?")
    home.ask("yes", user="ben")
    for user in ("guest", "kim"):
        assert home.ask("who is Orla Venn?", user=user).text == home.ask("look up Zembla", user=user).text
        assert {home.ask(text, user=user).kind for text in ("look it up", "search online for Zembla")} == {"refusal"}
        with pytest.raises(MaxError):
            home.sources.enable("wikidata", user=user)
    home.say("no", "yes", "who directed Glass Harbour?", "what time is it?", "yes")
    home.rest()
    home.work_off()
    assert not web.requests


def test_the_household_is_never_offered_or_sent(make, web):
    home = make().enable()
    home.ask("hello", user="ben")
    home.say("Perrin Oake is my dentist", "my cat is called Zibble")
    for question in (
        *("what is my PIN?", "who is Ben?", "where does Ben work?", "when was Perrin Oake born?"),
        *("what does Zibble eat?", "what's the wifi password?", "when did I meet Orla Venn?", "who is Aunt Mabel?"),
        *("who is 07700 900123?", "what's the weather at Ben's?", "is Orla Venn coming to our party?"),
    ):
        assert "Shall I" not in home.ask(question).text, question
        assert home.ask("look it up").kind == "refusal", question
    home.say("look up my PIN", "search online for my PIN", "look up Ben", "search online for door code 4821")
    assert not web.requests


def test_only_the_term_leaves_and_the_worlds_facts_lead_back_to_nobody(home, web):
    home.say("who directed Glass Harbour?", "look it up")
    assert [(request.path.rpartition("/")[2], request.params) for request in web.requests] == [("Glass_Harbour", {})]
    (reading,) = home.logged(ReadingFetched)
    assert (reading.owner, reading.causation_id, reading.derived_from or None) == (None, None, None)
    assert [event for event in home.events() if event.correlation_id == reading.correlation_id] == [reading]
    home.rest()
    assert "Glass Harbour" not in home.subjects(user="ben")
    assert "1998 drama film" in home.ask("what is Glass Harbour?", user="guest").text


def test_a_private_sources_finding_is_the_askers_alone(make, web):
    home = make().enable()
    assert {one.name for one in home.sources.overview().sources if one.private} == {"open-meteo", "rxnorm"}
    assert "velastatin" in home.say("what is the active ingredient in Zorbitol?", "yes").text
    sent = len(web.requests)
    home.rest()
    assert not home.logged(ReadingFetched)
    assert "velastatin" not in home.ask("what is the active ingredient in Zorbitol?", user="ben").text
    home.ask("yes", user="ben")
    assert len(web.requests) == 2 * sent  # or its age would tell him that someone had asked


@pytest.mark.parametrize("words", [["forget that"], ["forget about Orla Venn", "yes"], ["forget me", "yes"]])
def test_forgetting_erases_a_lookup_and_what_it_would_have_brought(stalled, web, words):
    stalled.say(*words)
    web.mend()
    stalled.work_off()
    stalled.restart()
    stalled.work_off()
    assert (mentions(stalled, "Orla"), stalled.logged((*OF_A_LOOKUP, ReadingFetched))) == ([], [])
    assert len(web.requests) == 1


def test_forgetting_the_home_town_takes_its_forecast(make):
    home = make().enable("open-meteo")
    assert home.say("I live in Paris", "look up the weather").kind == "answer"
    home.ask("forget where I live")
    assert not mentions(home, "Paris")


def test_a_lookup_expires_with_its_turn(home):
    home.ask("look up Orla Venn")
    Expiry(LogReader(home.home), lambda drafts: home.call("writer", "append", drafts), 1e-12).step()
    assert not home.logged(OF_A_LOOKUP)


def test_what_is_queued_stays_home_once_its_owner_is_marked_a_child(home, web, time):
    web.fail("500")
    home.ask("look up Orla Venn")
    home.mark_as_child("ana")
    time.advance(hours=1)
    home.work_off()
    assert len(web.requests) == 1


def test_neither_a_replay_nor_a_restore_sends_what_was_queued(home, make, web, time, tmp_path):
    web.fail("500")
    home.ask("look up Orla Venn")
    time.advance(hours=1)
    fork(home.home, None, Home(tmp_path / "past"))
    past = make("past")
    past.followers["fetcher"].step()
    past.rest()
    assert past.logged(LookupAsked)
    assert "read-only" in past.ask("search online for Zembla").text
    backup(home.home, tmp_path / "backup")
    home.stop()
    restore(home.home, tmp_path / "backup")
    home.start()
    assert not any(source.enabled for source in home.sources.overview().sources)
    home.enable("wikipedia").work_off()
    assert len(web.requests) == 1
