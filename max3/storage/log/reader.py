"""Read acknowledged events from any process, while the writer works or while it is down."""

from collections.abc import Collection, Iterator
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from max3.config.errors import DamageError
from max3.config.home import Home
from max3.events.envelope import Event
from max3.events.registry import Payload, decoder
from max3.storage.log.head import read_head
from max3.storage.log.keys import Keys
from max3.storage.log.segments import Scan, damage, first_of, list_segments, missing, scan
from max3.storage.log.tombstones import joined, named_on_disk

Types = Collection[type[Payload]]
DECODE_ROWS = 512  # few enough that a replay's events are freed before the garbage collector promotes them
FEW_ROWS = 16  # trying this many keys is quicker than surveying them


class Bookmark(NamedTuple):
    """Where the last read stopped, so that a follower reads only what is new."""

    path: Path
    offset: int
    next_seq: int


def of_types(events: pa.Table, types: Types) -> pa.Table:
    return events.filter(pc.is_in(events["type"], pa.array([cls.type for cls in types], pa.string())))


class LogReader:
    """Sees every member's events, so it is for managers. People read through `view.LogView`.

    An erased event is left out, as if it had never been. Only `stored` and `id_at` still see its envelope.
    """

    def __init__(self, home: Home) -> None:
        self.folder = home.log
        self.keys = Keys(home.keys)
        self._bookmark: Bookmark | None = None
        self._origin, self._named = home.origin, joined([])

    def position(self) -> int:
        if head := read_head(self.folder):
            return head.position
        last = list_segments(self.folder)[-1:]
        if not last:
            return 0
        found = scan(last[0].read_bytes(), first_of(last[0]))
        if found.fault and not found.unfinished:
            raise damage(last[0], found.end, found.fault)
        return found.next_seq - 1

    def tables(self, after: int = 0, until: int | None = None) -> Iterator[pa.Table]:
        """The stored rows that are not erased."""
        return map(self.unerased, self.stored(after, until))

    def unerased(self, events: pa.Table) -> pa.Table:
        if events["key_slot"].null_count == events.num_rows:
            return events
        erased, odd = self.keys.survey(events)
        if odd.any():  # a slot that is being destroyed just now, or has gone bad since, can't speak for itself
            if not pc.all(pc.is_in(events["id"].filter(pa.array(odd)), self._named)).as_py():
                self._named = named_on_disk(self._origin.log)
            erased |= pc.is_in(events["id"], self._named).to_numpy()
        return events.filter(pa.array(~erased)) if erased.any() else events

    def stored(self, after: int = 0, until: int | None = None) -> Iterator[pa.Table]:
        """The acknowledged rows in (after, until], a segment at a time. It raises rather than leave one out."""
        mark, head = self._bookmark, read_head(self.folder)
        position = head.position if head else self.position()
        after, until = max(after, 0), position if until is None else min(until, position)
        if after >= until:
            return
        if mark and head and first_of(mark.path) == head.segment <= after + 1:
            paths = [mark.path]
        else:
            paths = list_segments(self.folder)
        for path, following in zip(paths, [*paths[1:], None], strict=False):
            if following and first_of(following) <= after + 1:
                continue
            if first_of(path) > after + 1:
                raise missing(self.folder, after + 1, first_of(path) - 1)
            found = self._scan(path, after, until)
            if found.next_seq > after + 1:
                found.batches = [frame for frame in found.batches if frame.first + frame.events > after + 1]
                events = found.table().slice(after + 1 - found.batches[0].first, until - after)
                after += events.num_rows
                yield events
            if after >= until:
                return
            if not following:
                raise damage(path, found.end, f"its end before event {found.next_seq}")
        raise missing(self.folder, after + 1, position)

    def _scan(self, path: Path, after: int, until: int) -> Scan:
        mark = self._bookmark
        with path.open("rb") as file:
            if mark and (mark.path, mark.next_seq) == (path, after + 1):
                file.seek(mark.offset)
                found = scan(file.read(), mark.next_seq, with_header=False, until=until)
                if found.next_seq > until:  # if not, compaction may have moved every offset
                    self._bookmark = Bookmark(path, mark.offset + found.end, found.next_seq)
                    return found
                file.seek(0)
            found = scan(file.read(), first_of(path), until=until)
        if found.fault:
            raise damage(path, found.end, found.fault)
        self._bookmark = Bookmark(path, found.end, found.next_seq)
        return found

    def events(self, after: int = 0, until: int | None = None, types: Types | None = None) -> Iterator[Event]:
        for table in self.stored(after, until):
            wanted = table if types is None else of_types(table, types)
            if wanted.num_rows > FEW_ROWS:
                wanted = self.unerased(wanted)
            for start in range(0, wanted.num_rows, DECODE_ROWS):
                yield from self.decode(wanted.slice(start, DECODE_ROWS))

    def decode(self, table: pa.Table) -> list[Event]:
        if not table.num_rows:
            return []
        clear = self.keys.decrypt(table)
        if None in clear:
            if (left := self.unerased(table)).num_rows < table.num_rows:
                return self.decode(left)
            raise DamageError(f"{self.keys.path} lacks the key of event {table['seq'][clear.index(None)]}")
        kinds = list(zip(table["type"].to_pylist(), table["version"].to_pylist(), strict=True))
        decoders = {kind: decoder(*kind) for kind in set(kinds)}
        payloads = [decoders[kind](data) for kind, data in zip(kinds, clear, strict=True) if data is not None]
        before = (table[name].to_pylist() for name in ("seq", "id", "correlation_id", "causation_id", "boot_id"))
        after = (table[name].to_pylist() for name in ("owner", "derived_from", "table"))
        micros = table["time"].cast(pa.int64()).to_pylist()
        return list(map(tuple.__new__, repeat(Event), zip(*before, micros, *after, payloads, strict=True)))

    def id_at(self, position: int) -> str | None:
        """The ULID that a cache's stamp must match."""
        for table in self.stored(position - 1, position):
            return str(table["id"][0].as_py())
        return None
