"""What each thread of an actor is at, so that honest work and honest waiting can be told from a hang."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# How many times `watchdog.hung_s` of processor time some work may use between two steps.
BRIEF, IDLE, LENGTHY = 1, 15, 180


@dataclass(eq=False)
class Work:
    doing: str
    token: str
    patience: int
    thread: int = field(default_factory=threading.get_native_id)
    began: float = field(default_factory=time.monotonic)
    steps: int = 0  # events folded and waits ended
    waits_until: float = 0.0
    is_queued: bool = False


class _Own(threading.local):
    work: Work | None = None
    dispensable: str | None = None


_own = _Own()
UNDER_WAY: dict[int, Work] = {}  # by thread
WORKERS: set[int] = set()  # every thread that has had work. Any other is a manager's own helper


def current() -> Work:
    """Outside an actor, nobody looks at it."""
    return _own.work or Work("", "", BRIEF)


@contextmanager
def working(doing: str, token: str = "", patience: int = BRIEF) -> Iterator[None]:
    work = _own.work = Work(doing, token, patience)
    UNDER_WAY[work.thread] = work
    WORKERS.add(work.thread)
    try:
        yield
    finally:
        _own.work = None
        del UNDER_WAY[work.thread]


@contextmanager
def paced(patience: int) -> Iterator[None]:
    """For a stretch that may honestly compute for longer, or shorter, than the work that it is part of."""
    work = current()
    before, work.patience = work.patience, patience
    work.steps += 1
    try:
        yield
    finally:
        work.patience = before
        work.steps += 1


@contextmanager
def waiting(at_most_s: float = math.inf) -> Iterator[None]:
    """For a wait on something outside this actor. Give a limit, unless that is itself watched."""
    work = current()
    before, work.waits_until = work.waits_until, time.monotonic() + at_most_s
    try:
        yield
    finally:
        work.waits_until = before
        work.steps += 1


@contextmanager
def unless_down(manager: str) -> Iterator[None]:
    """For what a turn can do without. A call to that manager raises MaxError rather than wait for its repair."""
    before, _own.dispensable = _own.dispensable, manager
    try:
        yield
    finally:
        _own.dispensable = before


def can_do_without(manager: str) -> bool:
    return _own.dispensable == manager


class Queue:
    """A re-entrant lock. Those who wait for it are never blamed: whoever holds it is."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        if not self._lock.acquire(blocking=False):
            work = current()
            work.is_queued = True
            self._lock.acquire()
            work.is_queued = False

    def __exit__(self, *_: object) -> None:
        self._lock.release()
