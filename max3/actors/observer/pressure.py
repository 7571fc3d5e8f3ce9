"""Whether the machine has been short of something for long. MAX's own low-priority work never counts."""

from collections import defaultdict, deque
from contextlib import suppress
from typing import NamedTuple

import psutil

from max3.actors.machine.meter import processes
from max3.actors.machine.priority import LOWEST_NICENESS
from max3.config.home import Home

SUSTAINED_S = 15 * 60
STEADY = 0.9  # of the readings in that time: a brief dip is no relief, and spikes don't add up
LONGEST_GAP_S = 120  # nothing is known of a longer one, so the count starts again
BUSY = 0.9  # of all processors
SPARE_MEMORY, SPARE_DISK = 0.1, 0.05  # shares
AMPLE_DISK = 10 << 30  # bytes, however large the disk
FAR_BEHIND = 1000  # events; a manager that keeps up is at most a batch behind


class Reading(NamedTuple):
    busy: float  # the share of the processors' time at normal priority
    cores: int
    memory: int  # in bytes, as are the next three
    spare_memory: int  # with what MAX's background jobs would give back
    disk: int
    spare_disk: int
    is_learning: bool = False

    def wants(self, lag: int) -> dict[str, bool]:
        return {
            "processor": self.busy > BUSY,
            "memory": self.spare_memory < SPARE_MEMORY * self.memory,
            "disk": self.spare_disk < min(SPARE_DISK * self.disk, AMPLE_DISK),
            "lag": lag > FAR_BEHIND,
        }

    def size(self, resource: str) -> int:
        """In cores or gigabytes. Advice is given once for each, so again only on other hardware."""
        return {"memory": round(self.memory / 2**30), "disk": round(self.disk / 2**30)}.get(resource, self.cores)


class Machine:
    def __init__(self, home: Home) -> None:
        self._home, self._times = home, psutil.cpu_times()
        self._used: dict[int, float] = {}

    def read(self) -> Reading:
        before, self._times = self._times._asdict(), psutil.cpu_times()
        spent = {kind: max(0.0, now - before[kind]) for kind, now in self._times._asdict().items()}
        total = sum(seconds for kind, seconds in spent.items() if not kind.startswith("guest")) or 1.0
        system_s, held, is_learning = self._background()
        # The kernel counts a low-priority process's own time as "nice", but its system calls as anyone's.
        busy_s = total - sum(spent.get(kind, 0.0) for kind in ("idle", "iowait", "nice")) - system_s
        memory, disk = psutil.virtual_memory(), psutil.disk_usage(str(self._home.root))
        cores = psutil.cpu_count() or 1
        busy = busy_s / total if any(spent.values()) else 0.0
        return Reading(busy, cores, memory.total, memory.available + held, disk.total, disk.free, is_learning)

    def _background(self) -> tuple[float, int, bool]:
        """Of MAX's jobs: their system time since the last reading, their memory, and whether one is the learner's."""
        before, self._used, held, own = self._used, {}, 0, psutil.Process().nice()
        is_learning = False
        for process in processes(self._home):
            with suppress(psutil.Error):
                if (niceness := process.nice()) > own:
                    self._used[process.pid] = process.cpu_times().system
                    is_learning |= niceness >= LOWEST_NICENESS  # only learning that nobody waits for goes so low
                    held += process.memory_info().rss
        return sum(now - before.get(pid, 0) for pid, now in self._used.items()), held, is_learning


class Pressure:
    def __init__(self) -> None:
        self._readings: dict[str, deque[tuple[float, bool]]] = defaultdict(deque)

    def sustained(self, now: float, wants: dict[str, bool]) -> list[str]:
        """Notes a reading, and gives what has now been short for 15 minutes."""
        found = []
        for resource, is_short in wants.items():
            readings = self._readings[resource]
            if readings and now - readings[-1][0] > LONGEST_GAP_S:
                readings.clear()
            readings.append((now, is_short))
            while readings and (not readings[0][1] or (len(readings) > 1 and now - readings[1][0] >= SUSTAINED_S)):
                readings.popleft()
            is_long = is_short and now - readings[0][0] >= SUSTAINED_S
            if is_long and sum(short for _, short in readings) >= STEADY * len(readings):
                found.append(resource)
        return found
