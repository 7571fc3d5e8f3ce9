"""Time an action, add up a resident's processes, and print a figure beside its target."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

MAX3 = Path(sys.executable).with_name("max3")


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def milliseconds(action: Callable[[], object]) -> float:
    return 1000 * seconds(action)


def summed(session: int | None, measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            total += measure(process) if os.getsid(process.pid) == session else 0
    return total


def megabytes(session: int | None) -> float:
    """Proportional set size, so that what forks share is counted once."""
    return summed(session, lambda process: process.memory_full_info().pss) / 1e6


def report(what: str, value: float, target: float, unit: str) -> None:
    print(f"{what:<44}{value:>8.2f} {unit:<3} target ≤ {target:g} {unit:<3} {'' if value <= target else 'MISSED'}")
    sys.stdout.flush()
