"""The heavy steps. Each runs in a short-lived process at low priority, and none appends to the log."""

from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from max3 import sources
from max3.actors.knowledge.linking import linked
from max3.config.errors import MaxError, explain
from max3.config.home import Home
from max3.events.knowledge import Origin, Part
from max3.events.rows import FACTS, TRIPLE, Rows, pack
from max3.events.vocabulary import ONE_VALUED
from max3.storage.graph.engine import POOL_BYTES, Graph
from max3.storage.graph.history import logged_rows
from max3.storage.log.reader import LogReader

CHUNK_ROWS = 50_000


class Chunk(NamedTuple):
    part: Part
    rows: int
    table: bytes


class Plan(NamedTuple):
    """What the log still lacks of a source. Entities come first, so that any prefix of it is a valid graph."""

    chunks: list[Chunk]
    curated: bool
    added: int
    known: int
    rejected: list[str]


class Unreadable(NamedTuple):
    """The source itself is at fault, so trying again won't help."""

    why: str


def plan_ingest(home: Home, origin: Origin) -> Plan | Unreadable:
    """Because only missing rows are planned, ingesting twice adds nothing and ingesting again resumes."""
    try:
        reading = sources.read(origin)
    except (MaxError, PermissionError) as error:
        return Unreadable(explain(error))
    known = logged_rows(LogReader(home))
    new = linked(known, reading.rows, reading.curated)
    same_source = (pc.field("source") == origin.source) & (pc.field("curated") == reading.curated)
    said = Rows(*(table.filter(same_source) for table in known))

    # A file may repeat itself, and linking may find two of its names to be one thing.
    names = _once_each(new.names, ["entity", "key"], form="min", role="max", rank="min")
    facts = _once_each(new.facts, [*TRIPLE, "note"], confidence="max", rank="min")
    missing: dict[Part, pa.Table] = {
        "entities": _absent(new.entities, said.entities, ["ref"]),
        "names": _absent(names, said.names, ["entity", "key"]),
        "facts": _new_or_surer(facts, said.facts),
    }
    chunks = [
        Chunk(part, min(CHUNK_ROWS, table.num_rows - start), pack(table.slice(start, CHUNK_ROWS).combine_chunks()))
        for part, table in missing.items()
        for start in range(0, table.num_rows, CHUNK_ROWS)
    ]
    added = _absent(facts, known.facts, TRIPLE).num_rows
    return Plan(chunks, reading.curated, added, new.facts.num_rows - added, reading.rejected)


def _once_each(table: pa.Table, keys: list[str], **aggregates: str) -> pa.Table:
    grouped = table.group_by(keys, use_threads=False).aggregate(list(aggregates.items()))
    return grouped.rename_columns({f"{name}_{how}": name for name, how in aggregates.items()}).select(
        table.column_names
    )


def _absent(table: pa.Table, known: pa.Table, keys: list[str]) -> pa.Table:
    return table.join(known.select(keys), keys, join_type="left anti") if known.num_rows else table


def _new_or_surer(facts: pa.Table, said: pa.Table) -> pa.Table:
    """A fact that this source gave before is logged again only if it is surer, or a value that it went back to."""
    if not said.num_rows:
        return facts
    keys = [*TRIPLE, "words"]  # the note, but never null, since nulls don't join
    now, before = (table.append_column("words", table["note"].fill_null("")) for table in (facts, said))
    compared = now.join(before.group_by(keys).aggregate([("confidence", "max")]), keys)
    best, is_changed = pc.field("confidence_max"), pc.field("object_count").is_valid()
    compared = compared.join(_withdrawn(facts, said), TRIPLE[:2])
    return compared.filter(best.is_null() | (pc.field("confidence") > best) | is_changed).select(FACTS.names)


def _withdrawn(facts: pa.Table, said: pa.Table) -> pa.Table:
    """The subjects and one-valued relations whose latest value from this source is one that it no longer gives."""
    single = said.filter(pc.field("relation").isin(sorted(map(str, ONE_VALUED)))).select([*TRIPLE, "event"])
    newest = single.join(single.group_by(TRIPLE[:2]).aggregate([("event", "max")]), TRIPLE[:2])
    dropped = _absent(newest.filter(pc.field("event") == pc.field("event_max")), facts, TRIPLE)
    return dropped.group_by(TRIPLE[:2]).aggregate([("object", "count")])


def build_generation(home: Home, engine: str, folder: Path, until: int) -> None:
    for leftover in folder.iterdir():  # of an attempt that was killed
        leftover.unlink()
    Graph.build(engine, folder, logged_rows(LogReader(home), until=until)).close()


def digest_generation(engine: str, folder: Path) -> str:
    size = sum(path.stat().st_size for path in folder.iterdir())
    graph = Graph(engine, folder, pool=POOL_BYTES + 8 * size)
    try:
        return graph.digest()
    finally:
        graph.close()
