"""World knowledge. Its rows travel as Arrow tables beside a small payload."""

from datetime import datetime
from typing import Literal

from max3.events.registry import Payload, Record, event

Part = Literal["entities", "names", "facts"]


class Origin(Record):
    """A source to read, and the name that answers will cite."""

    format: str
    source: str
    path: str | None = None  # None for data from an installed package


@event("knowledge.ingest.started")
class IngestStarted(Payload):
    """The intent. One that has no `IngestFinished` is resumed at the next start."""

    origin: Origin

    def story(self) -> str:
        return f"started to ingest {self.origin.source}"


@event("knowledge.rows.added")
class RowsAdded(Payload):
    part: Part
    rows: int
    source: str
    curated: bool
    retrieved_at: datetime

    def story(self) -> str:
        return f"added {self.part} from {self.source}: {self.rows:,}"


@event("knowledge.ingest.finished")
class IngestFinished(Payload):
    """Its causation ID is that of the `IngestStarted`."""

    source: str
    failure: str | None = None  # why an interrupted ingest could not be resumed

    def story(self) -> str:
        return f"gave up on {self.source}: {self.failure}" if self.failure else f"finished ingesting {self.source}"
