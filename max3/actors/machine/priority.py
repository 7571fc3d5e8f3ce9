"""How a process leaves the processor and the memory to others."""

import ctypes
import os
from contextlib import suppress

import psutil

BACKGROUND_NICENESS, LOWEST_NICENESS = 10, 19
_is_aside = False  # in one process, as in tests, a job shares its threads with turns, and there is no way back up


def give_back_memory() -> None:
    """glibc keeps what was freed, such as the rows that a manager read at its start."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def step_aside() -> None:
    global _is_aside
    _is_aside = True
    os.nice(BACKGROUND_NICENESS)


def give_way() -> bool:
    """Run only when nothing else wants the processor, and say whether it will. Linux keeps a priority per thread."""
    if not _is_aside:
        return False
    os.setpriority(os.PRIO_PROCESS, 0, LOWEST_NICENESS)
    for thread in psutil.Process().threads() if hasattr(os, "SCHED_IDLE") else ():
        with suppress(OSError):  # it has just ended, or a sandbox forbids this
            os.setpriority(os.PRIO_PROCESS, thread.id, LOWEST_NICENESS)
            os.sched_setscheduler(thread.id, os.SCHED_IDLE, os.sched_param(0))
    return True
