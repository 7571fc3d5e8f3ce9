"""MAX's state comes from its own telemetry alone, and a pause is rest."""

import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import timedelta

import pytest

from max3.actors.machine.meter import Meter
from max3.actors.machine.quiet import is_resting
from max3.actors.reflection import state
from max3.actors.reflection.asking import wish_in
from max3.actors.reflection.effort import Effort
from max3.actors.reflection.tidings import Tiding
from max3.actors.runtime.failures import recent_errors, reported
from max3.config.errors import MaxError
from tests.actors.learner import world
from tests.household import NOON
from tests.interfaces.local import resident_of

BURNT_S = 0.1
WORKER = f"""
import contextlib, sys, time
from max3.actors.machine.meter import enlisted
from max3.config.home import Home
with enlisted(Home.locate(sys.argv[1])) if sys.argv[1] else contextlib.nullcontext():
    while print(flush=True) or sys.stdin.readline():
        began = time.process_time()
        while time.process_time() < began + {BURNT_S}:
            pass
"""


@contextmanager
def worker(root):
    """It burns some processor time at each call, as one of that home's processes or as another program."""
    with subprocess.Popen([sys.executable, "-c", WORKER, root], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:

        def burn():
            child.stdin.write(b"\n")
            child.stdin.flush()
            child.stdout.readline()

        child.stdout.readline()
        yield burn


def gauges(effort=None, errors=(), tidings=(), now=NOON):
    return state.gauges(effort or Effort(0, is_known=True), errors, tidings, now)


def test_only_its_own_processes_count_even_one_that_has_ended(household):
    with worker(household.home.root) as own, worker("") as other:
        meter = Meter(household.home)
        other()
        assert meter.read() < BURNT_S / 2
        own()
        assert meter.read() > BURNT_S / 2
        assert resident_of(household).reflection.state().energy.value is not None
        with worker(household.home.root) as job:
            job()
        assert meter.read() > BURNT_S / 2
        assert meter.read() < BURNT_S / 2
    assert meter.read() is None


def test_work_tires_it_and_it_recovers_sooner_at_rest():
    awake, resting = Effort(0), Effort(0)
    for effort in (awake, resting):
        effort.note(3600, 3600, False)
    tired = gauges(awake)
    assert (tired["energy"].word, tired["fatigue"].word) == ("low", "high")
    awake.note(4200, 0, False)
    resting.note(4200, 0, True)
    assert gauges(resting)["fatigue"].value < gauges(awake)["fatigue"].value < tired["fatigue"].value
    awake.note(86_400, 0, False)
    assert gauges(awake) == gauges()


def test_missing_telemetry_is_unknown_and_leaves_no_fatigue(household):
    found = resident_of(household).reflection.state()  # in one process, nothing has enlisted
    assert (found.energy.value, found.fatigue.value, found.fatigue.word) == (None, None, "unknown")
    assert "unknown" in household.ask("are you tired?").text
    effort = Effort(0)
    effort.note(3600, None, False)
    effort.note(3601, 0, False)
    assert gauges(effort) == gauges()


@pytest.mark.parametrize(
    ("cause", "name", "sign"),
    [
        ({"errors": [NOON]}, "satisfaction", -1),
        ({"errors": [NOON]}, "fatigue", 1),
        ({"tidings": [Tiding("closed", NOON, False)]}, "satisfaction", 1),
        ({"tidings": [Tiding("opened", NOON, False)]}, "restlessness", 1),
        ({"tidings": [Tiding("new", NOON - timedelta(days=1), False)]}, "restlessness", 1),
    ],
)
def test_each_cause_moves_a_reading_which_then_drifts_back(cause, name, sign):
    baseline, moved = gauges()[name], gauges(**cause)[name]
    assert (moved.value - baseline.value) * sign > 0
    assert moved.reason != baseline.reason
    assert gauges(**cause, now=NOON + timedelta(days=14))[name].value == baseline.value


def test_an_error_counts_and_a_refusal_does_not(household):
    reported(household.home, MaxError("No."))
    assert recent_errors(household.home) == []
    reported(household.home, KeyError("zanzibar"))
    assert "an error" in resident_of(household).reflection.state().satisfaction.reason


def test_a_members_doings_show_in_nobody_elses_view_nor_once_forgotten(household):
    reflection = resident_of(household).reflection
    household.ask("hello", "ben")
    before, logged = reflection.state(user="ben"), len(household.events())
    assert len(household.events()) == logged
    household.ask("What is a zorblax?")
    household.ask("My cat is called Pickle.")
    assert "your questions" in reflection.state(user="ana").satisfaction.reason
    assert reflection.state(user="ben") == reflection.state(user="guest") == before
    assert "your questions" not in household.ask("are you happy?", aloud=True).text
    household.ask("forget everything about me")
    household.ask("yes")
    assert reflection.state(user="ana") == before


def test_a_rest_outlasts_a_restart_and_ends_when_asked_or_due(household, monkeypatch):
    reflection = resident_of(household).reflection
    assert reflection.pause().until is None
    (household.home.root / "run" / "rest").unlink()
    household.restart()
    assert reflection.state().resting
    assert is_resting(household.home)
    assert "resting" in household.ask("how are you?").text
    assert (reflection.resume(), reflection.resume(), is_resting(household.home)) == (True, False, False)
    end = reflection.pause("1h 30m").until.timestamp()
    assert end == pytest.approx(time.time() + 5400, abs=600)
    monkeypatch.setattr(time, "time", lambda: end + 1)
    assert (reflection.state().resting, is_resting(household.home)) == (False, False)


def test_curiosity_surveys_nothing_during_a_rest(household, tmp_path):
    reflection, stamp = resident_of(household).reflection, household.home.cache / "curiosity" / "stamp.json"
    reflection.pause()
    household.ingest(world.written(tmp_path / "facts.tsv", [("Acme", "makes", "anvils")]))
    household.call("curiosity", "idle")
    assert not stamp.exists()
    reflection.resume()
    household.call("curiosity", "idle")
    assert stamp.exists()


@pytest.mark.parametrize("duration", ["", "soon", "10", "-5m", "0s", "2 years", "5m or never", timedelta(), 5])
def test_a_bad_duration_is_refused(household, duration):
    with pytest.raises(MaxError, match="Bad duration"):
        resident_of(household).reflection.pause(duration)


def test_it_claims_no_feelings_and_a_check_that_it_is_there_calls_no_actor(household):
    assert "no claim to feel" in household.ask("Do you have feelings?", "guest").text
    del household.followers["reflection"]
    assert household.ask("are you there?").intent == "wellbeing"


@pytest.mark.parametrize(
    "text",
    [
        "I'm tired",
        "how are you spelling that",
        "read my journal",
        "what did I dream",
        "are you tired of pizza",
        "thank you",
    ],
)
def test_other_talk_is_left_alone(text):
    assert wish_in(text) is None
