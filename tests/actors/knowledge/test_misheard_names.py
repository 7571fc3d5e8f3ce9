import pytest


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("What is the capital of grease?", "Athens"),
        ("What is the capital of Mozambeak?", "Maputo"),
        ("Where is Lubliana?", "Slovenia"),
        ("What does ubickwitus mean?", "everywhere"),
    ],
)
def test_a_place_or_a_word_is_found_by_its_sound_and_max_says_so(starter, heard, meant):
    reply = starter.ask(heard, "guest", aloud=True).text
    assert meant in reply
    assert "I took" in reply


@pytest.mark.parametrize("heard", ["What is the capital of Zorblaxia?", "Where is Priya?", "Where is my turkey?"])
def test_what_is_like_no_place_stays_unknown(starter, heard):
    assert starter.ask(heard, "guest", aloud=True).kind == "unknown"
