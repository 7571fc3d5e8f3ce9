"""A run of memories that can be searched, and the kind of run that is still only in RAM."""

import zlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TIME = pa.timestamp("us", "UTC")


class Memory(NamedTuple):
    id: str  # of the event that keeps it
    kind: str  # "statement", or a passage's
    text: str
    terms: str  # what full-text search matches, separated by spaces
    at: datetime
    about: datetime  # the time that it mentions, or else `at`
    kept_at: datetime
    confidence: float
    key: str
    source: str = ""
    place: str = ""
    heading: str = ""
    ref: str = ""
    speaker: str = ""
    conversation: str = ""  # neighbours that share it are each other's context


_TYPES = {str: pa.string(), datetime: TIME, float: pa.float64()}
COLUMNS = pa.schema([(name, _TYPES[kind]) for name, kind in Memory.__annotations__.items()])


class Traits(NamedTuple):
    """What ranking needs of every row, as one array each."""

    at: np.ndarray  # seconds since 1970
    about: np.ndarray
    length: np.ndarray  # in terms
    speaker: np.ndarray  # as `code_of` gives it
    conversation: np.ndarray
    asks: np.ndarray  # whether it holds a question


def code_of(name: str) -> int:
    """Zero for no name."""
    return zlib.crc32(name.encode())


def memories_in(rows: pa.Table) -> list[Memory]:
    return list(map(Memory._make, zip(*(rows[name].to_pylist() for name in Memory._fields), strict=True)))


def _codes(column: pa.ChunkedArray) -> np.ndarray:
    encoded = column.combine_chunks().dictionary_encode()
    codes = np.array(list(map(code_of, encoded.dictionary.to_pylist())), np.uint32)
    return np.asarray(codes[encoded.indices.to_numpy()])


class Run(ABC):
    """Memories in the order of the log. A run never changes, so what is worked out from it is kept."""

    @property
    @abstractmethod
    def rows(self) -> pa.Table:
        """Without their vectors."""

    @abstractmethod
    def whole(self) -> pa.Table:
        """With their vectors."""

    @abstractmethod
    def nearest(self, vector: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The row numbers of the closest in meaning, and their cosines."""

    @abstractmethod
    def matching(self, terms: Collection[str], count: int) -> np.ndarray:
        """The row numbers of at least the best `count` that have any of the terms."""

    def __len__(self) -> int:
        return len(self.rows)

    def among(self, column: str, values: pa.Array) -> pa.ChunkedArray:
        return pc.is_in(self.rows[column], values)

    def counts(self, rows: np.ndarray, terms: Sequence[str]) -> np.ndarray:
        """How often each of these rows has each term."""
        held = pc.split_pattern(self.rows["terms"].take(rows).combine_chunks(), " ")
        columns = pc.index_in(pc.list_flatten(held), pa.array(terms, pa.string())).fill_null(len(terms))
        counts = np.zeros((len(rows), len(terms) + 1))
        np.add.at(counts, (pc.list_parent_indices(held).to_numpy(), columns.to_numpy()), 1)
        return counts[:, :-1]

    def having(self, terms: Collection[str]) -> list[Memory]:
        """Every one that has all of the terms."""
        if not all(term in self.frequencies for term in terms):
            return []
        likely = self.rows.filter(pc.match_substring(self.rows["terms"], min(terms, key=self.frequencies.__getitem__)))
        return [memory for memory in memories_in(likely) if set(memory.terms.split()).issuperset(terms)]

    @cached_property
    def frequencies(self) -> Counter[str]:
        """How often each term occurs."""
        counts = pc.value_counts(pc.list_flatten(pc.split_pattern(self.rows["terms"], " ")))
        return Counter(dict(zip(counts.field(0).to_pylist(), counts.field(1).to_pylist(), strict=True)))

    @cached_property
    def speakers(self) -> set[str]:
        return set(pc.unique(self.rows["speaker"]).to_pylist()) - {""}

    @cached_property
    def traits(self) -> Traits:
        rows = self.rows
        at, about = (rows[name].cast(pa.int64()).to_numpy() // 1_000_000 for name in ("at", "about"))
        length = pc.count_substring(rows["terms"], " ").to_numpy().astype(np.float32) + 1
        asks = pc.match_substring(rows["text"], "?").to_numpy()
        return Traits(at, about, length, _codes(rows["speaker"]), _codes(rows["conversation"]), asks)


class Unwritten(Run):
    def __init__(self, entries: Sequence[tuple[Memory, np.ndarray]]) -> None:
        self._memories = [memory for memory, _ in entries]
        self._vectors = np.stack([vector for _, vector in entries])

    @cached_property
    def rows(self) -> pa.Table:
        return pa.table(list(map(list, zip(*self._memories, strict=True))), schema=COLUMNS)

    def whole(self) -> pa.Table:
        vectors = pa.FixedSizeListArray.from_arrays(self._vectors.ravel(), self._vectors.shape[1])
        return self.rows.append_column("vector", vectors)

    def nearest(self, vector: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        cosines = np.einsum("ij,j->i", self._vectors, vector)  # unlike `@`, this wakes no spinning threads
        best = np.argsort(-cosines)[:count]
        return best, cosines[best]

    def matching(self, terms: Collection[str], count: int) -> np.ndarray:
        wanted = set(terms)
        return np.flatnonzero([not wanted.isdisjoint(memory.terms.split()) for memory in self._memories])
