"""Check the whole log without changing it. Every start does this, and so does `max3 log verify`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from max3.config.home import Home
from max3.events.registry import payload_class
from max3.storage.log.head import read_head
from max3.storage.log.ledger import Ledger
from max3.storage.log.segments import damage, first_of, list_segments, missing, scan


@dataclass
class Audit:
    keys: Ledger
    events: int = 0
    segments: list[Path] = field(default_factory=list)
    uncompacted: list[Path] = field(default_factory=list)
    end: int = 0  # where the last segment's whole batches stop
    unfinished: bytes = b""  # and what follows them
    acknowledged: int = 0

    @property
    def lost(self) -> bool:
        return self.acknowledged > self.events

    def tail_report(self) -> str | None:
        """What is wrong with the end of the log, if anything. None of it stops a start."""
        if not self.unfinished and not self.lost:
            return None
        where = f"Segment {self.segments[-1].name} stops at offset {self.end}"
        batch = f" with an incomplete batch of {len(self.unfinished)} bytes" if self.unfinished else ""
        if self.lost:
            return f"{where}{batch}; events {self.events + 1} to {self.acknowledged} were cut off and are lost."
        return f"{where}{batch}, which was never acknowledged."


def refuse_newer(events: pa.Table) -> None:
    newest = events.select(["type", "version"]).group_by("type").aggregate([("version", "max")])
    for row in newest.to_pylist():
        payload_class(row["type"], row["version_max"])


def audit(home: Home, visit: Callable[[pa.Table], object] = lambda events: None, *, mending: bool = False) -> Audit:
    """Raises at the first damage, or at anything from a newer version. `visit` sees each segment's events."""
    head = read_head(home.log)  # before the segments, so that a writer at work is never ahead of them
    found = Audit(Ledger(home), segments=list_segments(home.log), acknowledged=head.position if head else 0)
    for path in found.segments:
        if first_of(path) > found.events + 1:
            raise missing(home.log, found.events + 1, first_of(path) - 1)
        if first_of(path) <= found.events:
            raise damage(path, 0, f"event {first_of(path)} where {found.events + 1} should be")
        segment = scan(path.read_bytes(), first_of(path))
        if segment.fault and not (segment.unfinished and path == found.segments[-1]):
            raise damage(path, segment.end, segment.fault)
        events = segment.table()
        refuse_newer(events)
        visit(found.keys.add(events))
        found.events, found.end, found.unfinished = segment.next_seq - 1, segment.end, segment.data[segment.end :]
        if not segment.compacted and path != found.segments[-1]:
            found.uncompacted.append(path)
    if head and found.lost and (not found.segments or first_of(found.segments[-1]) < head.segment):
        raise missing(home.log, head.segment, head.position)
    found.keys.close(found.segments, mending)
    return found
