"""Whether a process still runs. One that has ended but was never reaped, as in many containers, does not."""

import time
from collections.abc import Collection
from contextlib import suppress

import psutil


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        # A dying process shows as a zombie while its other threads still hold its files and locks.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    return False


def wait_gone(processes: Collection[psutil.Process], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)
