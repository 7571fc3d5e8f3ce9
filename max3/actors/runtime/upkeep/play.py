"""What every play of the playbook is.

To add one, subclass `Play`, and name it in `playbook.py` and its fault in `events/upkeep.py`.
"""

from collections.abc import Iterator
from typing import ClassVar

from max3.actors.manager import Runtime, Setup
from max3.actors.runtime.upkeep.trail import Trail
from max3.events.upkeep import Fault, Outcome, Repaired


class Play:
    fault: ClassVar[Fault]
    every_s: ClassVar[float]

    def __init__(self, setup: Setup, runtime: Runtime, trail: Trail) -> None:
        self.home, self.settings, self.runtime, self.trail = setup.home, setup.settings, runtime, trail

    def run(self) -> Iterator[Repaired]:
        """Look for the fault, repair it, and say how that went. While all is well it asks no actor but by a poll."""
        raise NotImplementedError

    def made(self, subject: str, diagnosis: str, repair: str, outcome: Outcome, remedy: str | None = None) -> Repaired:
        return Repaired(
            fault=self.fault, subject=subject, diagnosis=diagnosis, repair=repair, outcome=outcome, remedy=remedy
        )

    def is_due(self, subject: str) -> bool:
        return self.trail.is_due(self.fault, subject)

    def is_unresolved(self, subject: str) -> bool:
        return subject in self.trail.unresolved(self.fault)
