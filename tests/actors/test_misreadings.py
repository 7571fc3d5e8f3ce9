"""Words that look like something else: a place, a person, a fact to keep."""

from datetime import timedelta
from itertools import count

import pytest

from benchmarks.dialogues import Homes
from tests.household import NOON

NUMBERS = count()


@pytest.fixture(scope="module")
def home(starter, tmp_path_factory):
    homes = Homes(starter, tmp_path_factory.mktemp("misreadings"))
    homes.of(0).ask("hello", "ben")
    yield homes.of(0)
    homes.close()


@pytest.fixture
def say(home):
    """It gives the last reply's text."""
    name = f"member {next(NUMBERS)}"
    return lambda *turns, at=NOON: [home.ask(turn, name, at).text for turn in turns][-1]


def test_a_role_is_no_referent_and_an_impersonal_they_is_nobody(say):
    assert say("I work as a nurse", "my rent is 800", "they've put the rent up to 875", "what's my rent?") == (
        "The rent is 875."
    )
    assert "They have closed" in say("my keys are in the jar", "they've closed the pool", "what do you know about me")
    assert "Your parents have" in say("my parents live in Hull", "they have a dog", "what do you know about me")


def test_someone_told_of_hides_an_obscure_place_and_stands_beside_a_known_one(say):
    assert "India" in say("where is Raj?")
    assert "India" not in say("Raj is my cousin", "where is Raj?")
    assert say("Raj lives in Leeds", "where is Raj?") == "Raj lives in Leeds."
    both = say("my niece is called Florence", "where is Florence?")
    assert "Your niece" in both
    assert "Italy" in both
    assert "New York" in say("my friend is called Troy", "where is Troy, New York?")


def test_who_my_own_april_is_needs_no_dictionary(say):
    assert say("my sister is April", "who is April?") == "Your sister is April."
    assert say("my brother is Mark", "do you know who Mark is") == "Your brother is Mark."
    assert "writer" in say("who is Mark Twain?")
    assert "month" in say("what is April?")


def test_an_empty_weekend_is_both_of_its_days(say):
    assert "from Saturday 6 March to Sunday 7 March" in say("am I busy this weekend?")


def test_any_that_were_missed_are_reminders(say):
    say("remind me in 10 minutes to call Bob")
    assert "call Bob was due" in say("hello", "did I miss any?", at=NOON + timedelta(hours=5))


def test_that_is_still_the_fact_once_it_is_unshared(say):
    say("my gate code is 4471", "share that with Ben", "make that private again")
    assert say("share that with Ben") == "Shared with Ben: your gate code is 4471."


@pytest.mark.parametrize(
    "text", ["the currency of Spain before the euro", "the tallest building in Asia before 1990", "reply more briefly"]
)
def test_what_says_nothing_is_not_offered_for_keeping(say, text):
    assert "remember" not in say(text)


def test_a_plight_is_no_place_and_replaces_only_its_opposite(say):
    for plight in ("I'm in Leeds", "We're out of luck", "I'm out of a job", "I'm in debt", "I'm down on my luck"):
        assert "replaces" not in say(plight)
    assert "replaces" in say("I'm out of debt")
    assert say("am I in debt?").startswith("No.")
    assert "study" in say("the printer is in the study", "the printer is out of ink", "where is the printer?")


def test_listed_days_belong_to_the_task_as_the_first_does(say):
    assert "today at 17:00" in say("remind me at 5 to book a table for Friday and Saturday")


def test_what_was_bought_or_lost_is_no_shopping(say):
    assert "kettle" in say("I bought a new kettle", "what did I buy?")
    assert "list" not in say("we're out of the championship")
