"""The library's side of a conversation: answer from a book, and choose the next."""

import hashlib
from datetime import datetime

from max3.actors.manager import Manager
from max3.actors.orchestrator.parts.interests import interests, works
from max3.actors.skills.library.answering import Answering, suggested
from max3.actors.skills.library.asking import question_in
from max3.actors.skills.library.holdings import Holdings
from max3.actors.skills.library.suggesting import Ranked, ranked
from max3.actors.turn import Outcome, Turn
from max3.events.envelope import Event
from max3.events.registry import Payload

MOST_SAID = 3  # suggestions in a reply


class Books:
    folds: tuple[type[Payload], ...] = Holdings.folds

    def __init__(self, manager: Manager) -> None:
        self._manager, self.holdings = manager, Holdings()
        self._answering = Answering(self.holdings)

    def fold(self, event: Event) -> None:
        self.holdings.fold(event)

    def respond(self, turn: Turn) -> Outcome | None:
        """A turn that is plainly about a book."""
        question = question_in(turn, self.holdings)
        if not question or not question.is_plain:
            return None
        is_next = question.intent == "next"
        return Outcome(suggested(self._for(turn)) if is_next else self._answering.answer(turn, question))

    def amended(self, turn: Turn, outcome: Outcome) -> Outcome:
        """What a book has to add to the usual answer, or to say in place of "I don't know"."""
        if outcome.drafts or outcome.forget or not (question := question_in(turn, self.holdings)):
            return outcome
        if question.intent in ("mine", "next"):
            found = self._for(turn) if outcome.answer.kind != "answer" else []
            return Outcome(suggested(found)) if found else outcome
        return Outcome(self._answering.beside(turn, question, outcome.answer))

    def _for(self, turn: Turn) -> list[Ranked]:
        """What someone asked in private is not told to a room."""
        return self.ranked_for(None if turn.is_guest or turn.is_aloud else turn.member, turn.at)[:MOST_SAID]

    def ranked_for(self, member: str | None, now: datetime) -> list[Ranked]:
        found = works(self._manager, self.holdings)
        return ranked(found, interests(self._manager, member, now), self.holdings) if found else []

    def digest(self) -> str:
        """Empty if there are no books."""
        books = sorted(held.book.model_dump_json() for held in self.holdings.books.values())
        return hashlib.sha256("".join(books).encode()).hexdigest() if books else ""
