"""The agenda among the real managers, over a real log."""

import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.agenda import courier, manager
from max3.events.agenda import CommandFinished, CommandStarted
from max3.events.envelope import Draft, new_id
from max3.events.household import MemberJoined, MemberMarked
from tests.household import NOON, Household

SUBJECT = "feed the axolotl; $(echo x) --now"
RECORD = "import os, sys; open(sys.argv[1], 'a').write(f\"{os.environ['MAX3_FOR']} {sys.argv[2:]} {sys.stdin.read()}\")"


@pytest.fixture
def clock(monkeypatch):
    """Moves the real clock on, as the agenda reads it between turns."""

    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + cls.ahead

    monkeypatch.setattr(manager, "datetime", Clock)
    return Clock


@pytest.fixture
def make(tmp_path):
    made = []

    def make(*command):
        made.append(Household(tmp_path / "home", embed=False, agenda={"command": command}))
        return made[-1]

    yield make
    made[-1].stop()


def member(household, name="ana"):
    return next(event.owner for event in household.logged(MemberJoined) if event.payload.name == name)


def collect(household, name="ana"):
    return household.call("agenda", "collect", member(household, name))


def run_commands(household):
    deadline = time.monotonic() + 30
    household.call("agenda", "tick")
    while len(household.logged(CommandFinished)) < len(household.logged(CommandStarted)):
        assert time.monotonic() < deadline
        time.sleep(0.02)
        household.call("agenda", "tick")


def test_chat_gets_it_once_and_after_a_restart_it_says_that_it_is_late(make, clock):
    household = make()
    household.ask("remind me in 5 minutes to stretch", at=None)
    household.ask("hello", "ben", at=None)
    assert collect(household) == []
    household.restart()
    clock.ahead = timedelta(hours=1)
    assert collect(household, "ben") == []
    (text,) = collect(household)
    assert text.startswith("Reminder: stretch. This is late")
    household.restart()
    assert collect(household) == []


def test_it_is_said_before_the_next_reply_once(make):
    household = make()
    household.ask("remind me in 5 minutes to stretch")
    later = NOON + timedelta(minutes=5)
    assert household.ask("thanks", at=later).text == "Reminder: stretch. You're welcome."
    household.restart()
    assert household.ask("thanks", at=later).text == "You're welcome."


def test_pretended_time_and_real_time_never_mix(make, clock):
    household, now = make(), datetime.now(UTC)
    household.ask("remind me in 5 minutes to pretend", at=now - timedelta(days=1))
    assert "pretend" not in household.ask("remind me in 5 minutes to stretch", at=None).text
    text = household.ask("thanks", at=now + timedelta(days=1)).text
    assert ("pretend" in text, "stretch" in text) == (True, False)
    clock.ahead = timedelta(minutes=5)
    assert collect(household) == ["Reminder: stretch."]


def test_the_command_gets_the_text_on_standard_input_once(make, clock, tmp_path):
    out = tmp_path / "out"
    household = make(sys.executable, "-c", RECORD, str(out))
    household.ask(f"remind me in 5 minutes to {SUBJECT}", at=None)
    clock.ahead = timedelta(minutes=5)
    for _ in range(2):
        run_commands(household)
        household.restart()
    assert out.read_text() == f"ana [] Reminder: {SUBJECT}.\n"
    assert collect(household) == []


@pytest.mark.parametrize("command", [["false"], ["/no/such/program"], ["sleep", "60"]])
def test_a_command_that_fails_is_tried_once_and_loses_nothing(make, clock, monkeypatch, caplog, command):
    monkeypatch.setattr(courier, "TIMEOUT_S", 0.3)
    household = make(*command)
    household.ask("remind me in 5 minutes to stretch", at=None)
    clock.ahead = timedelta(minutes=5)
    for _ in range(2):
        run_commands(household)
    assert [event.payload.succeeded for event in household.logged(CommandFinished)] == [False]
    assert collect(household) == ["Reminder: stretch."]
    assert "agenda.command" in caplog.text
    assert "stretch" not in caplog.text


def test_a_command_that_failed_is_tried_again_when_the_reminder_comes_round(make, clock):
    household = make("false")
    household.ask("remind me every day at 8am to stretch", at=None)
    for days in (1, 1, 2, 2):
        clock.ahead = timedelta(days=days)
        run_commands(household)
    assert len(household.logged(CommandStarted)) == 2


def test_a_stop_in_the_middle_of_the_command_loses_nothing(make, clock):
    household = make("sleep", "60")
    household.ask("remind me in 5 minutes to stretch", at=None)
    clock.ahead = timedelta(minutes=5)
    household.call("agenda", "tick")
    assert collect(household) == []  # the command has it
    household.restart()
    household.call("agenda", "tick")
    assert (len(household.logged(CommandStarted)), collect(household)) == (1, ["Reminder: stretch."])


def test_someone_in_chat_gets_it_there_and_not_by_the_command(make, clock):
    household = make("true")
    household.ask("remind me in 5 minutes to stretch", at=None)
    collect(household)
    clock.ahead = timedelta(minutes=5)
    household.call("agenda", "tick")
    assert (household.logged(CommandStarted), collect(household)) == ([], ["Reminder: stretch."])


def test_nothing_of_a_child_goes_to_the_command(make, clock):
    household = make("true")
    household.ask("hello", at=None)
    household.ask("remind me in 5 minutes to stretch", "kit", at=None)
    household.call("writer", "append", [Draft(MemberMarked(child=True), new_id(), owner=member(household, "kit"))])
    household.ask("tell Ana I'm home", "kit", at=None)
    clock.ahead = timedelta(minutes=5)
    household.call("agenda", "tick")
    assert household.logged(CommandStarted) == []
    assert [len(collect(household, name)) for name in ("ana", "kit")] == [1, 1]


def test_forgetting_a_reminder_erases_every_version_and_every_turn_about_it(make):
    household = make()
    turns = "remind me to feed my axolotl", "every day at 6pm", "make it 7pm", "list my reminders", "timer for 2 hours"
    for said in turns:
        household.ask(said)
    assert "axolotl" in household.ask("thanks", at=NOON + timedelta(days=1)).text
    assert household.ask("forget the axolotl reminder", at=NOON + timedelta(days=1)).kind == "ack"
    assert not [event for event in household.events() if "axolotl" in event.payload.model_dump_json()]
    assert [held.kind for held in household.call("agenda", "held", member(household))] == ["past timer"]
    digest = household.digest()
    household.restart()
    assert household.digest() == digest


def test_forgetting_a_message_erases_it_from_the_reply_that_delivered_it(make):
    household = make()
    household.ask("hello", "ben")
    household.ask("tell Ben the axolotl is hungry")
    assert "axolotl" in household.ask("hello", "ben").text
    assert household.ask("forget my message to Ben").kind == "ack"
    assert not [event for event in household.events() if "axolotl" in event.payload.model_dump_json()]
