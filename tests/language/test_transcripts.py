import pytest

from max3.language.soundalikes import as_goods, respelt
from max3.language.transcripts import as_typed, may_be_guessed


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("The gate code is 8,352.", "The gate code is 8352."),
        ("My pin is 8-3-5-2.", "My pin is 8352."),
        ("My pin is, 8, 3, 5, 2.", "My pin is 8352."),
        ("The safe combination is 4.456.", "The safe combination is 4456."),
        ("My membership number is 483,920.", "My membership number is 483920."),
        ("The door code is 7,000, 215.", "The door code is 7215."),
        ("Remind me at 4.15 p.m. To ring the vet.", "Remind me at 4:15 pm to ring the vet."),
        ("Move the bank 1 to 245 P.M.", "Move the bank one to 2:45 Pm"),
        ("Tomorrow morning at 715, remind me to pack.", "Tomorrow morning at 7:15, remind me to pack."),
        ("It starts at 3 p.m. Sam is coming.", "It starts at 3 pm. Sam is coming."),
        ("He comes at ¼ to 4.", "He comes at quarter to 4."),
        ("Set a timer for 2 and 1/2 minutes.", "Set a timer for 2.5 minutes."),
        ("Hey, Max. Whose my dentist?", "Who's my dentist?"),
        ("And peas to the shopping list.", "Add peas to the shopping list."),
        ("Add rice. To the shopping list.", "Add rice To the shopping list."),
        ("And Aunt Flo's.", "And Aunt Flo's?"),
        ("And share the gate code.", "Unshare the gate code."),
        ("A Macs what time is it?", "what time is it?"),
        (
            "Can you put rice? Oats and tea on the shopping list.",
            "Can you put rice, Oats and tea on the shopping list.",
        ),
        ("Make the quarter to five.", "Make that quarter to five."),
        ("Forget, my address.", "Forget my address."),
        ("My cat is called, Pickle?", "My cat is called Pickle."),
    ],
)
def test_whispers_habits_are_undone(written, typed):
    assert as_typed(written) == typed


@pytest.mark.parametrize(
    "text",
    [
        "The rent is £1,250.",
        "I owe 13,750 on the card.",
        "The bag weighs 4.456 kilos.",
        "The lottery came up 3, 7, 9.",
        "My number is 555-0142.",
        "The router's number is 10.0.0.1.",
        "I live at 715 Mill Lane.",
        "We meet on Friday at 715 Mill Lane.",
        "I take the number 1 to work.",
        "And share that with Ben.",
        "Make the half past six alarm seven.",
        "Whose coat is that?",
        "And add peas to the shopping list.",
        "My locker code?",
        "My sister lives in Leeds, right?",
        "Hey Max.",
    ],
)
def test_what_is_right_stays(text):
    assert as_typed(text) == text


KNOWN = [
    "my sister is called Zoë",
    "Marek and Tim live at Hollybush Farm",
    "I met Maria by the stopcock",
    "the cat flap",
]


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Where is Zoey's car?", "Where is Zoë's car?"),
        ("Marrick has moved.", "Marek has moved."),
        ("Who is at Holly Bush Farm?", "Who is at Hollybush Farm?"),
        ("Where is the stop cock?", "Where is the stopcock?"),
        ("Is the catflap shut?", "Is the cat flap shut?"),
    ],
)
def test_what_sounds_the_same_is_spelt_as_before(heard, meant):
    assert respelt(heard, KNOWN) == meant


@pytest.mark.parametrize("name", ["Tom", "Tam", "Mark", "Mario", "Marie", "Marius", "Joey", "Derek", "my team"])
def test_other_people_stay_others(name):
    assert respelt(f"Where is {name}?", KNOWN, loosely=True) == f"Where is {name}?"


@pytest.mark.parametrize(("known", "heard"), [("Mary", "Marie"), ("Daniel", "Danielle"), ("Amara", "Amira")])
def test_names_that_differ_only_in_their_stress_stay_apart(known, heard):
    assert respelt(f"Forget {heard}.", [f"I met {known}"]) == f"Forget {heard}."


def test_a_near_name_is_taken_only_loosely_and_only_if_it_has_no_rival():
    assert respelt("Who is Merrek?", KNOWN) == "Who is Merrek?"
    assert respelt("Who is Merrek?", KNOWN, loosely=True) == "Who is Marek?"
    assert respelt("Who is Merrek?", [*KNOWN, "I know Mirek"], loosely=True) == "Who is Merrek?"


def test_a_request_in_the_form_of_a_question_does_more_than_ask():
    assert may_be_guessed("Where does she live?")
    assert not may_be_guessed("Can you forget her?")
    assert not may_be_guessed("Why don't you tell her?")


def test_a_garbled_word_is_one_that_the_speaker_has_used():
    assert may_be_guessed("Tick the radeshiz off.")
    assert respelt("Tick the radeshiz off.", ["radishes"], loosely=True) == "Tick the radishes off."
    assert respelt("Where is the radar?", ["the ladder"], loosely=True) == "Where is the radar?"


def test_goods_are_spelt_as_the_dictionary_has_them():
    assert (
        as_goods("Put girkins and Ricotter on the shopping list.", [])
        == "Put gherkins and ricotta on the shopping list."
    )
    for text in ("Add halloumi, harissa and Calpol to the shopping list.", "Add Ricotter to the guest list."):
        assert as_goods(text, []) == text


def test_a_food_that_sounds_near_is_mended_but_one_that_the_dictionary_lacks_is_not():
    heard = "Add lentals, passata and quorn to the shopping list."
    assert as_goods(heard, []) == heard.replace("lentals", "lentils")
