import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from max3.language.firewall import (
    Extracted,
    check_chatter,
    check_fact,
    check_own_knowledge,
    check_reading,
    check_restating,
    covers,
    is_plain,
    is_same_request,
)

PERU, ASKED = "The capital of Peru is Lima.", "what's the capital of peru"
DOUBTED = "I'm not certain, but Jo might be living in Porto. You weren't sure."


@pytest.mark.parametrize(
    ("reply", "plain", "question"),
    [
        ("Lima is the capital of Peru.", PERU, ASKED),
        ("Sure! Peru’s capital is Lima. Hope that helps!", PERU, ASKED),
        ("That would be Lima.", PERU, ASKED),
        ("Lima is the capital city of Peru.", PERU, ASKED),
        ("No, Peru's capital is Lima.", f"No. {PERU}", "is cusco the capital of peru"),
        ("You told me that your cat's name is Moss.", "Your cat is called Moss.", "what's my cat called"),
        ("No, you don't work at Acme.", "No. You do not work at acme.", "do i work at acme"),
        ("Your son is twenty one.", "Your son is 21.", "how old is he"),
        ("Terse means brief.", "Terse (adjective): brief.", "define terse"),
    ],
)
def test_a_faithful_rewording_passes(reply, plain, question):
    assert check_restating(reply, plain, question, is_recalled=True) is None


@pytest.mark.parametrize(
    ("reply", "plain", "objection"),
    [
        ("The capital of Peru is Cusco.", PERU, "name"),
        ("the capital of peru is lima, says ottoline", PERU, "name"),
        ("The capital of Peru is Lima, since 1535.", PERU, "number"),
        ("The capital of Peru is Lima on Tuesday.", PERU, "date"),
        ("The capital of Peru is Lima. I've emailed it.", PERU, "action"),
        ("The capital of Peru is Lіma.", PERU, "name"),
        ("The capital of Peru is Lima. ✅", PERU, "words"),
        ("The capital of Peru is not Lima.", PERU, "words"),
        ("You told me the capital of Peru is Lima.", PERU, "action"),
        ("Peru is the capital of Lima.", PERU, "meaning"),
        ("Lima's capital is Peru.", PERU, "meaning"),
        ("Sure!", PERU, "meaning"),
        ("", PERU, "meaning"),
        (PERU, f"No. {PERU}", "meaning"),
        ("It's Nairobi.", "The capital of Kenya is Nairobi.", "meaning"),
        ("A dog is a spaniel.", "A spaniel is a dog.", "meaning"),
        ("Jo might be living in Porto.", DOUBTED, "meaning"),
        ("Ana is 9. Ben is 7.", "Ana is 7. Ben is 9.", "meaning"),
        ("It is 5 degrees.", "It is -5 degrees.", "number"),
        ("The rent is 1.5.", "The rent is 1,5.", "number"),
        ("Your son is –7.", "Your son is 7.", "words"),
        ("No Tom is allergic.", "No. Tom is allergic.", "meaning"),
        ("Tom is not. Allergic.", "Tom is not allergic.", "meaning"),
        ("Tom is allergic?", "Tom is allergic.", "meaning"),
        ("Well Street", "The capital of Peru is Street.", "meaning"),
        ("Man's capital of the Isle is Douglas.", "The capital of the Isle of Man is Douglas.", "words"),
        ("The rent is $900.", "The rent is £900.", "words"),
    ],
)
def test_anything_added_dropped_or_swapped_is_refused(reply, plain, objection):
    assert check_restating(reply, plain, ASKED, is_recalled=False) == objection


@settings(max_examples=60)
@given(st.permutations(["Ana", "owes", "Ben", "5", "not", "9"]))
def test_no_other_order_of_the_same_words_passes(words):
    plain = "Ana owes Ben 5 not 9"
    assert (check_restating(" ".join(words), plain, plain, True) is None) == (" ".join(words) == plain)


def fact(span, text):
    return Extracted(span=span, **dict(zip(("subject", "relation", "object"), text.split("|"), strict=True)))


