"""Heartbeats. They go through small shared files, so they need neither Ray nor a free thread of the actor's."""

import mmap
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import psutil
from pydantic import ValidationError

from max3.config.home import Home
from max3.config.liveness import is_alive
from max3.events.registry import Record

BEAT_S = 1.0
SLATE_BYTES = 4096
RESIDENT = "resident"
STOPPED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
SILENT_S = 5  # a turn does without an optional manager that has missed this many beats


class Stall(Record):
    doing: str  # a method's name, never its arguments
    token: str  # of the call or the event, and the same each time that it is tried
    how: Literal["blocked", "spinning", "stopped"]
    share: float  # of its limit, so from 1 up it is a hang


class Pulse(Record):
    pid: int
    born: float  # counted from boot, since IDs are reused and the wall clock can be set
    life: int = 1  # a restart begins the next
    beat: float = 0  # by the monotonic clock
    is_ready: bool = False
    stall: Stall | None = None  # the worst one

    @classmethod
    def own(cls, life: int = 1) -> "Pulse":
        return cls(pid=os.getpid(), born=_born(psutil.Process(os.getpid())), life=life, beat=time.monotonic())

    def process(self) -> psutil.Process | None:
        """None once it has ended."""
        with suppress(psutil.Error):
            found = psutil.Process(self.pid)
            return found if abs(_born(found) - self.born) <= 1 and is_alive(found) else None
        return None


def _born(process: psutil.Process) -> float:
    return process.create_time() - psutil.boot_time()


def is_stopped(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() in STOPPED
    return False


def folder(home: Home) -> Path:
    return home.runtime / "pulses"


def slate(path: Path | None) -> mmap.mmap:
    """Memory that outlives its process, and can be written on a full disk. Without a file, it is only memory."""
    if path:
        with suppress(OSError, ValueError):
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with path.open("a+b") as file:
                file.write(bytes(max(0, SLATE_BYTES - file.tell())))
                file.flush()
                return mmap.mmap(file.fileno(), SLATE_BYTES)
    return mmap.mmap(-1, SLATE_BYTES)


def write(onto: mmap.mmap, pulse: Pulse) -> None:
    onto[:] = pulse.model_dump_json().encode().ljust(SLATE_BYTES)


def read(pulses: Path, name: str) -> Pulse | None:
    """None until its first beat."""
    for _ in range(2):  # the first may have met a write
        with suppress(OSError, ValidationError):
            return Pulse.model_validate_json((pulses / name).read_bytes())
    return None


def is_down(pulses: Path, name: str, most_stalled: float) -> bool:
    """Whether a call would have to wait for a repair. A manager at its first start is not down."""
    if not (pulse := read(pulses, name)):
        return False
    if not (process := pulse.process()) or is_stopped(process):
        return True
    if not pulse.is_ready:
        return pulse.life > 1
    return time.monotonic() - pulse.beat > SILENT_S or bool(pulse.stall and pulse.stall.share >= most_stalled)


def beats(hung_s: float) -> Iterator[float]:
    """The seconds since the last one. A longer gap than two is the machine's, and is not counted."""
    every_s = min(BEAT_S, hung_s / 10)
    while True:
        before = time.monotonic()
        time.sleep(every_s)
        yield min(time.monotonic() - before, 2 * every_s)
