"""Read acknowledged events from any process, while the writer works or while it is down."""

import os
from collections.abc import Collection, Iterator
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from max3.config.errors import DamageError
from max3.config.home import Home
from max3.events.envelope import Event
from max3.events.registry import Payload, decode
from max3.storage.log.head import read_head
from max3.storage.log.keys import Keys
from max3.storage.log.segments import damage, first_of, list_segments, scan

Types = Collection[type[Payload]]


class Bookmark(NamedTuple):
    """Where the last read stopped, so that a follower reads only what is new."""

    path: Path
    inode: int  # compaction replaces the file, and with it every offset
    offset: int
    next_seq: int


def of_types(events: pa.Table, types: Types) -> pa.Table:
    return events.filter(pc.is_in(events["type"], pa.array([cls.type for cls in types], pa.string())))


class LogReader:
    """Sees every member's events, so it is for managers. People read through `view.LogView`."""

    def __init__(self, home: Home) -> None:
        self.folder = home.log
        self.keys = Keys(home.keys)
        self._bookmark: Bookmark | None = None

    def position(self) -> int:
        if head := read_head(self.folder):
            return head.position
        last = list_segments(self.folder)[-1:]
        return scan(last[0].read_bytes(), first_of(last[0])).next_seq - 1 if last else 0

    def tables(self, after: int = 0, until: int | None = None) -> Iterator[pa.Table]:
        """The stored rows in (after, until], a segment at a time."""
        until = self.position() if until is None else until
        if after >= until:
            return
        mark, head = self._bookmark, read_head(self.folder)
        if mark and head and first_of(mark.path) == head.segment <= after + 1:
            paths = [mark.path]
        else:
            paths = list_segments(self.folder)
        for path, following in zip(paths, [*paths[1:], None], strict=False):
            if after >= until or (following and first_of(following) <= after + 1):
                continue
            if first_of(path) > after + 1:
                raise damage(path, 0, f"event {first_of(path)} where {after + 1} should be")
            events = self._read(path, after, until, last=following is None)
            if events.num_rows:
                after += events.num_rows
                yield events

    def _read(self, path: Path, after: int, until: int, last: bool) -> pa.Table:
        mark = self._bookmark
        with path.open("rb") as file:
            inode, offset, first = os.fstat(file.fileno()).st_ino, 0, first_of(path)
            if mark and (mark.path, mark.inode, mark.next_seq) == (path, inode, after + 1):
                offset, first = file.seek(mark.offset), mark.next_seq
            found = scan(file.read(), first, with_header=not offset, until=until)
        if found.fault and not (found.unfinished and last):
            raise damage(path, offset + found.end, found.fault)
        self._bookmark = Bookmark(path, inode, offset + found.end, found.next_seq)
        found.batches = [frame for frame in found.batches if frame.first + frame.events > after + 1]
        skip = after + 1 - found.batches[0].first if found.batches else 0
        return found.table().slice(skip, until - after)

    def events(self, after: int = 0, until: int | None = None, types: Types | None = None) -> Iterator[Event]:
        for table in self.tables(after, until):
            yield from self.decode(table if types is None else of_types(table, types))

    def decode(self, table: pa.Table) -> list[Event]:
        if not table.num_rows:
            return []
        clear = self.keys.decrypt(table)
        if None in clear:
            raise DamageError(f"{self.keys.path} lacks the key of event {table['seq'][clear.index(None)]}")
        payloads = starmap(decode, zip(table["type"].to_pylist(), table["version"].to_pylist(), clear, strict=True))
        before = (table[name].to_pylist() for name in ("seq", "id", "correlation_id", "causation_id", "boot_id"))
        after = (table[name].to_pylist() for name in ("owner", "derived_from", "table"))
        micros = table["time"].cast(pa.int64()).to_pylist()
        return list(map(Event._make, zip(*before, micros, *after, payloads, strict=True)))

    def id_at(self, position: int) -> str | None:
        """The ULID that a cache's stamp must match."""
        if 0 < position <= self.position():
            for table in self.tables(position - 1, position):
                return str(table["id"][0].as_py())
        return None
