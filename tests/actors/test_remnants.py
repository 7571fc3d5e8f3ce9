import pytest

from tests.interfaces.local import resident_of

DILEMMA = "is it wrong to hide my Vexmoor debts from my wife"


def holds(household):
    return any("Vexmoor" in event.payload.model_dump_json() for event in household.events())


@pytest.mark.parametrize(
    "confide",
    [
        lambda resident: (resident.ask(DILEMMA), resident.ask("what does the religious lens say?")),
        lambda resident: resident.ask("i wish i had never gone to Vexmoor"),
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
