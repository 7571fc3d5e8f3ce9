"""Each member's statements and documents, kept word for word and found by words and meaning."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import tz

from max3.actors.exchange.descent import stragglers
from max3.actors.manager import Append, Setup
from max3.actors.memory.archive import editions
from max3.actors.memory.archive.files import Step
from max3.actors.memory.archive.quoting import Quoting
from max3.actors.memory.archive.search import Query, Search
from max3.actors.reports import Held, Hit
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.documents import PassageKept
from max3.events.envelope import Draft, Event, new_id
from max3.events.memory import StatementKept
from max3.events.privacy import Erased
from max3.language.embedder import Embedder
from max3.language.relevance import VAGUE, search_terms
from max3.language.times import When, find_when
from max3.storage import vectors
from max3.storage.cache import Cache
from max3.storage.digest import digest_of
from max3.storage.log.reader import LogReader
from max3.storage.memories import Memory, Run, memories_in

STAMP_LAG = 1000  # events that a start may have to read again
MOST_WAITING = 1024  # memories that a start may have to embed again
PREPARED = 256  # embeddings made ahead of their fold: a few steps' worth
SAID, READ = "said", "read"  # each member's two shelves, so that forgetting a statement rewrites no document
WORD = re.compile(r"\b[a-z]{2,}\b", re.IGNORECASE)


class Archive:
    folds = (StatementKept, PassageKept, Erased)

    def __init__(self, setup: Setup, log: LogReader, embedder: Embedder | None) -> None:
        self._is_read_only, self._log, self._embedder = setup.home.read_only, log, embedder
        models = setup.settings.models
        model = f"{models.embedder} {models.embedder_file}" if embedder else "words only"
        self.cache = Cache(setup.home.vectors, f"{vectors.SCHEMA_VERSION} {model}", log)
        self._vectors = vectors.Vectors(self.cache)
        self._embed = lru_cache(PREPARED)(embedder.embed) if embedder else None
        self._listed: dict[str, list[Held]] = {}  # the last member's passages, since browsing asks at every key

    def fold(self, event: Event) -> None:
        if isinstance(event.payload, PassageKept | Erased):
            self._listed = {}
        if event.seq <= self.cache.position:
            return
        if isinstance(event.payload, Erased):
            self._vectors.erase(event.payload.ids)
            if self._embed and event.payload.asked:
                self._embed.cache_clear()
        elif isinstance(kept := event.payload, StatementKept | PassageKept):
            if self._vectors.waiting >= MOST_WAITING:
                self._flush(event.seq - 1)
            memory = _memory_of(event, kept)
            vector = self._embed(_with_context(memory)) if self._embed else np.zeros(1, np.float32)
            self._vectors.add(f"{event.owner}-{READ if memory.source else SAID}", memory, vector)

    def settle(self) -> None:
        """When this returns, no file holds an erased memory."""
        self._vectors.settle()

    def save(self, position: int) -> None:
        if self._vectors.waiting or position - self.cache.position > STAMP_LAG:
            self._flush(position)

    def fragmentation(self) -> str | None:
        count = self._vectors.fragments()
        return f"{count} shards were thin enough to be joined." if count else None

    def compact(self) -> None:
        self._vectors.compact()

    def _flush(self, position: int) -> None:
        if not self._is_read_only:  # a replayed home keeps no personal text on disk
            self._vectors.flush(position)

    def _runs(self, member: str, *shelves: str) -> list[Run]:
        return [run for shelf in shelves for run in self._vectors.runs(f"{member}-{shelf}")]

    def _query(self, text: str, runs: Sequence[Run]) -> Query:
        # To an English model all codes and numbers mean much the same, as does all text in another script.
        vector = self._embedder.embed(text) if self._embedder and WORD.search(text) else None
        terms = set(search_terms(text))
        if not (when := _time_named(text, runs)):
            return Query(terms, vector)
        names = search_terms(" ".join(name for run in runs for name in run.speakers))
        rest = set(search_terms(f"{text[: when.span[0]]} {text[when.span[1] :]}")).difference(names, VAGUE)
        return Query(terms, vector, when.period, is_open=not rest)

    def recall(self, member: str, query: str, count: int, weight: Callable[[str], float] | None = None) -> list[Hit]:
        """`weight` gives a factor near 1 for a memory's ID."""
        if not (runs := self._runs(member, READ, SAID)):
            return []
        found = Search(runs).best(self._query(query, runs), count)
        hits = [_hit(memory, score * (weight(memory.id) if weight else 1)) for memory, score, _ in found]
        return sorted(hits, key=lambda hit: -hit.score)

    def ranked(self, member: str, query: str, count: int) -> dict[str, float]:
        """Scores by event, where `recall` gives a transcript's own IDs."""
        runs = self._runs(member, READ, SAID)
        found = Search(runs).best(self._query(query, runs), count) if runs else []
        return {memory.id: score for memory, score, _ in found}

    def quote(self, member: str, question: str, zone: tzinfo, name: str = "") -> Answer | None:
        """From their documents. Their `name` tells which turns of a transcript are their own."""
        runs = self._runs(member, READ)
        return Quoting(Search(runs), self._embedder, question, name).answer(zone) if runs else None

    def held(self, member: str) -> list[Held]:
        """The passages of their documents."""
        if member not in self._listed:
            self._listed = {member: [_held(one) for run in self._runs(member, READ) for one in memories_in(run.rows)]}
        return self._listed[member]

    def mentioning(self, member: str, words: str) -> list[Held]:
        """The passages that have every one of these words, or whose speaker, headings or file name do."""
        wanted = set(search_terms(words))
        return [_held(memory) for run in self._runs(member, READ) for memory in run.having(wanted)] if wanted else []

    def unknown(self, member: str, step: Step) -> list[PassageKept]:
        return editions.fresh(step.passages, self._runs(member, READ))

    def prepare(self, passages: Sequence[PassageKept]) -> None:
        """Embed them ahead of `keep`. This alone may run beside queries, which then don't wait for an ingest."""
        if self._embed:
            for passage in passages:
                self._embed(_with_context(passage))

    def keep(self, member: str, step: Step, append: Append) -> int:
        """Returns how many passages were new. An outdated one takes along the replies that quoted it."""
        turn = new_id()
        if step.edition and (ids := editions.outdated(step.edition, self._runs(member, READ))):
            ids += stragglers(self._log, ids, 0, turn).filter(pc.field("owner") == member)["id"].to_pylist()
            append([Draft(Erased(ids=tuple(dict.fromkeys(ids))), turn, owner=member, once=f"{turn}/erased")])
        elif step.edition and step.edition.if_nothing_goes:
            raise MaxError(step.edition.if_nothing_goes)
        if fresh := self.unknown(member, step):
            append([Draft(passage, turn, owner=member, once=f"{turn}/{n}") for n, passage in enumerate(fresh)])
        return len(fresh)

    def digest(self, names: dict[str, str]) -> str:
        """`names` are the members', by ID: IDs differ between homes that hold the same."""
        tables = [
            run.rows.select(["kind", "text", "source", "key"]).append_column("owner", pa.repeat(name, len(run)))
            for member, name in names.items()
            for run in self._runs(member, READ, SAID)
        ]
        return digest_of(*([pa.concat_tables(tables)] if tables else []))


