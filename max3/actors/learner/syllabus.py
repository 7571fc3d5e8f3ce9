"""The facts that there are to learn. They come from world knowledge's own events, so nothing private is among them."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from max3.events.conversation import Citation
from max3.events.knowledge import RowsAdded
from max3.events.rows import TRIPLE, Rows
from max3.events.vocabulary import ONE_VALUED, Relation
from max3.learning.results import Triple
from max3.storage.graph.engine import attached, merged
from max3.storage.graph.history import logged_rows
from max3.storage.graph.world import corroborated
from max3.storage.log.reader import LogReader

MEASURES = frozenset({Relation.POPULATION, Relation.AREA})
# Any other relation is a measure if nearly all of its values are bare numbers, and most of them are one-offs.
NUMERIC_SHARE, ONE_OFF_SHARE = 0.9, 0.5
BRANCHES = 8  # followed from each thing in a sample, so that one hub can't fill it


class Syllabus(NamedTuple):
    facts: pa.Table  # a row for each time that a source gave one
    entities: pa.Table
    names: pa.Table
    citations: dict[int, Citation]  # by log position
    measures: list[str]

    @property
    def symbols(self) -> int:
        return int(self.entities.num_rows + len(self.facts["relation"].unique()))

    def triples(self, after: int = 0) -> list[Triple]:
        """Those that were first given after a position, once each, in an order that depends on the log alone."""
        first = self.facts.group_by(TRIPLE).aggregate([("event", "min")]).filter(pc.field("event_min") > after)
        first = first.sort_by([(name, "ascending") for name in ("event_min", *TRIPLE)])
        return list(zip(*(_shared_strings(first[name]) for name in TRIPLE), strict=True))


def _shared_strings(column: pa.ChunkedArray) -> list[str]:
    """One object for each distinct string, which is a fifth of the memory."""
    coded = column.combine_chunks().dictionary_encode()
    distinct = coded.dictionary.to_pylist()
    return [distinct[n] for n in coded.indices.to_numpy().tolist()]


def read_syllabus(log: LogReader, until: int) -> Syllabus:
    citations = {
        event.seq: Citation(source=added.source, retrieved_at=added.retrieved_at, event_id=event.id)
        for event in log.events(0, until, [RowsAdded])
        if isinstance(added := event.payload, RowsAdded) and added.part == "facts"
    }
    rows = attached(logged_rows(log, 0, until))
    measures = _measures(rows)
    facts = rows.facts.filter(pc.invert(pc.is_in(rows.facts["relation"], pa.array(measures, pa.string()))))
    facts = _standing(facts, citations).select([*TRIPLE, "event", "confidence"])
    ids = pa.chunked_array([*facts["subject"].chunks, *facts["object"].chunks], pa.string()).unique()
    entities = merged(rows.entities.filter(pc.is_in(rows.entities["id"], ids)))
    return Syllabus(facts, entities, rows.names.filter(pc.is_in(rows.names["entity"], ids)), citations, measures)


def _measures(rows: Rows) -> list[str]:
    """To a net, 38,000,000 is a symbol that it meets once, and no nearer to 38,000,001 than to Paris."""
    facts = rows.facts
    numbers = rows.entities.filter(rows.entities["number"].is_valid())["id"].combine_chunks()
    # A number that has facts of its own is an identifier.
    is_bare = pc.and_not(pc.is_in(facts["object"], numbers), pc.is_in(facts["object"], facts["subject"].unique()))
    wanted = [("bare", "mean"), ("object", "count"), ("object", "count_distinct")]
    counts = facts.append_column("bare", is_bare.cast(pa.int8())).group_by("relation").aggregate(wanted)
    return sorted(
        row["relation"]
        for row in counts.to_pylist()
        if row["relation"] in MEASURES
        or (row["bare_mean"] >= NUMERIC_SHARE and row["object_count_distinct"] > ONE_OFF_SHARE * row["object_count"])
    )


def _standing(facts: pa.Table, citations: dict[int, Citation]) -> pa.Table:
    """Without the values that a more trusted source has overruled, by the same order of trust as in answers."""
    single = facts.filter(pc.field("relation").isin(sorted(map(str, ONE_VALUED))))
    rivals = single.group_by(TRIPLE[:2]).aggregate([("object", "count_distinct")])
    disputed = single.join(rivals.filter(pc.field("object_count_distinct") > 1), TRIPLE[:2], join_type="left semi")
    claims: dict[tuple[str, str], dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in disputed.sort_by([("confidence", "ascending"), ("event", "ascending")]).to_pylist():
        claims[row["subject"], row["relation"]][row["object"]].append(row)
    overruled = []
    for (subject, relation), values in claims.items():
        trust = {value: _trust(said, citations) for value, said in values.items()}
        overruled += [(subject, relation, value) for value in trust if trust[value] != max(trust.values())]
    if not overruled:
        return facts
    return facts.join(pa.table(list(zip(*overruled, strict=True)), names=TRIPLE), TRIPLE, join_type="left anti")


def _trust(said: list[dict[str, Any]], citations: dict[int, Citation]) -> tuple[bool, float, datetime]:
    surest = {row["source"]: row for row in said}.values()
    newest = max(citations[row["event"]].retrieved_at for row in surest)
    return any(row["curated"] for row in surest), corroborated([row["confidence"] for row in surest]), newest


def connected_sample(triples: Sequence[Triple], size: int, seed: int) -> list[Triple]:
    """Neighbourhoods with every fact among them. Facts drawn one by one would share nothing to learn from."""
    if len(triples) <= size:
        return list(triples)
    chance, touching = np.random.default_rng(seed), defaultdict(list)
    for n, (subject, _, target) in enumerate(triples):
        touching[subject].append(n)
        touching[target].append(n)
    visited: set[str] = set()
    taken: dict[int, None] = {}
    queue: deque[str] = deque()
    fresh_starts = (end for n in chance.permutation(len(triples)) for end in triples[n][::2])
    while len(taken) < size:
        thing = queue.popleft() if queue else next(fresh_starts)
        if thing not in visited:
            visited.add(thing)
            taken |= dict.fromkeys(n for n in touching[thing] if visited.issuperset(triples[n][::2]))
            queue += (end for n in chance.permutation(touching[thing])[:BRANCHES] for end in triples[n][::2])
    return [triples[n] for n in list(taken)[:size]]
