"""The audit trail, read from the log. It is all that the playbook remembers, so its back-off outlasts a restart."""

import threading
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from max3.actors.runtime.upkeep.report import Repair
from max3.config.home import Home
from max3.events.envelope import new_id
from max3.events.upkeep import Fault, Repaired
from max3.storage.log.reader import LogReader

FIRST_WAIT, LONGEST_WAIT, GROWTH = timedelta(minutes=1), timedelta(hours=6), 4  # after a repair has failed
# A fault that comes back as fast as it is repaired gets this many events in that time, and then waits.
MOST_LATELY, LATELY = 10, timedelta(hours=1)


class Trail:
    def __init__(self, home: Home) -> None:
        self._home, self._log, self._reading = home, LogReader(home), threading.Lock()
        self._logged: list[Repair] = []
        self._position, self._id_there = 0, self._log.id_at(0)
        self.unlogged: list[Repair] = []  # the log could not take them yet, as on a full disk

    def now(self) -> datetime:
        return datetime.now(UTC)

    def read(self) -> list[Repair]:
        """The oldest first. Only what is new is read."""
        with self._reading:
            if (end := self._log.position()) != self._position:
                if LogReader(self._home).id_at(self._position) != self._id_there:  # a backup was restored
                    self._log, self._logged, self._position = LogReader(self._home), [], 0
                events = self._log.events(self._position, end, [Repaired])
                found = [Repair(id=event.id, time=event.time, **event.payload.model_dump()) for event in events]
                self._logged, self._position = self._logged + found, end
                self._id_there = LogReader(self._home).id_at(end)
            return self._logged

    def note(self, made: Repaired) -> None:
        self.unlogged = [*self.unlogged, Repair(id=new_id(), time=self.now(), **made.model_dump())]

    def of(self, fault: Fault, subject: str | None = None) -> list[Repair]:
        entries = [*self._logged, *self.unlogged]
        return [entry for entry in entries if entry.fault == fault and subject in (None, entry.subject)]

    def unresolved(self, fault: Fault) -> dict[str, Repair]:
        """The latest entry of each subject that still has this fault."""
        latest = {entry.subject: entry for entry in self.of(fault)}
        return {subject: entry for subject, entry in latest.items() if entry.outcome != "repaired"}

    def is_due(self, fault: Fault, subject: str) -> bool:
        """Whether a repair may be tried now. A clock that was set back counts as time passed."""
        entries, now = self.of(fault, subject), self.now()
        if sum(abs(now - entry.time) < LATELY for entry in entries) >= MOST_LATELY:
            return False
        failures = len(list(takewhile(lambda entry: entry.outcome == "failed", reversed(entries[-MOST_LATELY:]))))
        return not failures or abs(now - entries[-1].time) >= min(FIRST_WAIT * GROWTH ** (failures - 1), LONGEST_WAIT)