def _memory_of(event: Event, kept: StatementKept | PassageKept) -> Memory:
    memory = Memory(event.id, "statement", kept.text, "", kept.at, kept.at, event.time, kept.confidence, key="")
    if isinstance(kept, StatementKept):
        memory = memory._replace(
            key=kept.at.astimezone(UTC).isoformat(), about=kept.about.start if kept.about else kept.at
        )
    else:
        memory = memory._replace(
            **kept.model_dump(
                include={"kind", "key", "source", "place", "heading", "ref", "speaker"}, exclude_none=True
            ),
            conversation=f"{kept.source}\n{kept.session}" if kept.kind == "transcript" else "",
        )
    return memory._replace(terms=" ".join(search_terms(_with_context(memory))))


def _with_context(memory: Memory | PassageKept, first_heading: int = 0) -> str:
    """A note's first heading is its file's name."""
    return ": ".join(filter(None, (*memory.heading.split("\n")[first_heading:], memory.speaker, memory.text)))


def _held(memory: Memory) -> Held:
    return Held(id=memory.id, kind=memory.kind, text=_with_context(memory, 1), time=memory.at, source=memory.source)


def _hit(memory: Memory, score: float) -> Hit:
    return Hit(
        id=memory.ref or memory.id,
        text=memory.text if memory.speaker else _with_context(memory, 1),
        time=memory.at,
        score=round(score, 4),
        source=memory.source or None,
        speaker=memory.speaker or None,
    )


def _time_named(text: str, runs: Sequence[Run]) -> When | None:
    """The time that a query names. If nothing is from then, "in May" is the last May of the memories themselves."""
    when = find_when(text, datetime.now(tz.tzlocal()), "past")
    if when and when.start.timestamp() > (latest := max(run.traits.at.max() for run in runs)):
        earlier = find_when(text, datetime.fromtimestamp(latest, tz.tzlocal()), "past")
        when = (
            earlier
            if earlier and (earlier.start.month, earlier.start.day) == (when.start.month, when.start.day)
            else when
        )
    return when
