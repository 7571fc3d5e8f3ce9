"""Answer an agent from beyond its workspace: from the world, as for a guest, and with a grant from its member."""

import re
from datetime import UTC, datetime

from max3.actors.manager import Runtime, peer
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.conversation.answering import PERSONAL, Answering
from max3.actors.orchestrator.parts.books import Books
from max3.actors.turn import Outcome, Turn
from max3.actors.workspaces.asking import Answered
from max3.actors.workspaces.desk import Seat
from max3.events.conversation import Answer
from max3.events.household import GUEST
from max3.language.words import words_of


class Outside:
    def __init__(self, runtime: Runtime, answering: Answering, books: Books) -> None:
        self._memory, self._answering, self._books = peer(runtime, Memory), answering, books

    def completed(self, own: Answered, question: str, seat: Seat, name: str, zone: str | None) -> Answered:
        """Nothing is logged, so an agent's question leaves no gap and can ask for no lookup."""
        if own.kind == "answer":
            return own
        turn = Turn(seat.key, "", GUEST, question, datetime.now(UTC), zone, False, {})
        if own.reads_household:
            # With no other names, what other members have shared is out of view: it is not this member's to grant.
            own_turn = turn._replace(member=seat.member, names={seat.member: name}, text=_first_person(question, name))
            told = self._memory.answer(own_turn).answer
            if told.kind == "answer" and told.intent != "nearest":
                return _as(own, told, "household")
        if PERSONAL.isdisjoint(words_of(question)) and (known := self._world(turn)).kind == "answer":
            return _as(own, known, "world")
        return own

    def _world(self, turn: Turn) -> Answer:
        outcome = self._books.respond(turn)
        return (outcome or self._books.amended(turn, Outcome(self._answering.look_up(turn)))).answer


def _first_person(question: str, name: str) -> str:
    """An agent speaks of its user, and memory is asked as they would ask it."""
    them = rf"\b(?:the user|{re.escape(name)})"
    for said, meant in ((f"{them}['’]s", "my"), (f"does {them}", "do I"), (f"is {them}", "am I"), (them, "I")):
        question = re.sub(rf"{said}\b", meant, question, flags=re.IGNORECASE)
    return question


def _as(own: Answered, answer: Answer, origin: str) -> Answered:
    return own.model_copy(update={"text": answer.text, "kind": "answer", "origin": origin, "sources": answer.sources})
