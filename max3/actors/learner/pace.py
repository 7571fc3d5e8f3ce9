"""How a job and the learner keep in touch: through small files, so that either can die at any moment."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError

from max3.actors.machine import priority
from max3.actors.machine.quiet import is_resting, quiet_for
from max3.actors.machine.room import is_short_of_room
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.locks import lock_folder
from max3.events.registry import Record

PAUSE_S = 3  # after a turn
LONGEST_PAUSE_S = 60  # then it saves its work and gives its memory back
AWAITED_S = 3  # whoever waits says so several times a second
NAP_S = 0.2
CHECKPOINT_S, CHECKPOINT_SHARE = 2, 0.03  # at least so far apart, and at most this share of the time
STARVED = 0.3  # of a processor
PREDECESSOR_WAIT_S = 60


class Bulletin(Record):
    job: str
    pid: int
    doing: str
    done: float
    is_paused: bool = False


class StoppedError(Exception):
    """The job should end. It has saved what it can, and nothing is wrong."""


class Desk:
    def __init__(self, home: Home) -> None:
        self.home, self.folder = home, home.last_turn.parent / "learner"
        self._job, self._bulletin, self._awaited = (self.folder / name for name in ("job", "bulletin", "awaited"))

    def appoint(self, job: str) -> None:
        """Any other job stops at its next step."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self._job.write_text(job)

    def dismiss(self) -> None:
        self._job.unlink(missing_ok=True)

    def is_appointed(self, job: str) -> bool:
        with suppress(OSError):
            return self._job.read_text() == job
        return False

    def hurry(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._awaited.touch()

    def is_awaited(self) -> bool:
        with suppress(OSError):
            return abs(time.time() - self._awaited.stat().st_mtime) < AWAITED_S
        return False

    def post(self, bulletin: Bulletin) -> None:
        with suppress(OSError):
            (draft := self._bulletin.with_suffix(".tmp")).write_text(bulletin.model_dump_json())
            draft.replace(self._bulletin)

    def bulletin(self, job: str) -> Bulletin | None:
        with suppress(OSError, ValidationError):
            found = Bulletin.model_validate_json(self._bulletin.read_bytes())
            return found if found.job == job else None
        return None

    def await_vacancy(self, seconds: float) -> None:
        with suppress(OSError):
            if (lock := lock_folder(self.folder, seconds)) is not None:
                os.close(lock)


class Pace:
    """A job calls `step` between short steps of work."""

    def __init__(self, desk: Desk, job: str) -> None:
        self._desk, self._job = desk, job
        self._began, self._paused_s, self._has_given_way = time.monotonic(), 0.0, False
        self._checkpoint_at = self._began + CHECKPOINT_S
        self._clocks = self._began, time.process_time()

    @property
    def seconds(self) -> float:
        """Of work, without the pauses."""
        return time.monotonic() - self._began - self._paused_s

    def step(self, doing: str, done: float, save: Callable[[], None] | None = None) -> None:
        if is_short_of_room(self._desk.home):  # and without a checkpoint, which would take more
            raise StoppedError
        bulletin = Bulletin(job=self._job, pid=os.getpid(), doing=doing, done=done)
        may_go_on = self._has_its_share() and self._wait_for_quiet(bulletin)
        if save and (not may_go_on or time.monotonic() > self._checkpoint_at):
            began = time.monotonic()
            save()
            self._checkpoint_at = time.monotonic() + max(CHECKPOINT_S, (time.monotonic() - began) / CHECKPOINT_SHARE)
        if not may_go_on:
            raise StoppedError
        self._desk.post(bulletin)
        self._clocks = time.monotonic(), time.process_time()

    def _has_its_share(self) -> bool:
        """A priority can't be raised again, so a job that starves while someone waits makes way for a new one."""
        if not self._desk.is_awaited():
            self._has_given_way = self._has_given_way or priority.give_way()
            return True
        wall, used = time.monotonic() - self._clocks[0], time.process_time() - self._clocks[1]
        return not self._has_given_way or wall < 1 or used > STARVED * wall

    def _wait_for_quiet(self, bulletin: Bulletin) -> bool:
        desk, began = self._desk, time.monotonic()
        try:
            while desk.is_appointed(self._job) and time.monotonic() - began < LONGEST_PAUSE_S:
                if desk.is_awaited():  # whoever asks for it now overrides a rest
                    return True
                if is_resting(desk.home):
                    return False
                if quiet_for(desk.home) >= PAUSE_S:
                    return True
                desk.post(bulletin.model_copy(update={"is_paused": True}))
                time.sleep(NAP_S)
            return False
        finally:
            self._paused_s += time.monotonic() - began


@contextmanager
def at_work(home: Home, job: str) -> Iterator[Pace]:
    """As the only job: one whose actor was killed may take a moment to go."""
    desk = Desk(home)
    desk.folder.mkdir(parents=True, exist_ok=True)
    if (lock := lock_folder(desk.folder, PREDECESSOR_WAIT_S)) is None:
        raise MaxError("An earlier learning job has not ended. Run `max3 down` and try again.")
    try:
        pace = Pace(desk, job)
        pace.step("Reading the graph", 0)  # before JAX is imported, since its threads inherit the priority
        yield pace
    finally:
        os.close(lock)
