"""What is due, when a room may be listening."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

from tests.household import NOON

LATER = NOON + timedelta(hours=2)


def announced(household, later=timedelta(hours=2), field="text"):
    """By a real clock that has moved on."""
    with patch("max3.actors.agenda.manager.datetime") as clock:
        clock.now.return_value = datetime.now(UTC) + later
        return [getattr(found, field) for found in household.call("orchestrator", "news.announce")]


def test_a_timer_that_was_set_aloud_is_announced_by_name_and_once(household):
    household.ask("set a pasta timer for ten minutes", at=None, aloud=True)
    (text,) = announced(household)
    assert text.startswith("Ana. Your pasta timer is up.")
    assert announced(household) == []


@pytest.mark.parametrize(
    ("say", "aloud"),
    [
        ("remind me in ten minutes to take the sertraline", True),
        ("set a sertraline timer for ten minutes", False),
        ("set a timer for ten minutes to take the sertraline", True),
        ("tell ben that I'm on sertraline", True),
    ],
)
def test_what_is_private_is_announced_without_its_words_and_still_waits(household, say, aloud):
    household.ask("hello", user="ben")
    assert household.ask(say, at=None, aloud=aloud).kind == "ack"
    (text,) = announced(household)
    assert "is waiting" in text
    assert "sertraline" not in text
    assert announced(household) == [text]


def test_a_message_for_everyone_is_announced_once_in_full(household):
    for user in ("ben", "cleo"):
        household.ask("hello", user=user)
    household.ask("tell everyone that dinner is ready", at=None)
    (text,) = announced(household)
    assert "dinner is ready" in text


@pytest.mark.parametrize("asking", ["What is it?", "Go ahead.", "any reminders", "did I miss anything"])
def test_aloud_a_reminder_waits_until_its_owner_asks(household, asking):
    household.ask("remind me at 1pm to take the sertraline")
    for unrelated in ("what time is it", "how long is left on my timer"):
        text = household.ask(unrelated, at=LATER, aloud=True).text
        assert text.startswith("Your reminder is waiting.")
        assert "sertraline" not in text
    for other in ("ben", "guest"):
        assert "sertraline" not in household.ask(asking, user=other, at=LATER, aloud=True).text
    assert "sertraline" in household.ask(asking, at=LATER, aloud=True).text
    assert "waiting" not in household.ask("what time is it", at=LATER, aloud=True).text


def test_a_repeating_reminder_that_nobody_asked_for_is_news_each_time(household):
    household.ask("remind me every day at 8am to take my pills", at=None)
    keys = [announced(household, timedelta(days=days), "key") for days in (1, 1, 2)]
    assert keys[0] == keys[1] != keys[2]


def test_go_ahead_answers_a_question_before_it_asks_for_a_reminder(household):
    household.ask("remind me at 1pm to take the sertraline")
    assert household.ask("remind me to ring the vet", at=LATER, aloud=True).kind == "question"
    assert "sertraline" not in household.ask("yes go ahead", at=LATER, aloud=True).text
