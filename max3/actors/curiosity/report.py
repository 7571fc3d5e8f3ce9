"""What curiosity tells its callers."""

from datetime import datetime
from typing import Literal

from max3.events.registry import Record

GapKind = Literal[
    "unanswered",
    "unknown_word",
    "unknown_entity",
    "conflict",
    "stale",
    "thin_topic",
    "misprediction",
    "low_margin",
    "analogy",
    "transfer",
]


class Gap(Record):
    kind: GapKind
    subject: str
    priority: float  # the weighted sum of the four parts, times `warmth`
    question: str  # as MAX would put it to a person
    private: bool  # it comes from the reader's own turn
    ignorance: float  # how little is known
    staleness: float
    conflict: float  # the share of what is known that sources dispute
    demand: float  # how often the reader asks
    warmth: float  # 1 when it has just come up, and less as it cools
    since: datetime  # when it last came up


class Conjectures(Record):
    open: int = 0
    proved: int = 0
    refuted: int = 0
    hit_rate: float | None = None  # of those that were settled


class Gaps(Record):
    gaps: list[Gap] = []  # the most pressing first, and conjectures last
    conjectures: Conjectures = Conjectures()
