"""Gaps in what MAX knows."""

from datetime import datetime

from max3.actors.curiosity.report import Gaps
from max3.actors.manager import Manager


class Curiosity(Manager):
    name = "curiosity"

    def gaps(self, member: str | None, now: datetime, count: int) -> Gaps:
        return Gaps()
