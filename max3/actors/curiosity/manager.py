"""Gaps in what MAX knows."""

from datetime import datetime

from max3.actors.curiosity.report import Gaps
from max3.actors.manager import Manager


class Curiosity(Manager):
    name = "curiosity"

    def gaps(self, member: str | None, now: datetime, count: int) -> Gaps:
        """Not for `Orchestrator.gaps` to call: it must call `self._dialogue.gaps(member, roster.names, now, count)`,
        which also leaves out whatever memory or knowledge can answer by now. This method is about to go."""
        return Gaps()
