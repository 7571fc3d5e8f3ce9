"""Each member's statements, kept word for word and found by words and meaning."""

from datetime import tzinfo

import numpy as np
import pyarrow as pa

from max3.actors.manager import Append, Setup
from max3.actors.memory.files import Step
from max3.actors.memory.quoting import quoted
from max3.actors.reports import Hit
from max3.events.conversation import Answer
from max3.events.envelope import Draft, Event, new_id
from max3.events.memory import StatementKept
from max3.language import relevance
from max3.language.embedder import Embedder
from max3.language.words import terms, trimmed, words_of
from max3.storage import vectors
from max3.storage.cache import Cache
from max3.storage.digest import digest_of
from max3.storage.log.reader import LogReader

CANDIDATES = 50
QUOTED, LISTED = 3, 10
STAMP_LAG = 1000  # events that a start may have to read again
UNRELATED = 0.25  # below this cosine, a memory that shares no word with the query is no hit


class Archive:
    folds = (StatementKept,)

    def __init__(self, setup: Setup, log: LogReader, embedder: Embedder | None) -> None:
        self.setup, self.log, self._embedder = setup, log, embedder
        models = setup.settings.models
        model = f"{models.embedder} {models.embedder_file}" if self._embedder else "words only"
        self.cache = Cache(setup.home.vectors, f"{vectors.SCHEMA_VERSION} {model}", self.log)
        self._vectors = vectors.Vectors(self.cache)

    def fold(self, event: Event) -> None:
        if isinstance(kept := event.payload, StatementKept) and event.owner:
            words = " ".join(terms(words_of(kept.text)))
            memory = vectors.Memory(
                event.id, kept.text, kept.at, event.time, kept.source, kept.confidence, words, self._embed(kept.text)
            )
            if self._vectors.waiting >= vectors.SHARD_ROWS:
                self._flush(event.seq - 1)
            self._vectors.add(event.owner, memory)

    def settle(self) -> None:
        pass

    def save(self, position: int) -> None:
        if self._vectors.waiting or position - self._vectors.cache.position > STAMP_LAG:
            self._flush(position)

    def _flush(self, position: int) -> None:
        if not self.setup.home.read_only:  # a replayed home keeps no personal text on disk
            self._vectors.flush(position)

    def _embed(self, text: str) -> np.ndarray:
        """Without a model every text is equally near, and words alone decide."""
        return self._embedder.embed(text) if self._embedder else np.zeros(1, np.float32)

    def _search(self, owner: str, query: str, count: int) -> list[tuple[float, vectors.Memory]]:
        """The score is the mean of closeness in meaning and the share of the query's words found."""
        if not self._vectors.holds_any(owner):
            return []
        wanted, vector = relevance.topic(words_of(query)), self._embed(query)
        scored = []
        for memory in self._vectors.candidates(owner, sorted(wanted), vector, count):
            shared = len(wanted.intersection(memory.terms.split())) / max(len(wanted), 1)
            closeness = float(memory.vector @ vector)
            if shared or closeness >= UNRELATED:
                scored.append(((shared + closeness) / 2, memory))
        return sorted(scored, key=lambda hit: (round(hit[0], 4), hit[1].at, hit[1].id), reverse=True)

    def recall(self, owner: str, query: str, count: int) -> list[Hit]:
        hits = self._search(owner, query, max(count, CANDIDATES))[:count]
        return [Hit(id=memory.id, text=memory.text, time=memory.at, score=round(score, 4)) for score, memory in hits]

    def quote(self, owner: str, question: str, zone: tzinfo) -> Answer | None:
        asked = trimmed(words_of(question))
        wanted = relevance.topic(asked)
        if relevance.is_unspaced(wanted):
            found = [memory for _, memory in self._search(owner, " ".join(asked), CANDIDATES)]
        else:  # the nearest fifty of a thousand alike need not include the latest
            found = self._vectors.containing(owner, wanted) if wanted else []
        fitting = [memory for memory in found if relevance.answers(asked, words_of(memory.text))]
        return quoted(fitting, QUOTED, zone)

    def overview(self, owner: str, zone: tzinfo) -> Answer | None:
        return quoted(self._vectors.containing(owner, set()), LISTED, zone)

    def keep(self, owner: str, step: Step, append: Append) -> int:
        """Statements from a file, each with its confidence. Returns how many were new."""
        source, statements, now = step
        known = {text.casefold() for text in self._vectors.everything(owner)["text"].to_pylist()}
        fresh = {text.casefold(): (text, sure) for text, sure in statements if text.casefold() not in known}
        kept = [StatementKept(text=text, at=now, source=source, confidence=sure) for text, sure in fresh.values()]
        turn = new_id()
        append([Draft(statement, turn, owner=owner, once=f"{turn}/{n}") for n, statement in enumerate(kept)])
        return len(kept)

    def digest(self, names: dict[str, str]) -> str:
        """`names` are the members', by ID: IDs differ between homes that hold the same."""
        tables = [self._vectors.everything(owner).select(["text", "at", "source"]) for owner in names]
        named = [
            table.append_column("owner", pa.array([name] * len(table), pa.string()))
            for table, name in zip(tables, names.values(), strict=True)
        ]
        return digest_of(*([pa.concat_tables(named)] if sum(map(len, named)) else []))
