"""The one door to the managers. A turn is: log what was heard, find an answer, log the reply."""

import hashlib
import threading
from collections import defaultdict
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from dateutil import tz

from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.memory.files import read_private
from max3.actors.memory.manager import Memory
from max3.actors.reports import Hit, Ingested
from max3.actors.requests import Ask, Ingest, Recall
from max3.config.errors import MaxError
from max3.events.conversation import Answer, Focus, Kind, ReplyGiven, StatementHeard, UtteranceHeard
from max3.events.envelope import Draft, Event, new_id
from max3.events.household import MemberJoined
from max3.language.acts import Act, act_of
from max3.language.phrasing import TALK
from max3.language.words import CLASS, trimmed, words_of
from max3.sources import origin_of

FOLLOW_UP_WINDOW = timedelta(minutes=10)
STATEMENTS_PER_STEP = 50  # of a private file: other members' turns wait while one step is embedded
# The household's own Florence or Marek comes before the gazetteer's, so memory is asked about these too.
ALSO_PERSONAL = ("description", "where")


def _say(phrase: str, kind: Kind, intent: str | None = None, focus: Focus | None = None) -> Answer:
    return Answer(
        text=TALK[phrase], kind=kind, intent=intent or phrase, confidence=float(kind == "ack"), focus=focus or Focus()
    )


class Orchestrator(Manager):
    name = "orchestrator"
    folds = (MemberJoined,)
    folds_recent = (ReplyGiven,)

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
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
        if reply.answer.intent not in ("thanks", "noted", "doubt", "yes", "silence", "provenance"):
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
        at, turn = request.at or datetime.now(UTC), request.correlation_id
        with self._speaking[request.user]:
            member = self._member(request.user)
            act = self._act(member, request.say, at)
            if self.setup.home.read_only:
                answer = _say("read_only", "refusal") if act.statement else self._respond(member, request, act, at)
                self._note(member, ReplyGiven(answer=answer, at=at))
                return answer
            heard = UtteranceHeard(speaker=request.user, text=request.say, at=at, zone=request.zone)
            heard = StatementHeard(**dict(heard), statement=act.statement) if act.statement else heard
            (receipt,) = self.append([Draft(heard, turn, owner=member, once=f"{member}/{turn}/heard")])
            if receipt.duplicate and (given := self._reply_to(receipt.id, receipt.seq)):
                return given
            reply = ReplyGiven(answer=self._respond(member, request, act, at), at=at)
            derived = (receipt.id, *(source.event_id for source in reply.answer.sources))
            self.append([Draft(reply, turn, receipt.id, member, derived, once=f"{member}/{turn}/reply")])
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

    def _act(self, member: str, text: str, at: datetime) -> Act:
        act, last = act_of(text), self._recent(self._last_reply.get(member), at)
        return Act("statement", last.focus.offer) if act.name == "yes" and last and last.focus.offer else act

    def _respond(self, member: str, request: Ask, act: Act, at: datetime) -> Answer:
        last, zone = self._recent(self._last_answer.get(member), at), tz.gettz(request.zone) or UTC
        focus = last.focus.model_copy(update={"offer": None}) if last else Focus()
        match act.name:
            case "statement":
                self._memory.caught_up()  # it has reacted, so the statement is kept
                if objection := self._knowledge.objection(act.statement or "", at):
                    text = f"I'll remember that you said so, but my sources disagree. {objection.text}"
                    return objection.model_copy(update={"text": text, "kind": "ack", "intent": "statement"})
                return _say("kept", "ack", "statement")
            case "question" | "unclear":
                if answer := self._answer(member, request.say, focus, at, zone):
                    return answer
                words = trimmed(words_of(request.say))
                if act.name == "unclear" and len(words) > 1 and words[0] not in ("and", "no"):
                    return _say("unclear", "question", focus=Focus(offer=request.say.strip()))
                return _say("never_told" if CLASS.possessives.intersection(words) else "unknown", "unknown", "unknown")
            case "order":
                found = self._knowledge.answer(request.say, Focus(), at)  # "find the capital of Peru" is no action
                return (
                    found
                    if found and found.kind == "answer" and found.intent != "description"
                    else _say("order", "refusal")
                )
            case "provenance":
                if not last or not last.chain:
                    return _say("no_sources", "unknown", act.name)
                return last.model_copy(update={"text": " ".join(last.chain), "kind": "answer", "intent": act.name})
            case "memories":
                return self._memory.overview(member, zone) or _say("no_memories", "unknown", act.name)
            case _:
                return _say(act.name, "question" if act.name == "silence" else "ack")

    def _answer(self, member: str, text: str, focus: Focus, at: datetime, zone: tzinfo) -> Answer | None:
        world = self._knowledge.answer(text, focus, at)
        is_general = not {"a", "an"}.isdisjoint(words_of(text))  # "what is a cat" is not about mine
        if world and world.kind != "unknown" and (world.intent not in ALSO_PERSONAL or is_general):
            return world
        own = self._memory.answer(member, text, zone)
        if not (own and world and world.kind == "answer"):
            return own or world
        joined = {"text": f"{own.text} From my other sources: {world.text}", "sources": own.sources + world.sources}
        return world.model_copy(update=joined | {"chain": own.chain + world.chain})

    @concurrent
    def recall(self, request: Recall) -> list[Hit]:
        member = self._members.get(request.user)
        return self._memory.recall(member, request.query, request.k) if member else []

    @concurrent
    def ingest(self, request: Ingest) -> Ingested:
        if self.setup.home.read_only:
            raise MaxError("This home is a read-only replay. Use its parent to add anything.")
        origin = origin_of(request.path, request.format, request.source)
        if request.user is None:
            return self._knowledge.ingest(origin)
        file = read_private(origin)  # first, so that a bad file makes no member
        with self._speaking[request.user]:
            member = self._member(request.user)
        now, statements = datetime.now(UTC), file.statements
        steps = (statements[n : n + STATEMENTS_PER_STEP] for n in range(0, len(statements), STATEMENTS_PER_STEP))
        added = sum(self._memory.keep(member, origin.source, step, now) for step in steps)
        self._memory.caught_up()
        return Ingested.of(added, len(statements) - added, file.rejected)

    @concurrent
    def cypher(self, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._knowledge.cypher(query, parameters)

    @concurrent
    def digest(self) -> str:
        names = {member: name for name, member in self._members.copy().items()}
        parts = self._knowledge.digest(), self._memory.digest(names)
        return hashlib.sha256("".join(parts).encode()).hexdigest()
