"""How much a gap is worth closing. Every part is in [0, 1], and every age comes from events' times."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

HALF_KNOWN = 3  # facts: with this many, a topic is half known
HALF_STALE_DAYS = 365
HALF_DEMAND = 2  # fresh askings
COOLING_DAYS = 14  # the half-life of a gap's warmth, and of an asking
COLDEST = 0.2  # an old gap sinks below new ones, but is still a gap


class Parts(NamedTuple):
    ignorance: float
    staleness: float
    conflict: float
    demand: float

    @property
    def priority(self) -> float:
        return 0.3 * self.ignorance + 0.25 * self.staleness + 0.25 * self.conflict + 0.2 * self.demand


class Known(NamedTuple):
    """What is held on a topic."""

    facts: int = 0
    disputed: int = 0
    retrieved: datetime | None = None  # the latest of them. What was never known is not stale
    # Of the very thing in question, which counts as much as all the rest of its topic.
    doubt: float | None = None  # how little is known
    is_disputed: bool = False


def weigh(known: Known, asked: Iterable[datetime], now: datetime) -> Parts:
    ignorance = HALF_KNOWN / (HALF_KNOWN + known.facts)
    conflict = known.disputed / max(1, known.facts)
    return Parts(
        ignorance if known.doubt is None else (ignorance + known.doubt) / 2,
        1 - _halved(known.retrieved, now, HALF_STALE_DAYS) if known.retrieved else 0.0,
        (conflict + 1) / 2 if known.is_disputed else conflict,
        1 - 0.5 ** (sum(_halved(at, now, COOLING_DAYS) for at in asked) / HALF_DEMAND),
    )


def warmth(since: datetime, now: datetime) -> float:
    return COLDEST + (1 - COLDEST) * _halved(since, now, COOLING_DAYS)


def _halved(then: datetime, now: datetime, half_life_days: float) -> float:
    return float(0.5 ** (max(0.0, (now - then).total_seconds()) / 86_400 / half_life_days))
