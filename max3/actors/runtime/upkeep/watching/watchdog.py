"""The resident's watch over its actors. It kills one that has hung, and Ray restarts it as it would a dead one."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from max3.actors.runtime.upkeep.watching import pulse
from max3.actors.runtime.upkeep.watching.pulse import Pulse, Stall, is_stopped
from max3.actors.runtime.upkeep.watching.strain import BUSY_SHARE
from max3.actors.runtime.upkeep.watching.trial import FOLDING, is_at_an_event
from max3.actors.runtime.upkeep.watching.work import IDLE
from max3.events.upkeep import Fault, Outcome, Repaired

# In units of `watchdog.hung_s`.
STOPPED = 0.5  # there is no doubt about a stopped process, but whoever stopped it may mean to go on at once
ABSENT = 2  # Ray restarts an actor in a second or two, so after this long it is Ray that has hung
UNREADY = 30  # a repair is then recorded as failed
LOOK_ROUND = 0.25  # between looks for other stopped processes, each of which reads all of /proc


@dataclass
class Watch:
    last: Pulse
    silent_s: float = 0.0
    absent_s: float = 0.0
    stopped_s: float = 0.0
    cpu_s: float | None = None
    is_lost: bool = False


@dataclass
class Case:
    fault: Fault
    diagnosis: str
    repair: str
    life: int  # the one that ended
    open_s: float = 0.0


class Watchdog:
    """It counts only the time that it has itself watched, so a machine that slept has no hung actors on waking."""

    def __init__(self, pulses: Path, hung_s: float, audit: Callable[[Repaired], None]) -> None:
        self._pulses, self._hung_s, self._audit = pulses, hung_s, audit
        self._watches: dict[str, Watch] = {}
        self._cases: dict[str, list[Case]] = {}
        self._stopped: set[psutil.Process] = set()
        self._unlooked_s = 0.0

    def is_anyone_absent(self) -> bool:
        return any(watch.is_lost for watch in list(self._watches.values()))

    def has_given_up(self) -> bool:
        return any(watch.absent_s > ABSENT * self._hung_s for watch in list(self._watches.values()))

    def check(self, names: Iterable[str], passed_s: float) -> None:
        for name in names:
            if found := pulse.read(self._pulses, name):
                self._check(name, found, passed_s)
                self._close_cases(name, found, passed_s)

    def _check(self, name: str, found: Pulse, passed_s: float) -> None:
        watch = self._watches.setdefault(name, Watch(found))
        if found.life != watch.last.life:
            self._died(name, watch)
            watch = self._watches[name] = Watch(found)
        has_beaten, watch.last = found.beat != watch.last.beat, found
        if has_beaten:
            watch.silent_s, watch.stopped_s, watch.cpu_s = 0.0, 0.0, None
            if not found.stall or found.stall.share < 1:
                return
        if not (process := found.process()):
            self._died(name, watch)
            watch.absent_s += passed_s
        elif not watch.is_lost and (stall := self._hang(name, watch, process, passed_s)):
            self._kill(name, watch, process, stall)

    def _hang(self, name: str, watch: Watch, process: psutil.Process, passed_s: float) -> Stall | None:
        if (stall := watch.last.stall) and stall.share >= 1:
            return stall
        if is_stopped(process):
            watch.stopped_s += passed_s
            is_hung = watch.stopped_s >= STOPPED * self._hung_s
            return Stall(doing="", token="", how="stopped", share=1) if is_hung else None
        # No beat: some call holds the interpreter, or else the machine is too busy to run it.
        with suppress(psutil.Error):
            before, watch.cpu_s = watch.cpu_s, sum(process.cpu_times()[:2])
            burnt = 0.0 if before is None else watch.cpu_s - before
            is_spinning = burnt > BUSY_SHARE * passed_s
            if is_spinning:
                is_loading = not watch.last.is_ready and not is_at_an_event(self._pulses, name)
                watch.silent_s += min(burnt, passed_s) / (IDLE if is_loading else 1)
            elif not _wants_to_run(process):
                watch.silent_s += passed_s
            if watch.silent_s >= self._hung_s:
                return Stall(doing="", token=FOLDING, how="spinning" if is_spinning else "blocked", share=1)
        return None

    def _kill(self, name: str, watch: Watch, process: psutil.Process, stall: Stall) -> None:
        with pulse.slate(self._pulses / name) as slate:  # the next process reads why, and so whom to blame
            pulse.write(slate, watch.last.model_copy(update={"stall": stall}))
        with suppress(psutil.Error):
            process.kill()
        if stall.how == "stopped":
            diagnosis = f"Its process {process.pid} had been stopped by a signal."
        elif stall.doing:
            diagnosis = f"Its `{stall.doing}` was {stall.how}, and had got nowhere for {self._hung_s:g} s or more."
        else:
            diagnosis = f"Its process {process.pid} was {stall.how}, and gave no heartbeat for {self._hung_s:g} s."
        self._open(name, watch, Case("hung_actor", diagnosis, "Killed it, for Ray to restart.", watch.last.life))

    def _died(self, name: str, watch: Watch) -> None:
        diagnosis = f"Its process {watch.last.pid} had ended."
        self._open(name, watch, Case("dead_actor", diagnosis, "Had Ray restart it.", watch.last.life))

    def _open(self, name: str, watch: Watch, case: Case) -> None:
        if not watch.is_lost:
            watch.is_lost = True
            cases = self._cases.setdefault(name, [])
            if all(other.fault != case.fault for other in cases):  # deaths in a row are one fault
                cases.append(case)

    def _close_cases(self, name: str, found: Pulse, passed_s: float) -> None:
        for case in list(self._cases.get(name, ())):
            case.open_s += passed_s
            is_back = found.life > case.life and found.is_ready
            if is_back or case.open_s > UNREADY * self._hung_s:
                self._cases[name].remove(case)
                outcome: Outcome = "repaired" if is_back else "failed"
                remedy = None if is_back else "`max3 status` says why it has not caught up."
                fields = {"diagnosis": case.diagnosis, "repair": case.repair, "remedy": remedy}
                self._audit(Repaired(fault=case.fault, subject=name, outcome=outcome, **fields))

    def look_round(self, resident: psutil.Process, passed_s: float) -> None:
        """Ray's daemons, the template and jobs can't be restarted singly, so a stopped one is told to go on."""
        self._unlooked_s += passed_s
        if self._unlooked_s < LOOK_ROUND * self._hung_s:
            return
        actors, self._unlooked_s = {watch.last.pid for watch in self._watches.values()}, 0.0
        stopped = {each for each in resident.children(recursive=True) if each.pid not in actors and is_stopped(each)}
        for process in stopped & self._stopped:
            with suppress(psutil.Error):
                process.resume()
                diagnosis = f"Its process {process.pid} had been stopped by a signal."
                fields = {"subject": process.name(), "diagnosis": diagnosis, "repair": "Told it to go on."}
                self._audit(Repaired(fault="hung_actor", outcome="repaired", **fields))
        self._stopped = stopped - self._stopped


def _wants_to_run(process: psutil.Process) -> bool:
    """Whether any thread is waiting for a core or for the disk."""
    for thread in process.threads():
        with suppress(psutil.Error):
            if psutil.Process(thread.id).status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                return True
    return False
