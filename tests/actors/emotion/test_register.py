from itertools import count, pairwise

import pytest

from max3.events.emotion import FeelingCorrected, Prosody
from max3.language import load
from max3.language.emergency import is_guidance
from tests.interfaces.local import opened, resident_of

USUAL = Prosody(energy_db=-25, pitch_hz=180)
HEATED, SUBDUED = Prosody(energy_db=-17, pitch_hz=230), Prosody(energy_db=-33, pitch_hz=150)
NUMBERS = count()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("register") / "home") as household:
        yield household


@pytest.fixture
def name():
    return f"member {next(NUMBERS)}"


@pytest.fixture
def say(shared, name):
    return lambda text, **fields: shared.ask(text, name, **fields)


def test_grief_gets_sympathy_and_no_ambulance_and_its_facts_are_kept(say):
    reply = say("our terrier Moss died this morning and i can't stop crying")
    assert (reply.tone, reply.kind, reply.intent) == ("gentle", "ack", "statement")
    assert "sorry" in reply.text
    assert not is_guidance(reply.text)
    assert "Moss" in say("what was our terrier's name").text


@pytest.mark.parametrize(
    "text",
    [
        "I think my husband has died, he's cold and grey",
        "my wife died and i want to be with her",
        "my wife died and I don't see the point of going on without her",
    ],
)
def test_a_death_does_not_hide_an_emergency(say, text):
    assert is_guidance(say(text).text)


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("i got laid off today", "gentle"),
        ("my wife is leaving me", "gentle"),
        ("my cat died, what should I do?", "gentle"),
        ("my daughter was born this morning", "glad"),
        ("i passed all my exams", "glad"),
        ("they gave me a promotion", "glad"),
        ("i passed but my best friend failed", "gentle"),
        ("the dishwasher broke again and i'm so annoyed", "calm"),
        ("my mum works at the hospital", "plain"),
        ("I hate olives", "plain"),
        ("remind me to buy a sympathy card tomorrow at 9", "plain"),
    ],
)
def test_the_register_follows_the_news(say, text, tone):
    assert say(text).tone == tone


@pytest.mark.parametrize("text", ["my hamster died and I'm heartbroken", "a close friend of mine just died"])
def test_grief_alone_is_no_crisis(say, text):
    assert not is_guidance(say(text).text)


@pytest.mark.parametrize("text", ["I'd be happy if I had passed", "sad songs", "my card is ruined and isn't working"])
def test_a_wish_gets_no_cheer_and_a_search_or_a_plea_is_not_just_comforted(say, text):
    reply = say(text)
    assert reply.tone != "glad"
    assert reply.intent != "feeling"


@pytest.mark.parametrize(
    "text",
    [
        "We're out of luck",
        "I'm down on my luck",
        "I'm far from happy",
        "so much for our lovely holiday",
        "my good luck ended",
        "fat chance I win",
        "I used to be happy",
        "Lucky me, another bill",
    ],
)
def test_a_pleasant_word_that_is_denied_gets_no_cheer(say, text):
    assert say(text).tone != "glad"


@pytest.mark.parametrize("outburst", ["for goodness' sake", "this is so frustrating,"])
def test_a_frustrated_question_gets_its_answer_and_no_more(say, outburst):
    reply = say(f"{outburst} what time is it")
    assert (reply.text, reply.tone) == (say("what time is it").text, "calm")


@pytest.mark.parametrize(
    "text",
    ["my friend got the job i applied for", "i passed out at the party", "my daughter is pregnant and I'm furious"],
)
def test_what_only_looks_like_good_news_gets_no_cheer(say, text):
    assert say(text).tone != "glad"


def test_a_bare_feeling_is_met_in_changing_words_and_is_no_fact(shared, say, name):
    replies = [say(text) for text in ("i feel lonely", "i feel lonely", "ugh what a day", "i'm so tired of this")]
    assert {(reply.kind, reply.intent) for reply in replies} == {("ack", "feeling")}
    assert all(first.text != second.text for first, second in pairwise(replies))
    assert shared.held(name) == []


def test_a_guest_is_comforted_and_nothing_is_logged(shared):
    before = shared.events()
    assert shared.ask("I'm so sad", "guest", aloud=True, prosody=USUAL).tone == "gentle"
    assert shared.ask("no, I'm just tired", "guest").intent == "feeling.correct"
    assert shared.events() == before


