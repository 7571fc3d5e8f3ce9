"""A member's own triples become their statements, and stay out of the world graph."""

from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.events.knowledge import Origin
from max3.language.phrasing import clause
from max3.sources.triples import relation_of, triples_in

MOST_TRIPLES = 5_000  # each is embedded before the ingest returns


class PrivateFile(NamedTuple):
    statements: list[tuple[str, float]]  # each with its confidence
    rejected: list[str]


def read_private(origin: Origin) -> PrivateFile:
    if origin.format != "triples":
        raise MaxError(f"{origin.source} is world knowledge, so it can't be private. Leave out --user.")
    file = PrivateFile([], [])
    for triple in triples_in(Path(origin.path) if origin.path else None, file.rejected):
        relation, swapped = relation_of(triple.relation)
        ends = triple.subject, triple.object
        file.statements.append((clause(relation, [ends[swapped]], [ends[not swapped]]), triple.confidence))
        if len(file.statements) > MOST_TRIPLES:
            raise MaxError(f"A private file can hold at most {MOST_TRIPLES:,} triples. Split it and ingest each part.")
    return file
