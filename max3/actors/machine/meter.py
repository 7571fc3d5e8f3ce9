"""The processor time of MAX's own processes. Each enlists itself, so no other program's is ever counted."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from max3.config.home import Home


def _folder(home: Home) -> Path:
    return home.process_log.with_name("processes")


def _name(process: psutil.Process) -> str:
    """With its start, since IDs are reused. That is counted from boot, since the wall clock can be set."""
    return f"{process.pid}-{round(process.create_time() - psutil.boot_time(), 2)}"


def enlist(home: Home, used: float | None = None) -> None:
    """Count this process as MAX's own."""
    with suppress(OSError, psutil.Error):  # telemetry must not fail any work
        _folder(home).mkdir(exist_ok=True)
        (_folder(home) / _name(psutil.Process(os.getpid()))).write_text("" if used is None else repr(used))


@contextmanager
def enlisted(home: Home) -> Iterator[None]:
    """For a job, which may come and go between two readings, and so leaves its total behind."""
    enlist(home)
    try:
        yield
    finally:
        enlist(home, time.process_time())


def _process(name: str) -> psutil.Process | None:
    pid, _, began = name.partition("-")
    with suppress(psutil.NoSuchProcess, ValueError):
        process = psutil.Process(int(pid))
        if abs(process.create_time() - psutil.boot_time() - float(began)) <= 1:
            return process
    return None


def processes(home: Home) -> list[psutil.Process]:
    """Those that are still running."""
    return [process for path in _folder(home).glob("*") if (process := _process(path.name))]


def _running(name: str) -> float | None:
    with suppress(psutil.NoSuchProcess):
        if process := _process(name):
            times = process.cpu_times()
            return times.user + times.system
    return None


class Meter:
    def __init__(self, home: Home) -> None:
        self._folder = _folder(home)
        self._used: dict[str, float] = {}
        self.read()  # what came before is of no known time

    def read(self) -> float | None:
        """The seconds used since the last reading, or None if no process could be measured."""
        used, is_measured = dict[str, float](), False
        for path in self._folder.glob("*"):
            with suppress(OSError, ValueError, psutil.Error):
                if (running := _running(path.name)) is not None:
                    used[path.name], is_measured = running, True
                else:
                    total = path.read_text()
                    path.unlink()
                    used[path.name] = float(total or 0)
        since = sum(max(0.0, seconds - self._used.get(name, 0.0)) for name, seconds in used.items())
        self._used = {name: seconds for name, seconds in (self._used | used).items() if (self._folder / name).exists()}
        return since if is_measured else None
