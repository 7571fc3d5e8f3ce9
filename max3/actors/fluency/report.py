"""What `max3 review` asks and is told."""

from datetime import datetime
from typing import Literal

from max3.actors.requests import Member, Request, RequestId
from max3.events.fluency import Objection
from max3.events.registry import Record


class Decide(Request):
    user: Member
    id: str
    decision: Literal["accept", "reject"]
    correlation_id: RequestId
    zone: str | None = None


class Pending(Record):
    id: str
    text: str  # what the model made of…
    statement: str  # …these words
    objection: Objection
    model: str
    time: datetime
