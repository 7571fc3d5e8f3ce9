"""What members have given MAX to read: transcripts, notes and triples of their own."""

from datetime import datetime
from typing import Literal

from max3.events.registry import Payload, event


@event("documents.passage.kept", personal=True)
class PassageKept(Payload):
    """A turn of a transcript, a piece of a note, or a triple put into words."""

    kind: Literal["transcript", "note", "triple"]
    text: str
    at: datetime
    source: str  # the name that answers cite
    key: str  # a hash of what the file said, by which it is known when it is read again
    place: str = ""  # where it stood; whatever stands there at the next reading replaces it
    heading: str = ""  # the headings above it, outermost first, one a line
    ref: str | None = None  # the transcript's own ID for it
    speaker: str | None = None
    session: str | None = None
    confidence: float = 0.9

    def story(self) -> str:
        return f"read in {self.source}: {self.text}"
