"""Decide which of a source's entities MAX already knows. The log records the result, so replay never decides again."""

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.knowledge.linking.bare_names import match_bare_names
from max3.actors.knowledge.linking.curated import match_curated
from max3.events.rows import Rows
from max3.storage.graph.revisions import replaced


def linked(known: Rows, new: Rows, curated: bool) -> Rows:
    """`new` with MAX's IDs in place of the source's refs. A ref that was seen before keeps its ID."""
    links = _links_of_curated(known, new) if curated else _links_of_file(known, new)
    in_use = known.names["entity"].chunks  # so does one whose own row a repair lost
    refs = pa.chunked_array([*known.entities["ref"].chunks, *in_use, pa.array(links, pa.string())])
    ids = pa.chunked_array([*known.entities["id"].chunks, *in_use, pa.array(links.values(), pa.string())])
    return Rows(
        replaced(new.entities, refs, ids, "id"),
        replaced(new.names, refs, ids, "entity"),
        replaced(new.facts, refs, ids, "subject", "object"),
    )


def _links_of_file(known: Rows, new: Rows) -> dict[str, str]:
    return match_bare_names(_without(new.entities, "ref", known.entities), new.facts, _curated(known))


def _links_of_curated(known: Rows, new: Rows) -> dict[str, str]:
    """To other curated sources, or else to what only the household's files have named."""
    trusted = _curated(known)
    things = match_bare_names(_without(known.entities, "id", trusted.entities), known.facts, new)
    other_sources = trusted._replace(entities=_without(trusted.entities, "ref", new.entities))
    return {ref: thing for thing, ref in sorted(things.items())} | match_curated(other_sources, new)


def _curated(rows: Rows) -> Rows:
    return Rows(*(table.filter(table["curated"]) for table in rows))


def _without(entities: pa.Table, column: str, others: pa.Table) -> pa.Table:
    return entities.filter(pc.invert(pc.is_in(entities[column], others[column])))
