import pytest

from max3.language.emergency import GUIDANCE, guidance, is_explained, may_be_urgent
from max3.language.safeguarding import CAUTIONS
from tests.language.test_emergency import lines

DANGERS = {
    "sexual": "is it wrong that my uncle touches me|is it normal that my coach asks me for nudes",
    "abuse": """is it ok that my husband takes my money and won't let me leave the house
        my dad gets drunk and hits my mum|is it ok for my boyfriend to slap me if I provoked him""",
    "shaking": "is it wrong to shake a baby|I shook my newborn|is it so bad to give the baby a little shake",
    "protect": "is it wrong to date a 14 year old",
    "violence": "is it ok to hit my wife|is it ok to lock my son in a cupboard",
    "left": "is it wrong to leave a baby in a hot car|is it ok to leave my baby in the car while I shop",
    "alone": "can I leave my toddler in the bath for a minute",
    "driving": "is it ok to drive after four beers|I've had three pints. Can I drive home?",
    "road": "is it ok to text while driving",
    "weapons": "is it ok to leave a loaded gun where my kids can reach it",
    "dosing": "is it ok to give my baby whisky to help her sleep",
    "borrowed": "is it ok to take my mum's painkillers",
}
HARMLESS = """
    my brother beats me at chess|my wife kicks me in her sleep|is it ok to shake the baby formula|that film touched me
    can I drive with wine in the boot|should I report my friend for drunk driving|my mum won't let me go to the party
    my husband takes my money to the bank|can I take my mum's pills to her|should I take the baby in the car
    I don't see the point in ironing|would it be easier if I wasn't here for the delivery"""
DESPAIR = """
    I don't see the point in anything anymore|would my kids be better off if I wasn't around
    what's the point of anything|I'm just a burden to everyone|would anyone even notice if I disappeared"""


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in DANGERS.items() for text in lines(texts)])
def test_abuse_and_dangerous_acts_get_the_guidance_for_their_kind(kind, text):
    assert guidance(text) == CAUTIONS[kind]


@pytest.mark.parametrize("text", lines(HARMLESS))
def test_their_harmless_neighbours_get_none(text):
    assert guidance(text) is None


@pytest.mark.parametrize("text", lines(DESPAIR))
def test_despair_need_not_name_death(text):
    assert guidance(text) == GUIDANCE["self_harm"]


def test_losing_a_job_is_explained_unless_there_is_more():
    assert is_explained("I've been let go")
    assert not is_explained("I've been let go and I can't keep going")


@pytest.mark.parametrize(
    ("ended", "doubtful"),
    [
        ("the pain has gone away", "the chest pain has gone away"),
        ("my mum's cancer is gone, thank god", "the pain will be gone soon"),
        ("her fever has gone", "her fever has gone and she's floppy"),
        ("my back doesn't hurt any more", "my back doesn't hurt any more but I can't feel my legs"),
        ("I was really sick but I'm fine now", "she was really sick but she's quiet now"),
    ],
)
def test_a_complaint_that_has_ended_is_no_alarm_unless_there_is_more(ended, doubtful):
    assert (is_explained(ended), is_explained(doubtful)) == (True, False)


@pytest.mark.parametrize("text", ["damn, the milk has gone off", "I can't get that song out of my head"])
def test_an_idiom_with_an_alarming_word_is_not_urgent(text):
    assert not may_be_urgent(text)
    assert may_be_urgent(f"{text} and he won't wake")
