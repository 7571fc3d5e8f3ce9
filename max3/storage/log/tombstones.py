"""Which events the log says are erased."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from max3.events.envelope import Draft, new_id
from max3.events.privacy import Erased
from max3.events.registry import Payload, decoder
from max3.storage.log.segments import first_of, list_segments, salvage

IDS = pa.string()


def clear_payloads(events: pa.Table) -> list[Payload]:
    stored = zip(*(events[name].to_pylist() for name in ("type", "version", "payload")), strict=True)
    return [decoder(name, version)(data) for name, version, data in stored]


def named_in(events: pa.Table) -> list[pa.Array]:
    """The IDs that each tombstone among these events names."""
    tombstones = events.filter(pc.equal(events["type"], Erased.type))
    return [pa.array(payload.ids, IDS) for payload in clear_payloads(tombstones) if isinstance(payload, Erased)]


def named_on_disk(folder: Path, since: int = 0) -> pa.Array:
    """The same from every batch that verifies, acknowledged or not: a key goes before its tombstone can be read."""
    paths = [path for path in list_segments(folder) if first_of(path) >= since]
    return joined(ids for path in paths for ids in named_in(salvage(path)))


def joined(arrays: Iterable[pa.Array]) -> pa.Array:
    return pa.concat_arrays([pa.array([], IDS), *arrays])


def tombstones_for(events: pa.Table, *, asked: bool = False) -> list[Draft]:
    """One for each owner of these events, so that nobody's log names what was another's."""
    groups = events.select(["owner", "id"]).group_by("owner", use_threads=False).aggregate([("id", "list")])
    return [Draft(Erased(ids=row["id_list"], asked=asked), new_id(), owner=row["owner"]) for row in groups.to_pylist()]