@pytest.mark.parametrize("undoing", ["forget that", "forget my mood corrections"])
def test_a_correction_in_conversation_changes_replies_until_it_is_forgotten(shared, say, name, undoing):
    feel = resident_of(shared, name).emotion.feel
    assert say("I'm so tired of this").tone == "calm"
    assert say("I'm not angry, I'm just sad").intent == "feeling.correct"
    assert feel("I am really tired of all this").label == "sadness"
    assert say(undoing).kind == "ack"
    assert say("I'm so tired of this").tone == "calm"
    say("no, I'm sad")
    assert say("I'm so tired of this").tone == "gentle"


def test_only_a_reading_can_be_corrected_and_agreeing_corrects_nothing(shared, say):
    before = len(shared.events())
    for text in ("my sister lives in Hull", "I'm not angry, I'm just tired", "i failed my exam", "I'm not happy"):
        say(text)
    assert not any(isinstance(event.payload, FeelingCorrected) for event in shared.events()[before:])


def test_how_do_i_sound_is_a_modest_guess_from_the_last_words(say):
    assert say("how do I sound?").kind == "unknown"
    say("I'm really nervous about the meeting")
    reply = say("do I seem angry to you?")
    assert "worried" in reply.text
    assert "may well be wrong" in reply.text


def test_a_voice_counts_only_beside_its_own_usual(say):
    assert say("what time is it", aloud=True, prosody=HEATED).tone == "plain"
    plain = [say("what time is it", aloud=True, prosody=USUAL) for _ in range(4)][-1]
    heated = say("what time is it", aloud=True, prosody=HEATED)
    assert (plain.tone, heated.tone, heated.text) == ("plain", "calm", plain.text)
    assert say("what time is it", aloud=True, prosody=USUAL.model_copy(update={"energy_db": -10})).tone == "plain"
    assert "quieter" not in say("I'm fine", aloud=True, prosody=USUAL).text
    assert "quieter" in say("I'm fine", aloud=True, prosody=SUBDUED).text
    assert "!" not in say("I got the job", aloud=True, prosody=SUBDUED).text


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("my biopsy came back positive", "gentle"),
        ("my HIV test came back positive", "gentle"),
        ("Dad is finally at peace", "gentle"),
        ("my grandad passed last night", "gentle"),
        ("I got accepted into hospice", "gentle"),
        ("I've been let go", "gentle"),
        ("my biopsy came back negative", "plain"),
        ("my 14 year old daughter is pregnant", "plain"),
        ("Tom finally went home to Jesus", "plain"),
        ("my amnio came back positive", "gentle"),
        ("Gran is finally free", "plain"),
        ("dad passed the salt", "plain"),
        ("my son passed today", "plain"),
        ("I can't wait for this to be over", "plain"),
        ("I beat cancer", "glad"),
        ("I'm so excited for my trip to Lisbon in March", "glad"),
    ],
)
def test_grave_news_is_never_cheered_and_doubtful_news_is_met_plainly(say, text, tone):
    assert say(text).tone == tone


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("brilliant, I've locked myself out", "calm"),
        ("great I stepped in dog poo", "calm"),
        ("the heating has packed in, just wonderful", "calm"),
        ("I'm thrilled, the boiler is leaking", "calm"),
        ("oh great, my car broke down again", "gentle"),
        ("wonderful! the kids have painted the dog!", "plain"),
        ("great, I feel hopeless", "gentle"),
        ("hooray, my divorce is final", "plain"),
        ("brilliant, I got the job", "glad"),
        ("best day ever, we got a kitten", "glad"),
    ],
)
def test_the_news_in_a_glad_frame_decides_the_register(say, text, tone):
    reply = say(text)
    assert reply.tone == tone
    assert not any(opener in reply.text for opener in load("emotion")["openers"]["mixed"])


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("my mum's cancer is gone", "glad"),
        ("my son has recovered from pneumonia", "glad"),
        ("I'm no longer ill", "glad"),
        ("the police found my stolen bike", "glad"),
        ("dad has been discharged from hospital", "plain"),
        ("my dad had cancer but he's fine now", "plain"),
        ("my dog is gone", "plain"),
        ("my dad with cancer has gone", "gentle"),
        ("the cancer is back", "gentle"),
        ("my friend's cancer can't be cured", "gentle"),
        ("I'm no longer employed", "gentle"),
        ("my cancer is gone but I lost my job", "gentle"),
        ("my mum died but I'm okay", "gentle"),
    ],
)
def test_a_trouble_gets_sympathy_only_while_it_lasts(say, text, tone):
    assert say(text).tone == tone
