"""Everything that members have told or given MAX: their facts, and their words for searching."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from threading import Timer

from max3.actors.exchange.exploring.report import Node, Visit
from max3.actors.exchange.tending.report import Browse, Correct, Item, Page, Share
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.memory import browsing, tending
from max3.actors.memory.archive import Archive
from max3.actors.memory.archive.files import Step
from max3.actors.memory.attention import Attention
from max3.actors.memory.attention.conversations import Conversation
from max3.actors.memory.facts import Found, Keeper
from max3.actors.memory.facts.exploring import Told
from max3.actors.memory.facts.ledger import Ledger
from max3.actors.reports import Held, Hit
from max3.actors.turn import Outcome, Turn
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.documents import PassageKept
from max3.events.envelope import Event
from max3.events.registry import Payload
from max3.language.distress import Distress
from max3.language.embedder import Embedder
from max3.language.relevance import search_terms
from max3.storage.vectors import load_engine

UNCACHED: set[type[Payload]] = {*Ledger.folds, *Attention.folds}  # folded from the log's beginning at every start
ENGINE_DELAY_S = 2  # loading LanceDB waits until the other managers have started, or until a turn needs it
WEIGHED = 30  # the hits among which weights, and what still holds, can change the order
RECALLED = 4  # statements that are searched out for a question whose words no fact has


class Memory(Manager):
    name = "memory"
    folds = tuple({*Archive.folds, *UNCACHED})

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        try:
            embedder = Embedder(*setup.embedder) if setup.embedder else None
        except MaxError as error:
            embedder = None
            self._notices.append(f"{error} Until then, memories are found by their words alone.")
        self._archive, self._facts = Archive(setup, self.log, embedder), Keeper(embedder.embed if embedder else None)
        self._attention, self.cache = Attention(), self._archive.cache
        self._distress = Distress(embedder.embed) if embedder else None
        self._is_drowsy = False
        self._engine_loader = Timer(ENGINE_DELAY_S, load_engine)

    def backlog(self) -> Iterator[Event]:
        return self.log.events(0, self.resumes_at(), UNCACHED)

    def resumes_at(self) -> int:
        return self._archive.cache.position

    def fold(self, event: Event) -> None:
        for part in (self._archive, self._facts, self._attention):
            part.fold(event)

    def settle(self) -> None:
        self._archive.settle()

    def save(self, position: int) -> None:
        self._archive.save(position)

    def fragmentation(self) -> str | None:
        return self._archive.fragmentation()

    def compact(self) -> None:
        self._archive.compact()

    def idle(self) -> None:
        self._is_drowsy = True  # sleep reads what folds change, so it waits for the lock that `tick` holds

    def tick(self) -> None:
        if self._engine_loader.ident is None:
            self._engine_loader.start()
        self._facts.index_some()
        if self._is_drowsy and (drafts := self._attention.sleep(datetime.now(UTC))):
            self.append(drafts)
        self._is_drowsy = False

    def respond(self, turn: Turn, elsewhere: Sequence[Held] = ()) -> Outcome | None:
        """If the turn is about memory itself: forgetting, sharing, correcting or reviewing.

        `elsewhere` is what other managers hold on the speaker, which a request to forget covers too.
        """

        def others(words: str) -> list[Held]:
            wanted = set(search_terms(words))
            mentions = [held for held in elsewhere if wanted and wanted.issubset(search_terms(held.text))]
            return self._archive.mentioning(turn.member, words) + mentions

        return self._facts.respond(turn, others) or self._attention.respond(turn)

    def first_aid(self, text: str) -> str | None:
        """Guidance, if the words sound like an emergency. It is asked here because the embedding model is here."""
        return self._distress.guidance(text) if self._distress else None

    def happening(self, turn: Turn) -> Answer | None:
        """The facts that fall on the day that the turn names."""
        return self._facts.happening(turn)

    def namesake(self, turn: Turn, name: str) -> Answer | None:
        return self._facts.namesake(turn, name)

    def is_own(self, turn: Turn, thing: str) -> bool:
        """Whether "the goldfish" is plainly the speaker's."""
        return self._facts.is_own(turn, thing)

    def threads(self, turn: Turn) -> Answer | None:
        return self._attention.briefing(turn)

    def bring_up(self, turn: Turn) -> Outcome | None:
        return self._attention.bring_up(turn)

    def unsummarised(self, now: datetime) -> Conversation | None:
        return self._attention.unsummarised(now)

    def tell(self, turn: Turn, statement: str) -> Outcome:
        return self._facts.tell(turn, statement)

    def answer(self, turn: Turn) -> Found:
        """From facts or, failing that, from documents."""

        def statements(question: str) -> list[str]:
            return [hit.id for hit in self._archive.recall(turn.member, question, RECALLED)]

        found = self._facts.answer(turn, statements)
        if found.answer.intent in ("unknown", "nearest"):
            quoted = self._archive.quote(turn.member, turn.text, turn.tzinfo, turn.names[turn.member])
            return found._replace(answer=quoted) if quoted else found
        return found

    def recall(self, member: str, query: str, count: int, names: dict[str, str]) -> list[Hit]:
        weight = partial(self._attention.weight, now=datetime.now(UTC))
        hits = self._archive.recall(member, query, max(count, WEIGHED), weight)
        return self._facts.recall(member, query, names, hits)[:count]

    def familiar(self, member: str, names: dict[str, str], heard: str) -> list[str]:
        """The wording of facts that they may see: the latest, and those with a name that sounds like a word `heard`."""
        return self._facts.familiar(member, names, heard)

    def find_told(self, member: str, names: dict[str, str], text: str) -> tuple[list[Node], dict[str, str]]:
        return self._facts.web(member, names).find(text)

    def visit_told(self, member: str, names: dict[str, str], visit: Visit, called: list[str]) -> Told | None:
        return self._facts.web(member, names).around(visit, called)

    def held(self, member: str) -> list[Held]:
        return self._facts.held(member) + self._archive.held(member) + self._attention.held(member)

    def browse(self, turn: Turn, request: Browse, elsewhere: Sequence[Held]) -> Page:
        view, scores = self._facts.view(turn), dict[str, float]()
        if request.query:
            scores = self._archive.ranked(turn.member, request.query, browsing.RANKED)
            scores |= {hit.id: hit.score for hit in self._facts.strays(turn.member, request.query, turn.names)}
        rows = browsing.rows(view, [*self._archive.held(turn.member), *elsewhere])
        return browsing.page(request, view, rows, scores)

    def items(self, turn: Turn, ids: set[str], elsewhere: Sequence[Held]) -> list[Item]:
        """Those of the member's own that have these IDs."""
        rows = browsing.rows(view := self._facts.view(turn), [*self._archive.held(turn.member), *elsewhere])
        return [row.item(view) for row in rows if not ids.isdisjoint(row.ids) and not row.teller]

    def amend(self, turn: Turn, request: Correct | Share) -> Outcome:
        return tending.amend(turn, self._facts.view(turn), request)

    def parting(self, turn: Turn, wanted: str) -> tending.Parting | None:
        """What goes with the fact or passage of this ID, if the member has one."""
        return tending.parting(self._facts.view(turn), wanted, self._archive.held(turn.member))

    @concurrent
    def keep(self, member: str, step: Step) -> int:
        """One step of an ingest. Embedding is most of it, and is done outside the lock so that turns don't wait."""
        locked = peer(self.runtime, Memory)
        self._archive.prepare(locked.unknown(member, step))
        return locked.store(member, step)

    def unknown(self, member: str, step: Step) -> list[PassageKept]:
        return self._archive.unknown(member, step)

    def store(self, member: str, step: Step) -> int:
        return self._archive.keep(member, step, self.append)

    def digest(self, names: dict[str, str]) -> str:
        return hashlib.sha256((self._archive.digest(names) + self._facts.digest(names)).encode()).hexdigest()
