import pytest

from max3.actors.sight.report import Unenroll
from max3.events.envelope import new_id
from max3.events.sight import FaceEnrolled
from tests.interfaces.local import resident_of

DILEMMA = "is it wrong to hide my Vexmoor debts from my wife"


def holds(household):
    return any("Vexmoor" in event.payload.model_dump_json() for event in household.events())


@pytest.mark.parametrize(
    "confide",
    [
        lambda resident: (resident.ask(DILEMMA), resident.ask("what does the religious lens say?")),
        lambda resident: resident.ask("i wish i had never gone to Vexmoor"),
        lambda resident: (resident.ask("Vexmoor blue banana"), resident.ask("no")),
        lambda resident: resident.emotion.correct("Vexmoor is visiting again", "fear"),
        lambda resident: resident.morality.judge("rebuild the index for Vexmoor"),
    ],
)
def test_forgetting_by_name_finds_words_that_are_no_memory(household, confide):
    confide(resident_of(household, "ana"))
    assert household.ask("forget everything about Vexmoor", "ben").kind == "unknown"
    assert household.ask("forget everything about Vexmoor").kind == "question"
    assert household.ask("yes").kind == "ack"
    assert not holds(household)


def test_forget_that_takes_the_dilemma_behind_a_follow_up(household):
    for say in (DILEMMA, "what does the religious lens say?"):
        household.ask(say)
    assert holds(household)
    assert household.ask("forget that").kind == "ack"
    assert not holds(household)


def test_what_i_just_said_is_what_was_confided_and_not_an_older_fact(household):
    household.ask("my sister is Jo")
    for confided in ("I took an overdose of Vexmoor", "i wish i had never gone to Vexmoor", DILEMMA):
        for request in ("forget that", "forget what I just said"):
            household.ask(confided)
            assert household.ask(request).kind == "ack"
            assert not holds(household)
    assert "Jo" in household.ask("who is my sister?").text


def test_a_prompt_to_forget_cites_nothing_but_still_rests_on_the_turn_before(household):
    household.ask("hello", "ben")
    for say in ("my pin is 4471", "share my pin with Ben", "my car is red", "what colour is my car?"):
        household.ask(say)
    prompt = household.ask("forget it")
    assert (prompt.kind, prompt.sources) == ("question", ())
    household.ask("yes")
    assert [held.text for held in household.held() if "red" in held.text] == []

    assert household.ask("what is Ana's pin?", "ben").sources
    assert household.ask("forget me", "ben").sources == ()
    household.ask("stop sharing my pin")
    assert not [event for event in household.events() if "Shall I?" in event.payload.model_dump_json()]


def test_a_retry_of_forgetting_a_face_says_that_it_was_forgotten(household):
    household.call("orchestrator", "usher.record", "ana", new_id(), FaceEnrolled(pack="p", vectors=((1.0,),)))
    first, second = (Unenroll(user="ana", correlation_id=new_id()) for _ in range(2))
    found = [household.call("orchestrator", "membership.forget_face", request) for request in (first, first, second)]
    assert found == [True, True, False]
