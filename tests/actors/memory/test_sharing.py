"""What one member can learn of another's facts."""

import pytest

from max3.events.envelope import new_id
from max3.storage.log.view import LogView


def test_a_shared_fact_comes_without_the_rest_of_its_sentence(household):
    household.ask("hello", "ben")
    household.ask("my hamster is called Fudge and my vault code is 6161")
    household.ask("share my hamster's name with Ben")
    answer = household.ask("what is Ana's hamster called", "ben")
    assert "Fudge" in answer.text
    assert "6161" not in answer.model_dump_json(exclude={"sources", "focus"})
    assert [hit.text for hit in household.recall("hamster vault", "ben")] == ["my hamster is called Fudge"]


@pytest.mark.parametrize(
    "request_",
    [
        "share the loft code with Zed",
        "share the loft code with everyone except Ben",
        "share the loft code with Ben, no wait, with Cleo",
        "don't share the loft code with Ben",
        "should I share the loft code with Ben?",
        "Ben must never know the loft code",
        "the loft code is 2047, don't share that with anyone",
        "the loft code is 2047 and I will never tell Ben",
        "the loft code is 2047 and I might share that with Ben",
        "the loft code is 2047 and I need to tell Ben",
        "I need to tell Ben about the loft code",
        "I might share the loft code with Ben later",
        "maybe Ben can know the loft code",
        "did you share the loft code with Ben",
        "nobody can know the loft code",
    ],
)
def test_nothing_is_shared_with_someone_who_was_not_meant(household, request_):
    for user in ("ben", "cleo"):
        household.ask("hello", user)
    household.ask("the loft code is 2047")
    household.ask(request_)
    assert "2047" not in household.ask("what is the loft code", "ben").text


def test_a_new_value_is_not_shared_because_the_old_one_was(household):
    household.ask("share this with the household: the gate code is 1188")
    assert "private" in household.ask("the gate code is now 2299").text
    assert household.ask("what is the gate code", "ben").kind == "unknown"


@pytest.mark.parametrize("written", [False, True], ids=["waiting", "in LanceDB"])
def test_memories_are_their_owners_alone(household, written):
    household.ask("the safe opens with 9921", "Ana")
    household.ask("my kettle is blue", "ben")
    if written:
        household.rest()
        household.restart()
    assert "9921" in household.ask("what does the safe open with", "ANA").text
    assert household.ask("what does the safe open with", "ben").kind == "unknown"
    assert "9921" not in household.ask("what do you know about me", "ben").text
    assert household.recall("safe 9921", "ben") == household.recall("safe", "stranger") == []


def test_another_members_request_id_gets_no_reply_of_theirs(household):
    household.ask("my pin is 9921")
    turn = new_id()
    assert "9921" in household.ask("what is my pin", correlation_id=turn).text
    assert household.ask("what is my pin", "ben", correlation_id=turn).kind == "unknown"


def test_the_log_shows_no_trace_of_another_members_statement(household):
    household.ask("my pin is 9921")
    household.ask("my pin is 1299")
    assert LogView(household.home, "ben").unread() == []


def test_a_shared_fact_that_changed_in_private_gives_no_hint_of_it(household):
    household.ask("share this with the household: I live in Leeds")
    assert "Leeds" in household.ask("does Ana live in Leeds", "ben").text
    household.ask("I've moved to York")
    for question in ("does Ana live in Leeds", "where did Ana use to live", "what do you know about Ana"):
        assert "changed" not in household.ask(question, "ben").text
