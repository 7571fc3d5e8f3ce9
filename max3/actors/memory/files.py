"""A member's own triples become their statements, and stay out of the world graph."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.events.knowledge import Origin
from max3.language.phrasing import clause
from max3.sources.triples import relation_of, triples_in

Step = tuple[str, list[tuple[str, float]], datetime]
STATEMENTS_PER_STEP = 50  # other members' turns wait while one step is embedded
MOST_TRIPLES = 5_000  # each is embedded before the ingest returns


class PrivateFile(NamedTuple):
    steps: list[Step]
    count: int
    rejected: list[str]


def read_private(origin: Origin, zone: str | None) -> PrivateFile:
    if origin.format != "triples":
        raise MaxError(f"{origin.source} is world knowledge, so it can't be private. Leave out --user.")
    statements, rejected = [], list[str]()
    for triple in triples_in(Path(origin.path) if origin.path else None, rejected):
        relation, swapped = relation_of(triple.relation)
        ends = triple.subject, triple.object
        statements.append((clause(relation, [ends[swapped]], [ends[not swapped]]), triple.confidence))
        if len(statements) > MOST_TRIPLES:
            raise MaxError(f"A private file can hold at most {MOST_TRIPLES:,} triples. Split it and ingest each part.")
    starts, now = range(0, len(statements), STATEMENTS_PER_STEP), datetime.now(UTC)
    steps = [(origin.source, statements[n : n + STATEMENTS_PER_STEP], now) for n in starts]
    return PrivateFile(steps, len(statements), rejected)
