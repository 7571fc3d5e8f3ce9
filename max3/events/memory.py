"""What members have told MAX: their words, and the facts in them."""

from datetime import datetime
from typing import Literal

from max3.events.registry import Payload, Record, event

Grain = Literal["minute", "day", "week", "month", "year"]


class Period(Record):
    """A time that was mentioned, as it was meant when it was said."""

    start: datetime
    end: datetime
    grain: Grain


@event("memory.statement.kept", personal=True)
class StatementKept(Payload):
    text: str
    at: datetime
    zone: str | None = None  # the speaker's
    about: Period | None = None
    confidence: float = 0.9
    source: str | None = None  # the file it came from, unless it was said

    def story(self) -> str:
        return f"kept: {self.text}"
