"""Hangs are told from honest work. Time is what the tests say has passed, so none of them waits for a limit."""

import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count

import psutil
import pytest

from max3.actors.runtime.upkeep.watching import pulse, strain, work
from max3.actors.runtime.upkeep.watching.pulse import Pulse
from max3.actors.runtime.upkeep.watching.strain import Strain
from max3.actors.runtime.upkeep.watching.trial import Trial, path_of
from max3.actors.runtime.upkeep.watching.watchdog import Watchdog
from max3.config.liveness import is_alive
from tests.interfaces.place import eventually


@pytest.fixture
def at_work(monkeypatch):
    """Starts a thread that blocks, or spins, until the test ends."""
    monkeypatch.setattr(strain, "_helpers", list)  # other tests leave threads behind
    over, threads = threading.Event(), []

    def start(doing, within=nullcontext, spins=False, patience=work.BRIEF):
        def run():
            with work.working(doing, patience=patience), within():
                while spins and not over.is_set():
                    pass
                over.wait()

        threads.append(thread := threading.Thread(target=run))
        thread.start()
        eventually(lambda: thread.native_id in work.UNDER_WAY and (spins or is_settled(thread)))

    yield start
    over.set()
    for thread in threads:
        thread.join()


def is_settled(thread):
    time.sleep(0.02)
    return strain.use_of(thread.native_id).is_asleep


def verdict(beats=30):
    watching = Strain(hung_s=20)
    found = [watching.worst(1) for _ in range(beats)][-1]
    return found and found.share >= 1 and (found.doing, found.how)


def test_the_holder_of_the_lock_is_hung_and_not_those_who_queue_for_it(at_work):
    lock = work.Queue()
    at_work("holder", lambda: lock)
    at_work("queuer", lambda: lock)
    assert not verdict(beats=15)
    assert verdict() == ("holder", "blocked")


def test_waiting_for_a_peer_is_no_hang_and_nor_is_waiting_behind_that(at_work):
    at_work("caller", work.waiting)
    at_work("same member's next turn")
    assert not verdict()


def test_a_wait_that_outlasts_its_own_limit_is_a_hang(at_work):
    at_work("complete", lambda: work.waiting(0))
    assert verdict() == ("complete", "blocked")


@pytest.mark.parametrize(("patience", "is_hung"), [(work.BRIEF, True), (work.LENGTHY, False)])
def test_only_lengthy_work_may_compute_for_long(at_work, patience, is_hung):
    at_work("sum", spins=True, patience=patience)
    watching, began, found = Strain(hung_s=0.05), time.process_time(), None
    while time.process_time() - began < 0.3:
        time.sleep(0.02)
        found = watching.worst(0.0001)
    assert (found.share >= 1, found.how) == (is_hung, "spinning")


def test_work_that_takes_steps_is_never_hung(at_work):
    at_work("rebuild")
    watching = Strain(hung_s=3)
    for beat in range(30):
        for each in work.UNDER_WAY.values():
            each.steps += beat % 2
        assert not (found := watching.worst(1)) or found.share < 1


@contextmanager
def actor(pulses, life=1):
    with subprocess.Popen([sys.executable, "-Sc", "print(flush=True); input()"], stdin=-1, stdout=-1) as child:
        child.stdout.readline()
        process = psutil.Process(child.pid)
        own = Pulse(pid=child.pid, born=process.create_time() - psutil.boot_time(), life=life, is_ready=True)
        slate = pulse.slate(pulses / "memory")
        eventually(lambda: process.status() == psutil.STATUS_SLEEPING)
        try:
            pulse.write(slate, own)
            yield process, lambda **fields: pulse.write(slate, own.model_copy(update=fields))
        finally:
            child.kill()


@pytest.mark.parametrize("harm", ["suspend", "kill", "silence"])
def test_a_lost_actor_is_ended_and_the_repair_is_logged_once_it_is_back(tmp_path, harm):
    audits = []
    watchdog = Watchdog(tmp_path, 20, audits.append)
    with ExitStack() as stack:
        process, beat = stack.enter_context(actor(tmp_path))
        for moment in range(60):
            beat(beat=moment)
            watchdog.check(["memory"], 1)
        assert is_alive(process)
        assert not watchdog.is_anyone_absent()
        if harm != "silence":
            getattr(process, harm)()
            eventually(lambda: pulse.is_stopped(process) or not is_alive(process))
        for _ in range(21):
            watchdog.check(["memory"], 1)
        eventually(lambda: not is_alive(process))
        assert pulse.is_down(tmp_path, "memory", 1)
        assert not audits
        stack.enter_context(actor(tmp_path, life=2))
        for _ in range(2):
            watchdog.check(["memory"], 1)
    assert [(one.fault, one.outcome) for one in audits] == [
        ("dead_actor" if harm == "kill" else "hung_actor", "repaired")
    ]


@pytest.mark.parametrize("position", [0, 7])
def test_a_starting_actor_may_hold_its_interpreter_for_long_but_not_at_an_event(tmp_path, monkeypatch, position):
    seconds = count()
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: (next(seconds), 0))
    watchdog = Watchdog(tmp_path, 20, print)
    with actor(tmp_path) as (_, beat):
        beat(is_ready=False)
        Trial(path_of(tmp_path, "memory")).hold(position)
        for _ in range(25):
            watchdog.check(["memory"], 1)
    assert watchdog.is_anyone_absent() == bool(position)


def test_a_stopped_daemon_is_told_to_go_on(tmp_path):
    audits = []
    watchdog = Watchdog(tmp_path, 20, audits.append)
    with actor(tmp_path) as (process, _):
        process.suspend()
        eventually(lambda: pulse.is_stopped(process))
        for _ in range(2):
            watchdog.look_round(psutil.Process(), 5)
        eventually(lambda: not pulse.is_stopped(process))
    assert len(audits) == 1


def test_a_sleep_of_the_machine_counts_as_two_beats(monkeypatch):
    clock = iter([0, 8 * 3600])
    monkeypatch.setattr(pulse, "time", type("Time", (), {"monotonic": clock.__next__, "sleep": float}))
    assert next(pulse.beats(20)) == 2 * pulse.BEAT_S
