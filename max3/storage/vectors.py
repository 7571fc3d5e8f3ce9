"""The LanceDB adapter: each member's memories in shards of their own, so no search can cross owners.

LanceDB slows down with many small writes and keeps deleted rows on disk. So a shard is written once, and new
memories wait in memory, safe in the log, until an owner's last shard is written anew with them.
"""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from max3.storage.cache import Cache

SCHEMA_VERSION = 1
SHARD_ROWS = 8192  # a flat search of this many takes about 10 ms
COLUMNS = pa.schema(
    [
        ("id", pa.string()),
        ("text", pa.string()),
        ("at", pa.timestamp("us", "UTC")),
        ("kept_at", pa.timestamp("us", "UTC")),
        ("source", pa.string()),
        ("confidence", pa.float64()),
        ("terms", pa.string()),
    ]
)


class Memory(NamedTuple):
    id: str  # of the event that keeps it
    text: str
    at: datetime
    kept_at: datetime
    source: str | None
    confidence: float
    terms: str  # the stems that full-text search matches, separated by spaces
    vector: np.ndarray


class Vectors:
    def __init__(self, cache: Cache) -> None:
        import lancedb  # two seconds and 100 MB, which only the actor that stores vectors should pay

        self.cache, self._lancedb = cache, lancedb
        self._waiting: dict[str, list[Memory]] = defaultdict(list)
        self._tables: dict[Path, Any] = {}

    @property
    def waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    def add(self, owner: str, memory: Memory) -> None:
        self._waiting[owner].append(memory)

    def holds_any(self, owner: str) -> bool:
        return owner in self._waiting or bool(self._shards(owner))

    def _shards(self, owner: str) -> list[Path]:
        return [part for part in self.cache.parts if part.name.startswith(f"{owner}-")]

    def _open(self, shard: Path) -> Any:
        if shard not in self._tables:
            self._tables[shard] = self._lancedb.connect(shard).open_table("memories")
        return self._tables[shard]

    def candidates(self, owner: str, terms: list[str], vector: np.ndarray, count: int) -> list[Memory]:
        """The nearest memories by meaning and by words, from each shard, for the caller to rank together."""
        waiting, wanted = self._waiting.get(owner, [])[::-1], set(terms)
        found = sorted(waiting, key=lambda memory: -float(memory.vector @ vector))[:count]
        found += sorted(waiting, key=lambda memory: -len(wanted.intersection(memory.terms.split())))[:count]
        for table in map(self._open, self._shards(owner)):
            found += _memories(table.search(vector).distance_type("dot").limit(count).to_arrow())
            if terms:
                found += _memories(table.search(" ".join(terms), query_type="fts").limit(count).to_arrow())
        return list({memory.id: memory for memory in found}.values())

    def containing(self, owner: str, terms: set[str]) -> list[Memory]:
        """Every memory that has all of the terms, without its vector."""
        table = self.everything(owner)
        for term in terms:
            table = table.filter(
                pc.match_substring(pc.binary_join_element_wise("", table["terms"], "", " "), f" {term} ")
            )
        return [Memory(**row, vector=np.zeros(0, np.float32)) for row in table.to_pylist()]

    def everything(self, owner: str) -> pa.Table:
        """An owner's memories, oldest first and without their vectors."""
        stored = [
            self._open(shard).search().select(COLUMNS.names).limit(None).to_arrow() for shard in self._shards(owner)
        ]
        return pa.concat_tables([*(table.cast(COLUMNS) for table in stored), _columns(self._waiting.get(owner, []))])

    def flush(self, position: int) -> None:
        """Write what waits, which must be all that the log holds up to `position`."""
        parts = self.cache.parts
        try:
            for owner, waiting in self._waiting.items():
                table = _with_vectors(waiting)
                for last in self._shards(owner)[-1:]:
                    if self._open(last).count_rows() < SHARD_ROWS:
                        table = pa.concat_tables([self._open(last).to_arrow().cast(table.schema), table])
                        parts.remove(last)
                parts += [self._write(owner, table.slice(n, SHARD_ROWS)) for n in range(0, len(table), SHARD_ROWS)]
            self.cache.publish(position, parts)
        finally:
            self.cache.sweep()
        self._waiting.clear()
        self._tables = {shard: table for shard, table in self._tables.items() if shard in parts}

    def _write(self, owner: str, rows: pa.Table) -> Path:
        from lancedb.index import FTS

        shard = self.cache.new_part(owner)
        table = self._lancedb.connect(shard).create_table("memories", rows)
        as_given = FTS(base_tokenizer="whitespace", stem=False, remove_stop_words=False, ascii_folding=False)
        table.create_index("terms", config=as_given)
        return shard


def _columns(memories: list[Memory]) -> pa.Table:
    return pa.Table.from_pylist([memory._asdict() for memory in memories], COLUMNS)


def _with_vectors(memories: list[Memory]) -> pa.Table:
    vectors = np.stack([memory.vector for memory in memories])
    return _columns(memories).append_column(
        "vector", pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    )


def _memories(table: pa.Table) -> list[Memory]:
    vectors = table["vector"].to_numpy()
    return [
        Memory(**row, vector=vector)
        for row, vector in zip(table.select(COLUMNS.names).to_pylist(), vectors, strict=True)
    ]
