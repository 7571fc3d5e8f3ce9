"""What callers ask of reflection, and what it tells them."""

from datetime import date, datetime, timedelta

from pydantic import Field

from max3.actors.requests import Keyed, Request, Speaker
from max3.events.reflection import LessonKind, Line
from max3.events.registry import Record

LONGEST_REST = timedelta(days=366)
GAUGES = ("energy", "fatigue", "restlessness", "satisfaction")


class Reader(Request):
    user: Speaker


class Pause(Keyed):
    seconds: float | None = Field(default=None, gt=0, le=LONGEST_REST.total_seconds())


class Day(Request):
    day: date | None = None


class Gauge(Record):
    value: float | None  # from 0 to 1, or None if it is unknown
    word: str
    reason: str


class Rest(Record):
    resting: bool
    until: datetime | None = None


class State(Rest):
    text: str
    energy: Gauge
    fatigue: Gauge
    restlessness: Gauge
    satisfaction: Gauge


class Entry(Record):
    day: date
    text: str
    lines: tuple[Line, ...]
    written: bool  # all of it is in the log. If not, it is the day so far
    event_id: str | None = None  # of its writing


class Journal(Record):
    entries: list[Entry]  # the oldest first
    enabled: bool = True


class Dream(Record):
    claim: str
    reason: str
    confidence: float
    time: datetime
    seed: int
    event_id: str


class Dreams(Record):
    dreams: list[Dream]  # the oldest first
    detail: str = ""  # why there are none, or no new ones


class Lesson(Record):
    id: str
    kind: LessonKind
    time: datetime
    text: str
