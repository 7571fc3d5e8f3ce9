"""Everything that members have told or given MAX: their facts, and their words for searching."""

import hashlib

from max3.actors.manager import Manager, Runtime, Setup
from max3.actors.memory.archive import Archive
from max3.actors.memory.facts.keeper import Found, Keeper
from max3.actors.memory.facts.ledger import Ledger
from max3.actors.memory.files import Step
from max3.actors.reports import Held, Hit
from max3.actors.turn import Outcome, Turn
from max3.config.errors import MaxError
from max3.events.envelope import Event
from max3.language.embedder import Embedder


class Memory(Manager):
    name = "memory"
    folds = tuple({*Archive.folds, *Ledger.folds})

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        try:
            embedder = Embedder(*setup.embedder) if setup.embedder else None
        except MaxError as error:
            embedder = None
            self._notices.append(f"{error} Until then, memories are found by their words alone.")
        self._archive, self._facts = Archive(setup, self.log, embedder), Keeper(embedder and embedder.embed)
        self.cache = self._archive.cache
        for event in self.log.events(0, self.resumes_at(), Ledger.folds):  # the facts have no cache
            self._facts.ledger.fold(event)

    def resumes_at(self) -> int:
        return self._archive.cache.position

    def fold(self, event: Event) -> None:
        self._archive.fold(event)
        self._facts.ledger.fold(event)

    def settle(self) -> None:
        self._archive.settle()

    def save(self, position: int) -> None:
        self._archive.save(position)

    def respond(self, turn: Turn) -> Outcome | None:
        """If the turn is about memory itself: forgetting, sharing, correcting or reviewing."""

        def passages(words: str) -> list[str]:
            found = self._archive.quote(turn.member, words, turn.tzinfo, turn.names[turn.member])
            return [source.event_id for source in found.sources if source.source != "you"] if found else []

        return self._facts.respond(turn, passages)

    def tell(self, turn: Turn, statement: str) -> Outcome:
        return self._facts.tell(turn, statement)

    def answer(self, turn: Turn) -> Found:
        """From facts or, failing that, from documents."""
        found = self._facts.answer(turn)
        if found.answer.kind == "unknown":
            quoted = self._archive.quote(turn.member, turn.text, turn.tzinfo, turn.names[turn.member])
            return found._replace(answer=quoted) if quoted and quoted.sources[0].source != "you" else found
        return found

    def recall(self, member: str, query: str, count: int) -> list[Hit]:
        hits = self._archive.recall(member, query, count)
        return hits

    def held(self, member: str) -> list[Held]:
        return self._facts.held(member) + self._archive.held(member)

    def keep(self, member: str, step: Step) -> int:
        return self._archive.keep(member, step, self.append)

    def digest(self, names: dict[str, str]) -> str:
        return hashlib.sha256((self._archive.digest(names) + self._facts.digest(names)).encode()).hexdigest()
