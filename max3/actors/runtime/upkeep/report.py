"""What callers are told of repairs."""

from datetime import datetime

from max3.events.registry import Record
from max3.events.upkeep import Fault, Outcome


class Repair(Record):
    """An audit event, with when it was logged."""

    id: str
    time: datetime
    fault: Fault
    subject: str
    diagnosis: str
    repair: str
    outcome: Outcome
    remedy: str | None = None
