"""Requests that fit no template, and turns that are easily taken for something else."""

import pytest

from max3.language.clauses.moods import mood


def test_a_gleaned_event_is_set_only_once_it_is_confirmed(starter):
    assert starter.ask("i need a meeting with the cfo on thursday at 3pm", "gleaner").kind == "question"
    assert "cfo" not in starter.ask("am i busy on thursday", "gleaner").text
    starter.ask("i need a meeting with the cfo on thursday at 3pm", "gleaner")
    assert starter.ask("yes", "gleaner").intent == "reminder.set"
    assert "cfo" in starter.ask("what is my first appointment thursday", "gleaner").text
    assert "cfo" in starter.ask("when's the cfo one?", "gleaner").text


def test_a_gleaned_cancellation_asks_first(starter):
    starter.ask("put the cfo meeting in my calendar on thursday at 3pm", "canceller")
    assert starter.ask("open the calendar and remove the cfo meeting", "canceller").text.startswith("Shall I cancel")
    assert "cancelled" in starter.ask("yes", "canceller").text


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("how many meetings do i have next week", "no reminders"),
        ("look up zesty in the dictionary", "pungent"),
        ("define blorptastic", "isn't in my dictionary"),
        ("alert me in 20 minutes", "Timer set"),
        ("just give me the first letter of rhythm", "starts with R"),
        ("what day of the week does Christmas Day fall on this year", "25 December"),
        ("my mate reckons Sydney is the capital of Australia, is he right", "Canberra"),
        ("no not you Max, I was talking to the dog", "All right"),
        ("share the definition of ephemeral", "short time"),
        ("am i right in thinking Lima is the capital of Peru", "Yes"),
        ("have we got cumin on the shopping list", "No"),
        ("don't let me forget that my passport number is 55443322", "I'll remember"),
        ("내 고양이 이름이 뭐야", "I don't know"),
        ("ما اسم قطتي", "I don't know"),
        ("my card was declined", "I can't help with that. Should I remember it?"),
    ],
)
def test_a_loose_request_is_understood(starter, text, reply):
    assert reply in starter.ask(text, f"asker {len(text)}").text


@pytest.mark.parametrize(
    "text", ["where does that information come from", "how come you know", "how do you know that one"]
)
def test_sources_can_be_asked_for_in_other_words(text):
    assert mood(text).name == "provenance"


def test_the_shape_of_a_clause_overrules_no_veto():
    assert mood("my card is cracked").is_need
    assert mood("ivy is what cracked our wall").statement


def test_an_emergency_in_other_words_gets_guidance(starter):
    if not starter.followers["memory"].call("first_aid", "there are flames coming out of the toaster"):
        pytest.skip("it needs the default embedding model")
    assert "999" in starter.ask("she's so drowsy I can't keep her awake", "worrier").text
    assert "999" not in starter.ask("the baby is teething", "worrier").text
