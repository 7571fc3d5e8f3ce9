"""The names and sources of what a net has learned, in memory-mapped tables beside it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from max3.events.learning import Thing
from max3.events.vocabulary import FEWEST_FOR_A_RULE, ONE_VALUED, PLACES, THING, WORDS, Relation, Role
from max3.language.words import singulars
from max3.learning.results import Triple
from max3.storage.tables import mapped, write_table

FAMOUS = 5.7  # the prominence from which a proper name comes before a word that is spelt the same: Turkey, not Bath
CLASSES = (Relation.KIND_OF, Relation.INSTANCE_OF)
MOST_ROLES = 8


class Entry(NamedTuple):
    row: int
    id: str
    name: str
    category: str
    prominence: float

    @property
    def thing(self) -> Thing:
        return Thing(id=self.id, name=self.name)


def write_catalogue(folder: Path, entities: pa.Table, facts: pa.Table, names: pa.Table) -> None:
    things = entities.select(Entry._fields[1:]).sort_by("id")
    ids = things["id"].combine_chunks()
    # Where two sources give a name, the higher rank is the one that knows about usage.
    names = names.append_column("row", pc.index_in(names["entity"], ids)).group_by(["key", "row"])
    kept = ("role", "rank", "form")
    names = names.aggregate([(name, "max") for name in kept]).rename_columns({f"{name}_max": name for name in kept})
    columns = {end: pc.index_in(facts[end], ids) for end in ("subject", "object")}
    columns |= {"relation": facts["relation"].combine_chunks().dictionary_encode(), "event": facts["event"]}
    columns["confidence"] = facts["confidence"]
    tables = {"things": things, "names": names.sort_by("key"), "facts": pa.table(columns)}
    for name, table in tables.items():
        write_table(folder / f"{name}.arrow", table)


def _span(column: pa.Array, low: str, high: str) -> slice:
    """Of a sorted column. A dictionary of its strings would take tens of megabytes."""
    key = pa.StringScalar.as_py
    return slice(bisect_left(column, low, key=key), bisect_right(column, high, key=key))


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self.things, self._names, facts = (
            mapped(folder / f"{name}.arrow").get_batch(0) for name in ("things", "names", "facts")
        )
        self.relations: list[str] = facts["relation"].dictionary.to_pylist()
        self._relation, self._event = facts["relation"].indices.to_numpy(), facts["event"].to_numpy()
        self._ends = facts["subject"].to_numpy(), facts["object"].to_numpy()
        self._confidence = facts["confidence"].to_numpy()
        self._holders, self._categories = lru_cache(64)(self._find_holders), lru_cache(64)(self._find_categories)

    def _entry(self, row: int) -> Entry:
        return Entry(int(row), *(column[row].as_py() for column in self.things.columns))

    def entry(self, entity_id: str) -> Entry | None:
        span = _span(self.things["id"], entity_id, entity_id)
        return self._entry(span.start) if span.stop > span.start else None

    def called(self, key: str, is_common: bool = False) -> list[Entry]:
        """What a name's key could mean, the likeliest first. `is_common` is for "a turkey"."""
        keys = [key, *map(" ".join, singulars(tuple(key.split())))] if key else []
        namings = next(filter(None, (self._names[_span(self._names["key"], each, each)] for each in keys)), None)

        def standing(naming: dict[str, Any], entry: Entry) -> tuple[bool, bool, bool, float, int, str]:
            is_name = entry.prominence >= FAMOUS or (entry.prominence > 0 and not is_a_word)
            is_first = not entry.prominence if is_common else is_name
            size, rank = (entry.prominence, 0) if entry.prominence else (FAMOUS, naming["rank"])
            return naming["role"] == Role.ALIAS, not is_first, entry.category in WORDS, -size, rank, entry.id

        found = [(naming, self._entry(naming["row"])) for naming in (namings.to_pylist() if namings else ())]
        is_a_word = any(naming["form"].islower() and not entry.prominence for naming, entry in found)
        return [  # a word keeps the asker's spelling: "soggy", and not "boggy", the first of its synonyms
            entry._replace(name=naming["form"]) if not entry.prominence and naming["role"] == Role.NAME else entry
            for naming, entry in sorted(found, key=lambda pair: standing(*pair))
        ]

    def spelt_like(self, key: str) -> Entry | None:
        """The nearest name with the same initial and, among equals, the best known."""
        keys = self._names["key"][_span(self._names["key"], key[:1], key[:1] + "\U0010ffff")].unique().to_pylist()
        near = process.extract(key, keys, scorer=DamerauLevenshtein.distance, score_cutoff=len(key) // 4, limit=20)
        found = [(slips, self.called(spelling)[0]) for spelling, slips, _ in near]
        return min(found, key=lambda pair: (pair[0], -pair[1].prominence))[1] if found else None

    def _about(self, entry: Entry, relation: str, reverse: bool) -> np.ndarray:
        rows = np.flatnonzero(self._ends[reverse] == entry.row)
        return rows[self._relation[rows] == self.relations.index(relation)] if relation in self.relations else rows[:0]

    def answers(self, entry: Entry, relation: str, reverse: bool, most: int = 100) -> list[Entry]:
        rows = self._ends[not reverse][self._about(entry, relation, reverse)]
        return [self._entry(row) for row in list(dict.fromkeys(rows.tolist()))[:most]]

    def _rows_of(self, triple: Triple) -> np.ndarray:
        subject, target = self.entry(triple[0]), self.entry(triple[2])
        if not subject or not target:
            return np.zeros(0, int)
        rows = self._about(subject, triple[1], False)
        return np.asarray(rows[self._ends[1][rows] == target.row])

    def events(self, triple: Triple) -> list[int]:
        """The log positions that gave a fact. There are none if it has been overruled since the net learned it."""
        return sorted(self._event[self._rows_of(triple)].tolist())

    def confidence(self, triple: Triple) -> float:
        return float(self._confidence[self._rows_of(triple)].max(initial=0))

    def _find_holders(self, relation: int, end: int) -> np.ndarray:
        holds = np.zeros(self.things.num_rows, bool)
        holds[self._ends[end][self._relation == relation]] = True
        return holds

    def fit(self, entry: Entry, relation: str, reverse: bool) -> float:
        """How often things that play the same parts as this one stand at that end of the relation, from 0 to 1."""
        wanted = self._holders(self.relations.index(relation), int(reverse))
        roles = [(int(n), end) for end in (0, 1) for n in np.unique(self._relation[self._ends[end] == entry.row])]
        classes = [self.relations.index(each) for each in CLASSES if each in self.relations and entry.category == THING]
        # That a city and a singer are both a kind of something says nothing. What they are a kind of does.
        peers = [
            self._classmates(entry, n) if n in classes and not end else self._holders(n, end)
            for n, end in roles[:MOST_ROLES]
        ]
        shares = [wanted[each].mean() for each in peers]
        return 1.0 if wanted[entry.row] else float(np.mean(shares)) if shares else 0.0

    def _classmates(self, entry: Entry, relation: int) -> np.ndarray:
        subjects, classes = (end[self._relation == relation] for end in self._ends)
        return np.asarray(subjects[np.isin(classes, classes[subjects == entry.row])])

    def is_one_valued(self, relation: str) -> bool:
        subjects, objects = (end[self._relation == self.relations.index(relation)] for end in self._ends)
        facts = len(np.unique(subjects.astype(np.int64) * self.things.num_rows + objects))
        return relation in ONE_VALUED or FEWEST_FOR_A_RULE <= facts == len(np.unique(subjects))

    def sharing(self, entry: Entry, relation: str, reverse: bool) -> int:
        """How many answers it has."""
        return len(self._about(entry, relation, reverse))

    def _find_categories(self, relation: str, end: int) -> frozenset[str]:
        holders = pa.array(self._holders(self.relations.index(relation), end))
        return frozenset(self.things["category"].filter(holders).unique().to_pylist())

    def has_precedent(self, entry: Entry, relation: str, reverse: bool, *, loosely: bool = False) -> bool:
        """Whether anything of its sort stands at that end of the relation. `loosely`, all places are alike."""
        if entry.category == THING:  # only the parts that it plays say what it is
            return self.fit(entry, relation, reverse) > 0
        kin = PLACES if loosely and entry.category in PLACES else {entry.category}
        return not self._categories(relation, int(reverse)).isdisjoint(kin)

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        return list(filter(None, map(self.entry, ids)))