@pytest.mark.parametrize(
    ("source", "span", "text", "objection"),
    [
        ("key under mat, gate 44", "key under mat", "the key|is|under the mat", None),
        ("Dave, our plumber", "Dave, our plumber", "our plumber|is|Dave", None),
        ("key under mat, gate 44", "gate 44", "the gate|is|45", "number"),
        ("key under mat, gate 44", "key under mat, gate 44", "the key|is|44", "meaning"),
        ("key under mat", "key under the gnome", "the key|is|under mat", "words"),
        ("key not under mat", "key not under mat", "the key|is|under mat", "meaning"),
        ("dentist: Tom, plumber: Sue", "dentist: Tom", "my dentist|is|Tom", None),
        ("dentist: Tom, plumber: Sue", "Tom, plumber", "my plumber|is|Tom", "meaning"),
        ("Ben: locker number 58", "locker number 58", "my locker number|is|58", "meaning"),
        ("sister Leeds", "sister Leeds", "my sister|is called|Leeds", "action"),
        ("bread gluten-free", "bread gluten", "the bread|is|gluten", "meaning"),
        ("Jo's friend in York", "friend in York", "my friend|is|in York", "meaning"),
        ("Jo in New York", "Jo in New", "Jo|is|in New", "meaning"),
        ("Jo owes Sam", "Jo owes Sam", "Sam|owes|Jo", "meaning"),
        ("Jo's dentist Sam", "Jo's dentist Sam", "Jo|is|dentist", "meaning"),
        ("key under mat", "", "the key|is|under mat", "meaning"),
    ],
)
def test_a_fact_needs_a_span_that_holds_by_itself(source, span, text, objection):
    assert check_fact(fact(span, text), source) == objection


def test_facts_stand_in_for_a_note_only_if_they_share_it_out():
    key, gate = fact("key under mat", "a|b|c"), fact("gate 44", "a|b|c")
    assert covers([key, gate], "Key under mat and gate 44.")
    assert not covers([key], "key under mat, gate 44")
    assert not covers([key, gate, gate], "key under mat, gate 44")
    assert not any(map(is_plain, ("maybe, key under mat", "Sue wrote, gate 44", "gate 44. Just kidding")))


def test_nothing_that_could_be_taken_for_a_yes_answers_a_yes_or_no_question():
    for reply in ("Sure. The capital of Peru is Lima.", "Lima."):
        assert check_restating(reply, PERU, "is cusco the capital of peru", False)


def test_small_talk_claims_nothing():
    heard = "morning, i wish i could live in Lisbon"
    for reply in (
        "You're welcome! I'm glad to help.",
        "Good morning! How can I help you today?",
        "That sounds lovely.",
    ):
        assert check_chatter(reply, heard) is None
    claims = ("You live in Lisbon.", "Good evening!", "Hello Hope!", "Let me take care of that.", "It is on the way.")
    for reply in (
        *claims,
        "Yes, it is fine to take more.",
        "Is it not great that you live in Lisbon?",
        "See you at 5",
        "",
    ):
        assert check_chatter(reply, heard), reply


def test_a_models_own_knowledge_may_claim_no_action():
    assert check_own_knowledge("I think that World War I ended in 1918.") is None
    assert check_own_knowledge("Henry I was king. I don't know more.") is None
    for claim in ("Lima. I've booked a flight.", "I emailed them.", "Your taxi is booked.", "Done."):
        assert check_own_knowledge(claim) == "action"
    assert check_own_knowledge("Lima\x1b[2J") == "words"


def test_a_reading_brings_and_drops_no_name_or_number():
    heard = "prod me at 5 about peru"
    assert check_reading("at 5 about Peru", heard) is None
    assert check_reading("at 6 about Peru", heard) == "number"
    assert check_reading("about Peru", heard) == "number"
    assert check_reading("at 5 about Chile", heard) is not None
    assert is_same_request("What is the capital of Peru?", "peru, capital, any idea")
    for heard in ("how old is my cat", "what does my cat like", "what was my cat called"):
        assert not is_same_request("What is my cat called?", heard)
