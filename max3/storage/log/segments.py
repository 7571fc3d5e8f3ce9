"""One file of the log: finding it, checking it, writing it whole."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from max3.config.errors import DamageError
from max3.storage import durable
from max3.storage.log import frames
from max3.storage.log.frames import Frame

# Large enough to scan at memory speed, small enough that one bad bit doesn't cost much.
COMPACT_BATCH_EVENTS = 1024
COMPACT_BATCH_BYTES = 256 << 10


def segment_path(folder: Path, first: int) -> Path:
    return folder / f"{first:012}.arrows"


def first_of(path: Path) -> int:
    return int(path.stem)


def list_segments(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]" * 12 + ".arrows"))


@dataclass
class Scan:
    """The verified batches of a segment, up to its end or its first fault."""

    data: bytes
    next_seq: int
    batches: list[Frame] = field(default_factory=list)
    end: int = 0  # where the verified bytes stop
    compacted: bool = False
    fault: str | None = None
    unfinished: bool = False  # the fault is only a last write that stopped early

    def table(self) -> pa.Table:
        return frames.decode(self.data, self.batches)


def scan(data: bytes, first: int, *, with_header: bool = True, until: int | None = None) -> Scan:
    """Check `data`, whose first event should be `first`, stopping after the batch that holds `until`."""
    found = Scan(data, first)
    if with_header:
        frame = frames.next_frame(data, 0)
        if frame is None or (frame.start, frame.first, frame.events) != (0, first, 0):
            found.fault = "a bad header"
            return found
        found.compacted, found.end = frames.is_compacted(data, frame), frame.end
    while found.end < len(data) and (until is None or found.next_seq <= until):
        frame = frames.next_frame(data, found.end)
        if frame is None or frame.start != found.end:
            found.unfinished = frame is None and frames.is_unfinished(data, found.end)
            found.fault = "an incomplete batch" if found.unfinished else "a batch with a bad checksum"
            break
        if frame.first != found.next_seq:
            found.fault = f"event {frame.first} where {found.next_seq} should be"
            break
        found.batches.append(frame)
        found.end, found.next_seq = frame.end, frame.first + frame.events
    return found


def whole_batches(data: bytes, first: int) -> Iterator[Frame]:
    """Every batch that verifies, passing over any damage."""
    offset = 0
    while frame := frames.next_frame(data, offset):
        offset = frame.end
        if not frame.events:
            frames.is_compacted(data, frame)  # refuses a newer format
        elif frame.first >= first:
            first = frame.first + frame.events
            yield frame


def salvage(path: Path) -> pa.Table:
    data = path.read_bytes()
    return frames.decode(data, list(whole_batches(data, first_of(path))))


def damage(path: Path, offset: int, fault: str) -> DamageError:
    return DamageError(f"segment {path.name} has {fault} at offset {offset}")


def missing(folder: Path, first: int, last: int) -> DamageError:
    name = segment_path(folder, first).name
    return DamageError(f"segment {name} is missing from offset 0, and with it events {first} to {last}")


def write_compacted(path: Path, table: pa.Table) -> None:
    """Replace a segment with these events, in large batches."""
    rows = max(1, min(COMPACT_BATCH_EVENTS, table.num_rows * COMPACT_BATCH_BYTES // max(table.nbytes, 1)))
    batches = table.combine_chunks().to_batches(rows)
    encoded = [frames.encode(batch, batch["seq"][0].as_py()) for batch in batches if batch.num_rows]
    durable.replace(path, b"".join([frames.header(first_of(path), compacted=True), *encoded]))


def compact(path: Path) -> None:
    found = scan(path.read_bytes(), first_of(path))
    if found.fault:
        raise damage(path, found.end, found.fault)
    write_compacted(path, found.table())
