import pytest

from max3.actors.skills.lookups.hearing import Wish, agreement, wish_in
from max3.actors.skills.lookups.subjects import subject_of


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("Look it up.", Wish("it")),
        ("could you check online please", Wish("it")),
        ("yes, go and look that up on the web", Wish("it")),
        ("try Open Library", Wish("it", "", "open-library")),
        ("search the web for Orla Venn", Wish("online", "Orla Venn")),
        ("what does Wikipedia say about Zembla?", Wish("online", "Zembla", "wikipedia")),
        ("can you look up Glass Harbour", Wish("either", "Glass Harbour")),
        ("who is Orla Venn? Look it up.", Wish("asked", "who is Orla Venn")),
        ("any luck?", Wish("result")),
        ("I'll look it up myself", None),
        ("Ben told me to look it up", None),
        ("I need to look it up", None),
        ("can you look things up online?", None),
        ("ask Ben", None),
        ("check the oven", None),
        ("I bought it online", None),
    ],
)
def test_requests_are_told_from_other_talk(text, wish):
    assert wish_in(text) == wish


def test_only_a_clear_yes_accepts_an_offer():
    answers = ("Yes, please!", "sure, why not", "no thanks", "ok thanks", "right", "yes I live in Leeds")
    assert list(map(agreement, answers)) == [True, True, False, None, None, None]
    answers = ("y", "n", "yes but don't send it anywhere", "no, don't send it anywhere")
    assert list(map(agreement, answers)) == [True, False, False, False]


@pytest.mark.parametrize(
    ("question", "name", "is_public"),
    [
        ("did Ludwig van Beethoven ever visit England?", "Ludwig van Beethoven", True),
        ("who painted the night watch", "night watch", True),
        ("what is Orla Venn's nationality?", "Orla Venn", True),
        ("how old is Sam?", "Sam", False),
        ("where are the car keys", "car keys", False),
    ],
)
def test_a_questions_subject(question, name, is_public):
    assert subject_of(question)[:2] == (name, is_public)


def test_with_nothing_enabled_it_only_says_how_to_enable(make, web):
    home = make()
    assert home.ask("who is Orla Venn?").text == home.ask("look up Orla Venn").text == "I don't know."
    assert "max3 sources enable" in home.say("who is Orla Venn?", "look it up").text
    home.rest()
    home.work_off()
    assert not web.requests
    assert home.enable("wikipedia").ask("look it up").kind == "answer"


def test_a_quick_lookup_is_answered_in_its_turn_and_closes_the_gap(home, web, time):
    assert home.ask("who is Orla Venn?").text == "I don't know. Shall I look up “Orla Venn” in Wikipedia?"
    assert (home.subjects(), web.requests) == (["Orla Venn"], [])
    answer = home.ask("yes")
    assert "Irish cartographer" in answer.text
    assert [(source.source, source.retrieved_at) for source in answer.sources] == [("Wikipedia", time.now())]
    assert "/wiki/Orla_Venn" in home.ask("where did you get that?").text
    assert (home.subjects(), home.collect()) == ([], [])
    assert "Irish cartographer" in home.ask("who is Orla Venn?").text
    assert "found nothing" in home.ask("look up Zzyzx Quux").text
    assert "`max3 sources enable open-meteo`" in home.say("what's the weather in Paris?", "look it up").text


def test_a_slow_answer_comes_once_and_only_to_its_owner(stalled, web):
    assert stalled.ask("who is Orla Venn?").text.startswith("Let me check")
    stalled.ask("look it up")
    web.mend()
    stalled.work_off()
    assert "Orla" not in stalled.say("hello", "what did you find?", user="ben").text
    assert stalled.collect("ben") == stalled.call("orchestrator", "news.announce") == []
    assert "Orla" not in stalled.ask("what time is it?", aloud=True).text  # it was typed, and a room is listening
    assert stalled.ask("what is 2 plus 2?").text.count("Irish cartographer") == 1
    assert stalled.collect() == []


def test_the_room_hears_only_that_there_is_an_answer(make, web):
    home = make(wait_s=0).enable("wikipedia")
    web.fail("stall")
    home.ask("look up Orla Venn", aloud=True)
    web.mend()
    home.work_off()
    (announcement,) = home.call("orchestrator", "news.announce")
    assert (announcement.member, "Orla" in announcement.text) == ("ana", False)
    assert "Orla" not in home.ask("what did you find?", user="guest", aloud=True).text
    assert "Irish cartographer" in home.ask("what did you find?", aloud=True).text
    assert home.call("orchestrator", "news.announce") == []


def test_a_specialist_can_be_named(make):
    home = make().enable()
    for name, title in (("tidal lattices", "arXiv"), ("The Marsh Owls", "MusicBrainz"), ("Zorbitol", "RxNorm")):
        assert home.ask(f"look up {name} on {title}").sources[0].source == title


def test_never_mind_cancels_it(stalled, web):
    assert "stopped" in stalled.ask("never mind").text
    web.mend()
    stalled.work_off()
    assert (stalled.outcomes(), stalled.collect()) == (["cancelled"], [])


def test_the_weather_is_for_the_place_named_or_the_home_town(make, web):
    home = make().enable()
    assert "For which place?" in home.ask("will it rain tomorrow?").text
    assert home.ask("Paris").text == "Shall I look up “Paris” in Open-Meteo?"
    assert "Tomorrow in Paris" in home.ask("ok").text
    assert "Today in Paris" in home.say("and today?", "yes").text
    assert home.ask("what about Rome?").text == "Shall I look up “Rome” in Open-Meteo?"
    home.ask("I live at 12 Elm Street, Paris", user="ben")
    assert home.ask("do I need an umbrella?", user="ben").text.endswith("look up “Paris” in Open-Meteo?")
    assert {request.service for request in web.requests} == {"open-meteo"}


def test_a_hyphenated_name_is_sent_whole():
    assert subject_of("Did Ban Ki-moon ever sing?").name == "Ban Ki-moon"


def test_a_pronoun_means_what_was_looked_up_until_that_is_forgotten(make):
    home = make().enable()
    home.say("who is Orla Venn?", "yes")
    assert "“Orla Venn”" in home.ask("where did she die").text
    assert "4 March 1901" in home.say("when was she born", "yes").text
    for unrelated in ("is it going to rain tomorrow", "when did Einstein publish his theory"):
        assert "Orla" not in home.say("who is Orla Venn?", unrelated).text
    home.say("forget about Orla Venn", "yes")
    assert not [event for event in home.events() if event.owner and "orla" in repr(event.payload).casefold()]


def test_a_private_finding_is_cited_once_and_its_term_is_not_carried_on(make):
    home = make().enable()
    assert home.say("what is the generic name for Zorbitol?", "yes").text.count("RxNorm") == 1
    assert home.say("search RxNorm for Zorbitol").text.count("RxNorm") == 1
    assert "Zorbitol" not in home.ask("who invented it").text
    assert home.say("what is it used for", "look it up").text.startswith("I've sent nothing")
