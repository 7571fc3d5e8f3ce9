"""What callers ask of the observer, and what it tells them."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from max3.actors.exchange.tuning.docket import Proposal
from max3.actors.requests import Personal, Request, RequestId
from max3.events.registry import Record

Period = Literal["day", "week", "month"]


class Choose(Personal):
    id: str | None = Field(default=None, min_length=1, max_length=100)  # or its end, or none for the only one
    correlation_id: RequestId


class Trace(Personal):
    turn: RequestId


class Span(Request):
    by: Period = "day"


class Proposals(Record):
    autonomy: bool
    proposals: list[Proposal]  # the oldest first


class Point(Record):
    period: date  # its first day
    value: float
    samples: int


class Measure(Record):
    name: str
    title: str
    unit: Literal["share", "count"]
    definition: str
    value: float | None  # over the whole log. A share of nothing is None
    samples: int
    points: list[Point]  # the oldest first, without periods that have no samples


class Growth(Record):
    by: Period
    measures: list[Measure]
    note: str


class Step(Record):
    """One bar of a turn's waterfall. An event is a step that takes no time."""

    kind: Literal["call", "model", "event"]
    actor: str
    name: str
    start_ms: float
    ms: float = 0.0


class Waterfall(Record):
    id: str
    time: datetime
    total_ms: float
    has_calls: bool  # they are kept in memory for the latest turns alone
    steps: list[Step]
    spoken_ms: dict[str, int] = {}  # the stages of a spoken turn


class Node(Record):
    name: str
    about: str
    folds: list[str]  # event types, as is the next
    reacts_to: list[str]


class Topology(Record):
    actors: list[Node]
    events: list[str]
