"""The log as one member may see it: world events, the household's and their own. A guest sees only the first."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

import pyarrow as pa
import pyarrow.compute as pc

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.envelope import Event
from max3.events.household import HOUSEHOLD, MemberJoined, member_name
from max3.events.registry import REGISTRY, Payload
from max3.events.system import CursorMoved
from max3.storage.log import frames
from max3.storage.log.reader import LogReader, of_types
from max3.storage.log.segments import first_of, list_segments

HIDDEN_COLUMNS = ["once", "key_slot", "payload"]


class LogView:
    def __init__(
        self, home: Home, user: str, types: Sequence[str] = (), correlation_id: str | None = None, *, world: bool = True
    ) -> None:
        """`types` are names, prefixes ("knowledge") or globs ("*.heard"); without any, all are shown."""
        self._reader, self._name, self._correlation_id = LogReader(home), member_name(user), correlation_id
        self._types: set[type[Payload]] = set()
        for pattern in types:
            globs = pattern.lower(), pattern.lower() + ".*"
            matched = {cls for name, cls in REGISTRY.items() if any(fnmatchcase(name, glob) for glob in globs)}
            if not matched:
                raise MaxError(f"No event type matches {pattern!r}. The types are {', '.join(sorted(REGISTRY))}.")
            self._types |= matched
        self._members = LogReader(home)
        self._owners: list[str | None] = [None] if world else []
        self._members_read = self.position = 0

    def _visible(self, after: int, until: int) -> Iterator[pa.Table]:
        for event in self._members.events(self._members_read, until, [MemberJoined]):
            if isinstance(event.payload, MemberJoined) and event.owner and event.payload.name == self._name:
                self._owners += [event.owner, HOUSEHOLD]
        self._members_read = max(self._members_read, until)
        for table in self._reader.stored(after, until):
            table = table.filter(pc.is_in(table["owner"], pa.array(self._owners, pa.string())))
            table = table.filter(pc.field("type") != CursorMoved.type)  # each marks a private event, and its time
            if self._correlation_id is not None:
                table = table.filter(pc.equal(table["correlation_id"], self._correlation_id))
            yield self._reader.unerased(of_types(table, self._types) if self._types else table)

    def unread(self) -> list[Event]:
        """Every event since the last read."""
        until = self._reader.position()
        events = [event for table in self._visible(self.position, until) for event in self._reader.decode(table)]
        self.position = until
        return events

    def last(self, count: int) -> list[Event]:
        until = self.position = self._reader.position()
        events: list[Event] = []
        for first in sorted({1, *map(first_of, list_segments(self._reader.folder))}, reverse=True):
            if len(events) >= count:
                break
            for table in self._visible(first - 1, until):
                events[:0] = self._reader.decode(table.slice(max(0, table.num_rows - count + len(events))))
            until = min(until, first - 1)
        return events

    def table(self, after: int = 0) -> pa.Table:
        """The envelopes, with each payload as JSON text in its type's current version."""
        parts = []
        for table in [frames.SCHEMA.empty_table(), *self._visible(after, self._reader.position())]:
            events = self._reader.decode(table)
            payloads = [event.payload for event in events]
            if len(events) < table.num_rows:  # some were erased just now
                table = table.filter(pc.is_in(table["id"], pa.array([event.id for event in events], pa.string())))
            versions = pa.array([payload.version for payload in payloads], pa.int32())
            texts = pa.array([payload.model_dump_json() for payload in payloads], pa.string())
            table = table.set_column(table.schema.get_field_index("version"), "version", versions)
            parts.append(table.drop_columns(HIDDEN_COLUMNS).append_column("payload", texts))
        return pa.concat_tables(parts)
