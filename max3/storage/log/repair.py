"""Set damage aside, keep every event that still reads, and say exactly what was lost."""

import os
import shutil
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.envelope import Draft, new_id, new_ids
from max3.events.system import DamageRepaired, EventLost
from max3.storage import durable
from max3.storage.log import frames
from max3.storage.log.audit import audit, refuse_newer
from max3.storage.log.batches import to_batch
from max3.storage.log.head import read_head
from max3.storage.log.keys import Keys
from max3.storage.log.rejoin import rejoinings
from max3.storage.log.segments import first_of, list_segments, scan, segment_path, whole_batches, write_compacted
from max3.storage.log.tombstones import named_on_disk
from max3.storage.log.writer import LogWriter, lock_log


@dataclass
class Loss:
    first: int
    last: int
    segment: str
    cause: str
    after: str | None  # the times of the surviving events on either side, within the segment
    before: str | None

    def describe(self) -> str:
        which = f"events {self.first} to {self.last}" if self.last > self.first else f"event {self.first}"
        when = " and ".join(f"{word} {time}" for word, time in (("after", self.after), ("before", self.before)) if time)
        return f"Lost {which} of segment {self.segment} ({self.cause}){f', written {when}' if when else ''}."


@dataclass
class Repair:
    lost: list[Loss] = field(default_factory=list)
    rewritten: list[str] = field(default_factory=list)
    set_aside: str | None = None
    erased_again: int = 0  # events whose keys were destroyed, and whose tombstones were lost
    shares_withdrawn: bool = False


def _last_written(data: bytes, first: int, whole: list[frames.Frame], acknowledged: int | None) -> int:
    """Where the newest segment should end. The head can lag or be gone, so the seals of bad batches count too."""
    last, end = (whole[-1].first + whole[-1].events - 1, whole[-1].end) if whole else (first - 1, scan(data, first).end)
    if not frames.is_unfinished(data, end):
        claimed = [frame.first + frame.events - 1 for _, frame in frames.claims(data, end) if frame.end <= len(data)]
        # With neither head nor seal, all that is known is that a batch holds at least one event.
        last = max([last, *claimed]) if claimed or acknowledged is not None or not end else last + 1
    return max(last, acknowledged or 0)


def _salvage(home: Home, path: Path, last: int | None, acknowledged: int | None) -> tuple[pa.Table, list[Loss]] | None:
    """The segment's events up to `last`, with a marker in place of each lost one. None if it needs no repair."""
    first, keys = first_of(path), Keys(home.keys)
    data = path.read_bytes() if path.exists() else b""
    whole = list(whole_batches(data, first))
    events = frames.decode(data, whole)
    refuse_newer(events)
    found = scan(data, first)
    if last is None:
        last = _last_written(data, first, whole, acknowledged)
    events = events.filter(pc.less_equal(events["seq"], last))
    if keyless := set(keys.missing(events)):  # an erased event has no need of its key
        keyless -= set(events["seq"].filter(pc.is_in(events["id"], named_on_disk(home.log))).to_pylist())
    if not found.fault and not keyless and found.next_seq == last + 1:
        return None
    events = events.filter(pc.invert(pc.is_in(events["seq"], pa.array(keyless, pa.int64()))))
    times = dict(zip(events["seq"].to_pylist(), events["time"].cast(pa.string()).to_pylist(), strict=True))
    losses, parts = [], [events]
    for (kept, no_key), run in groupby(range(first, last + 1), lambda seq: (seq in times, seq in keyless)):
        if not kept:
            start, count = next(run), 1 + sum(1 for _ in run)
            cause = "key missing" if no_key else "bytes damaged or missing"
            losses.append(Loss(start, start + count - 1, path.name, cause, *map(times.get, (start - 1, start + count))))
            marker = Draft(EventLost(was_encrypted=no_key), new_id())
            markers = to_batch([marker] * count, new_ids(count), start, new_id(), keys)
            parts.append(pa.Table.from_batches([markers]))
    return pa.concat_tables(parts).sort_by("seq"), losses


def repair(home: Home) -> Repair:
    if home.read_only:
        raise MaxError("This home is a read-only replay. Make it again from its parent.")
    if not home.log.exists():
        return Repair()
    lock, result = lock_log(home), Repair()
    try:
        head = read_head(home.log)
        paths = list_segments(home.log)
        if paths or (head and head.position):
            newest = head.segment if head and head.position >= head.segment else 1
            paths = sorted({segment_path(home.log, 1), segment_path(home.log, newest), *paths})
        ends = [first_of(path) - 1 for path in paths[1:]]
        # Everything is read before anything is written, so a newer log is refused untouched.
        salvaged = {
            path: found
            for path, last in zip(paths, [*ends, None], strict=False)
            if (found := _salvage(home, path, last, head.position if head else None))
        }
        if not salvaged and not audit(home, mending=True).keys.unexplained.num_rows:
            return result
        shutil.rmtree(home.cache, ignore_errors=True)  # it may hold what the log no longer does
        aside = home.set_aside / new_id()
        for path, (events, losses) in salvaged.items():
            if path.exists():
                durable.replace(aside / path.name, path.read_bytes())
                result.set_aside = str(aside)
            write_compacted(path, events)
            result.lost += losses
            result.rewritten.append(path.name)
        result.erased_again = audit(home, mending=True).keys.unexplained.num_rows
    finally:
        os.close(lock)
    writer = LogWriter(home, new_id(), mending=True)
    try:
        result.shares_withdrawn = bool(writer.withdrawn)
        repaired = DamageRepaired(lost=tuple((loss.first, loss.last) for loss in result.lost))
        writer.append([*rejoinings(home), Draft(repaired, new_id())])
    finally:
        writer.close()
    return result
