"""What members have told MAX."""

from datetime import datetime

from max3.events.registry import Payload, event


@event("memory.statement.kept", personal=True)
class StatementKept(Payload):
    text: str
    at: datetime
    zone: str | None = None  # the speaker's
    source: str | None = None  # the file it came from, unless it was said
    confidence: float = 0.9

    def story(self) -> str:
        return f"kept: {self.text}"
