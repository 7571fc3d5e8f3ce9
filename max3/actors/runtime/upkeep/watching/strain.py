"""Find the work in this process that gets nowhere.

Only time that is the work's own counts: the processor time that it burns, and the seconds for which it is blocked
while nothing that it could be waiting for is going on. So a loaded machine, or one that slept, adds nothing.
"""

import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from max3.actors.runtime.upkeep.watching.pulse import Stall
from max3.actors.runtime.upkeep.watching.work import BRIEF, UNDER_WAY, WORKERS, Work

BUSY_SHARE = 0.05  # of a core. A loop that only sleeps and looks uses less
ENGINE_SHARE = 0.25  # more than the process uses to answer polls


class Use(NamedTuple):
    cpu_s: float
    is_asleep: bool  # as against running, waiting for a core, or waiting for the disk


def use_of(thread: int) -> Use:
    """Where the system doesn't say, the whole process stands in for the thread."""
    with suppress(OSError, ValueError, IndexError):
        fields = Path(f"/proc/self/task/{thread}/stat").read_bytes().rpartition(b")")[2].split()
        return Use((int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), fields[0] == b"S")
    return Use(time.process_time(), True)


@dataclass
class Account:
    steps: int
    blocked_s: float = 0.0
    burnt_s: float = 0.0


def _helpers() -> list[int]:
    """Threads of the manager's own, such as one that loads a model. Ray's have had work, or are not Python's."""
    others = {threading.main_thread(), threading.current_thread()}
    threads = [each for each in threading.enumerate() if each not in others and not each.name.startswith("Dummy")]
    return [each.native_id for each in threads if each.native_id and each.native_id not in WORKERS]


class Strain:
    def __init__(self, hung_s: float) -> None:
        self._hung_s = hung_s
        self._accounts: dict[Work, Account] = {}
        self._cpu: dict[int, float] = {}
        self._process_cpu = time.process_time()

    def worst(self, passed_s: float) -> Stall | None:
        """Called at every beat. Work is judged from the second beat that sees it, so short calls cost nothing."""
        known, works = self._accounts, list(UNDER_WAY.values())
        lasting = [work for work in works if work in known]
        unmoved = [work for work in lasting if known[work].steps == work.steps]
        self._accounts = {work: known[work] if work in unmoved else Account(work.steps) for work in works}
        before, self._process_cpu = self._process_cpu, time.process_time()
        is_engine_busy = self._process_cpu - before > ENGINE_SHARE * passed_s
        burnt, busy = self._measure([*(work.thread for work in lasting), *_helpers()] if lasting else [], passed_s)
        outward = {work for work in lasting if work.waits_until > time.monotonic()}
        judged = [work for work in unmoved if work not in outward and not work.is_queued]
        # Threads that spin share one interpreter, so each is charged what they burn together.
        spun = sum(burnt[work.thread] for work in judged if work.patience == BRIEF and work.thread in busy)
        for work in judged:
            account = self._accounts[work]
            if work.thread in busy:
                account.burnt_s += spun if work.patience == BRIEF else burnt[work.thread]
            elif not (busy or outward or (is_engine_busy and work.patience > BRIEF)):
                account.blocked_s += passed_s
        # Of equals the oldest is named, since the rest may be waiting for it.
        stalls = [self._stall(work) for work in sorted(judged, key=lambda work: work.began)]
        return max((stall for stall in stalls if stall.share), key=lambda stall: stall.share, default=None)

    def _measure(self, threads: list[int], passed_s: float) -> tuple[dict[int, float], set[int]]:
        uses = {thread: use_of(thread) for thread in threads}
        burnt = {thread: use.cpu_s - self._cpu.get(thread, use.cpu_s) for thread, use in uses.items()}
        self._cpu = {thread: use.cpu_s for thread, use in uses.items()}
        return burnt, {each for each, use in uses.items() if not use.is_asleep or burnt[each] > BUSY_SHARE * passed_s}

    def _stall(self, work: Work) -> Stall:
        account = self._accounts[work]
        blocked, spinning = account.blocked_s / self._hung_s, account.burnt_s / self._hung_s / work.patience
        return Stall(
            doing=work.doing,
            token=work.token,
            how="blocked" if blocked >= spinning else "spinning",
            share=blocked + spinning,
        )
