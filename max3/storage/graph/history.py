"""The knowledge rows in the log, as Arrow tables that say where each row came from."""

import pyarrow as pa
import pyarrow.compute as pc

from max3.events.knowledge import RowsAdded
from max3.events.rows import SCHEMAS, Rows, unpack
from max3.storage.log.reader import LogReader

PROVENANCE = [("source", pa.string()), ("curated", pa.bool_()), ("event", pa.int64())]


def _conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Rows logged before a column was added have nulls in it."""
    return pa.concat_tables([schema.empty_table(), table], promote_options="default")


def logged_rows(log: LogReader, after: int = 0, until: int | None = None) -> Rows:
    parts = {part: [pa.schema([*schema, *PROVENANCE]).empty_table()] for part, schema in SCHEMAS.items()}
    for event in log.events(after, until, [RowsAdded]):
        if isinstance(added := event.payload, RowsAdded) and event.table:
            table = _conformed(unpack(event.table), SCHEMAS[added.part])
            for (name, kind), value in zip(PROVENANCE, (added.source, added.curated, event.seq), strict=True):
                table = table.append_column(name, pa.repeat(pa.scalar(value, kind), table.num_rows))
            parts[added.part].append(table)
    return Rows(**{part: pa.concat_tables(tables) for part, tables in parts.items()})


def rows_since(log: LogReader, after: int, until: int) -> Rows:
    """The rows in (after, until], with every record of the entities that they touch, however old."""
    rows = logged_rows(log, 0, until)
    entities, names, facts = (table.filter(pc.greater(table["event"], after)) for table in rows)
    touched = [*entities["id"].chunks, *names["entity"].chunks, *facts["subject"].chunks, *facts["object"].chunks]
    wanted = pc.is_in(rows.entities["id"], pa.chunked_array(touched, pa.string()).unique())
    return Rows(rows.entities.filter(wanted), names, facts)
