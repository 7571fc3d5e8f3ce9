"""The one door to the managers. A turn is: log what was heard, find an answer, log the reply."""

import hashlib
import threading
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any

from max3.actors.dialogue import SMALL_TALK, Dialogue, say
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.memory.files import read_private
from max3.actors.memory.manager import Memory
from max3.actors.reports import Hit, Ingested
from max3.actors.requests import Ask, Ingest, Recall
from max3.actors.turn import Turn
from max3.config.errors import MaxError
from max3.events.conversation import Answer, ReplyGiven, UtteranceHeard
from max3.events.envelope import Draft, Event, new_id
from max3.events.household import MemberJoined
from max3.sources import is_personal, origin_of

FOLLOW_UP_WINDOW = timedelta(minutes=10)


class Orchestrator(Manager):
    name = "orchestrator"
    folds = (MemberJoined,)
    folds_recent = (ReplyGiven,)

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._dialogue = Dialogue(runtime)
        self._members: dict[str, str] = {}  # ID by name
        self._last_reply: dict[str, ReplyGiven] = {}
        self._last_answer: dict[str, ReplyGiven] = {}  # small talk in between doesn't end a topic
        self._speaking: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def fold(self, event: Event) -> None:
        if event.owner and isinstance(event.payload, MemberJoined):
            self._members.setdefault(event.payload.name, event.owner)
        elif event.owner and isinstance(event.payload, ReplyGiven):
            self._note(event.owner, event.payload)

    def _note(self, member: str, reply: ReplyGiven) -> None:
        self._last_reply[member] = reply
        if reply.answer.intent not in SMALL_TALK:
            self._last_answer[member] = reply

    def _member(self, name: str) -> str:
        """A new name makes a new member. The caller holds that name's lock."""
        if name not in self._members and self.setup.home.read_only:
            self._members[name] = new_id()
        if name not in self._members:
            member = new_id()
            self.append([Draft(MemberJoined(name=name), new_id(), owner=member, once=member)])
            self.catch_up()  # if two attempts were logged, the first counts, now and after any restart
        return self._members[name]

    @concurrent
    def ask(self, request: Ask) -> Answer:
        at, key = request.at or datetime.now(UTC), request.correlation_id
        with self._speaking[request.user]:
            member = self._member(request.user)
            names = {member: name for name, member in self._members.copy().items()}
            last, topic = (self._recent(replies.get(member), at) for replies in (self._last_reply, self._last_answer))
            turn = Turn(key, "", member, request.say, at, request.zone, request.at is not None, names, last, topic)
            if self.setup.home.read_only:
                outcome = self._dialogue.respond(turn)
                answer = say("read_only", "refusal") if outcome.drafts or outcome.forget else outcome.answer
                self._note(member, ReplyGiven(answer=answer, at=at))
                return answer
            heard = UtteranceHeard(speaker=request.user, text=request.say, at=at, zone=request.zone)
            (receipt,) = self.append([Draft(heard, key, owner=member, once=f"{member}/{key}/heard")])
            if receipt.duplicate and (given := self._reply_to(receipt.id, receipt.seq)):
                return given
            turn = turn._replace(heard=receipt.id)
            outcome = self._dialogue.respond(turn)
            reply = ReplyGiven(answer=outcome.answer, at=at)
            drafts = (*outcome.drafts, turn.draft(reply, turn.heard, *(s.event_id for s in reply.answer.sources)))
            self.append([draft._replace(once=f"{member}/{key}/{n}") for n, draft in enumerate(drafts)])
            self._note(member, reply)
            return reply.answer

    def _reply_to(self, heard_id: str, position: int) -> Answer | None:
        """A retried request gets the reply that was already given."""
        for event in self.log.events(position, types=[ReplyGiven]):
            if event.causation_id == heard_id and isinstance(event.payload, ReplyGiven):
                return event.payload.answer
        return None

    @staticmethod
    def _recent(reply: ReplyGiven | None, at: datetime) -> Answer | None:
        return reply.answer if reply and abs(at - reply.at) <= FOLLOW_UP_WINDOW else None

    @concurrent
    def recall(self, request: Recall) -> list[Hit]:
        member = self._members.get(request.user)
        return self._memory.recall(member, request.query, request.k) if member else []

    @concurrent
    def ingest(self, request: Ingest) -> Ingested:
        if self.setup.home.read_only:
            raise MaxError("This home is a read-only replay. Use its parent to add anything.")
        origin = origin_of(request.path, request.format, request.source)
        if request.user is None and not is_personal(origin):
            return self._knowledge.ingest(origin)
        file = read_private(origin, request.zone)  # first, so that a bad file makes no member
        name = request.user or request.member
        with self._speaking[name]:
            member = self._member(name)
        added = sum(self._memory.keep(member, step) for step in file.steps)
        self._memory.caught_up()
        return Ingested.of(added, file.count - added, file.rejected)

    @concurrent
    def cypher(self, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._knowledge.cypher(query, parameters)

    @concurrent
    def digest(self) -> str:
        names = {member: name for name, member in self._members.copy().items()}
        parts = self._knowledge.digest(), self._memory.digest(names)
        return hashlib.sha256("".join(parts).encode()).hexdigest()
