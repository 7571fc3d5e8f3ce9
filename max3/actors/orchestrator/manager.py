"""The one door to the managers. A turn is: log what was heard, find an answer, log the reply."""

import hashlib
import threading
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from max3.actors.agenda.manager import Agenda
from max3.actors.curiosity.report import Gaps
from max3.actors.exchange.tending.report import Act, Browse, Done, Forget, Loss, Page, Plans
from max3.actors.knowledge.manager import Knowledge
from max3.actors.machine.quiet import disturb
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.memory.manager import Memory
from max3.actors.observer.report import Trace, Waterfall
from max3.actors.observer.stopwatch import Stopwatch
from max3.actors.observer.waterfall import waterfall
from max3.actors.orchestrator.admission.gate import Gate
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.orchestrator.conversation.answering import say
from max3.actors.orchestrator.conversation.context import Contexts
from max3.actors.orchestrator.conversation.dialogue import Dialogue
from max3.actors.orchestrator.conversation.mishearing import Mishearing
from max3.actors.orchestrator.doors import review
from max3.actors.orchestrator.doors.agents import Agents
from max3.actors.orchestrator.doors.files import Files
from max3.actors.orchestrator.doors.memories import Memories
from max3.actors.orchestrator.doors.outside import Outside
from max3.actors.orchestrator.doors.voices import Voices
from max3.actors.orchestrator.erasure.eraser import FORGOTTEN, Eraser, withdraws
from max3.actors.orchestrator.erasure.expiry import Expiry
from max3.actors.orchestrator.idle.briefings import Briefings
from max3.actors.orchestrator.parts.books import Books
from max3.actors.orchestrator.parts.camera import Camera
from max3.actors.orchestrator.parts.claims import Claims
from max3.actors.orchestrator.parts.introspection import Introspection
from max3.actors.orchestrator.parts.lookups import Lookups
from max3.actors.orchestrator.parts.proposals import Proposals
from max3.actors.reports import Announcement, Held, Hit, Ingested, Member, Pending
from max3.actors.requests import Ask, Decide, Ingest, Mark, Personal, Recall, Remove, Request, Wonder
from max3.actors.sight.report import Unenroll
from max3.actors.skills.cognition.ledger import Holdings
from max3.actors.skills.fluency.summarising import Summarising
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.actors.voice.report import Change, Profile
from max3.actors.workspaces.manager import Workspaces
from max3.actors.workspaces.report import Work
from max3.config.errors import MaxError
from max3.events.conversation import Answer, ReplyGiven, UtteranceHeard
from max3.events.envelope import Draft, Event
from max3.events.household import GUEST, MemberMarked
from max3.events.registry import Payload
from max3.language import load
from max3.storage.log.reader import LogReader

NOT_FOR_GUESTS = Answer(text=load("privacy")["replies"]["guest"], kind="refusal", intent="guest")


class Orchestrator(Manager):
    name = "orchestrator"
    folds = (*Roster.folds, *Claims.folds, *Introspection.folds, *Lookups.folds, *Books.folds, *Proposals.folds)
    folds_recent = Contexts.folds  # older tombstones don't matter: what they erased is never seen

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        runtime = self._stopwatch = Stopwatch(runtime)
        super().__init__(setup, runtime)
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._roster, self._camera = Roster(self), Camera(self)
        self._claims, self._introspection = Claims(self, self._roster), Introspection(self)
        self._lookups, self._books = Lookups(self, self._roster), Books(self, self._roster)
        self._agenda, self._workspaces = peer(runtime, Agenda), peer(runtime, Workspaces)
        self._proposals = Proposals(self)
        self._dialogue = Dialogue(
            self, self._camera, self._claims, self._introspection, self._lookups, self._books, self._proposals
        )
        self._contexts, self._gate = Contexts(), Gate()
        self._eraser = Eraser(self, self._gate)
        self._mishearing = Mishearing(runtime)
        self._voices = Voices(self, self._roster, self._gate, self._eraser.forget)
        self._expiry = Expiry(LogReader(setup.home), self.append, setup.settings.privacy.keep_days)
        self._summarising = Summarising(self, self._gate.together)
        self._speaking: dict[str, threading.Lock] = defaultdict(threading.Lock)
        outside = Outside(runtime, self._books)
        self._working = Agents(self, self._roster, self._gate, self._eraser, self._speaking, outside)
        self._ingesting = Files(self, self._roster, self._gate, self._speaking, self._working.work)
        self._tending = Memories(self, self._roster, self._gate, self._eraser, self._speaking, self._dialogue)
        self._briefings = Briefings(self, self._roster, self._gate)

    def fold(self, event: Event) -> None:
        for part in (
            self._roster,
            self._contexts,
            self._eraser,
            self._claims,
            self._introspection,
            self._lookups,
            self._books,
            self._proposals,
            self._stopwatch,
        ):
            part.fold(event)

    def settle(self) -> None:
        self.setup = self._proposals.dials.setup()

    def tick(self) -> None:
        if self._expiry.is_overdue():
            self._expiry.step()

    def idle(self) -> None:
        if not self.setup.home.read_only:
            if self._expiry.is_due():
                self._expiry.step()
            with self._gate.together():
                self._claims.idle()
            self._summarising.idle(self._roster.children)
            self._briefings.idle()
            self._lookups.idle()

    @concurrent
    def ask(self, request: Ask) -> Answer:
        key = request.correlation_id
        disturb(self.setup.home)
        with self._speaking[request.user], self._stopwatch.timing():
            if self._eraser.has_begun(key):
                with self._gate.alone():
                    self._eraser.finish(key)
                return FORGOTTEN
            with self._gate.together():
                turn = self._turn(request)
                if not turn.is_logged_in(self.setup.home):
                    return self._unlogged(turn)
                heard = UtteranceHeard(speaker=request.user, text=turn.text, at=turn.at, zone=request.zone)
                (receipt,) = self.append([Draft(heard, key, owner=turn.member, once=f"{turn.member}/{key}/heard")])
                if receipt.duplicate and (given := self._reply_to(receipt.id, receipt.seq)):
                    return given
                turn = turn._replace(heard=receipt.id)
                self._stopwatch.keep(receipt.id)
                outcome = self._dialogue.respond(turn)
                if not outcome.forget and not withdraws(outcome.drafts):
                    receipts = self.append(_drafts(turn, outcome))
                    self._contexts.note(turn.member, ReplyGiven(answer=outcome.answer, at=turn.at), receipts[-1])
                    return outcome.answer
            with self._gate.alone():
                self._erase(turn, outcome)
            return outcome.answer

    def _turn(self, request: Ask) -> Turn:
        find = self._roster.admit if request.joins or request.user == GUEST else self._roster.require
        at, member = request.at or datetime.now(UTC), find(request.user)
        names, is_pretend = {} if member == GUEST else self._roster.names, request.at is not None
        last, topic = self._contexts.of(member, at)
        turn = Turn(request.correlation_id, "", member, request.say, at, request.zone, is_pretend, names, last, topic)
        turn = turn._replace(is_child=member in self._roster.children, prosody=request.prosody)
        return turn._replace(text=self._mishearing.meant(turn), is_aloud=True) if request.aloud else turn

    @concurrent
    def hints(self, name: str | None) -> list[str]:
        """Names to bias a transcription with, for this speaker or for anyone."""
        return self._mishearing.hints(self._roster.ids.get(name or ""), self._roster.names)

    def _unlogged(self, turn: Turn) -> Answer:
        answer, drafts, forget = self._dialogue.respond(turn)
        if drafts or forget:
            answer = NOT_FOR_GUESTS if turn.is_guest else say("read_only", "refusal")
        self._contexts.note(turn.member, ReplyGiven(answer=answer, at=turn.at))
        return answer

    def _erase(self, turn: Turn, outcome: Outcome) -> None:
        if not outcome.forget:
            self._eraser.withdraw(turn.member, _drafts(turn, outcome))
            return
        asked_back = self._contexts.last_id(turn.member) if turn.last and turn.last.kind == "question" else None
        # The reply that is spoken may name what was forgotten, so a blank one is logged in its place.
        *drafts, reply = _drafts(turn, outcome._replace(answer=FORGOTTEN))
        request = [turn.heard, *filter(None, [asked_back])]
        forget = outcome.forget._replace(stays=turn.member in self._roster.children)
        self._eraser.forget(turn.member, turn.id, forget, request, [*drafts, reply._replace(derived_from=())])

    def _reply_to(self, heard_id: str, position: int) -> Answer | None:
        """A retried request gets the reply that was already given."""
        for event in self.log.events(position, types=[ReplyGiven]):
            if event.causation_id == heard_id and isinstance(event.payload, ReplyGiven):
                return event.payload.answer
        return None

    @concurrent
    def collect(self, name: str) -> list[str]:
        member = self._roster.ids.get(name)
        proposed = self._proposals.collect(name)  # a chat may be open before its member's first turn
        if not member or self.setup.home.read_only:
            return proposed
        with self._gate.together():
            return [*self._agenda.collect(member), *self._lookups.collect(member), *proposed]

    @concurrent
    def waterfall(self, request: Trace) -> Waterfall | None:
        return waterfall(self.setup.home, request.user, request.turn, self._stopwatch.laps)

    @concurrent
    def announce(self) -> list[Announcement]:
        return [*self._voices.announce(), *self._lookups.follow_ups.announcements(self._roster.names)]

    @concurrent
    def profiles(self, encoder: str | None) -> dict[str, Profile]:
        return self._voices.profiles(encoder)

    @concurrent
    def change_voice(self, request: Change) -> None:
        with self._speaking[request.user]:
            self._voices.change(request)

    @concurrent
    def record(self, name: str, key: str, payload: Payload) -> None:
        """Log one personal event for a member, outside any turn. A new name makes a member."""
        self.setup.home.require_writable()
        with self._speaking[name], self._gate.together():
            member = self._roster.admit(name)
            self.append([Draft(payload, key, owner=member, once=f"{member}/{key}/{payload.type}")])

    def member(self, name: str) -> str | None:
        """Their ID, unless it is nobody's name."""
        return self._roster.ids.get(name)

    def holdings(self, member: str | None) -> Holdings:
        return self._claims.holdings(member)

    @concurrent
    def forget_face(self, request: Unenroll) -> bool:
        self.setup.home.require_writable()
        with self._speaking[request.user], self._gate.alone():
            if (prints := self._camera.prints(member := self._roster.require(request.user))).ids:
                self._eraser.forget(member, request.correlation_id, prints)
        return bool(prints.ids)

    @concurrent
    def pending(self, request: Personal) -> list[Pending]:
        return review.pending(self, self._roster.ids.get(request.user))

    @concurrent
    def decide(self, request: Decide) -> Pending:
        with self._speaking[request.user], self._gate.together():
            return review.decide(self, self._roster.require(request.user), self._roster.names, request)

    @concurrent
    def recall(self, request: Recall) -> list[Hit]:
        disturb(self.setup.home)
        member = self._roster.ids.get(request.user)
        return self._memory.recall(member, request.query, request.k, self._roster.names) if member else []

    @concurrent
    def gaps(self, request: Wonder) -> Gaps:
        with self._gate.together():
            member = self._roster.ids.get(request.user)
            return self._dialogue.gaps(
                member, self._roster.names, datetime.now(UTC), request.count, request.conjectures
            )

    @concurrent
    def held(self, request: Personal) -> list[Held]:
        """The oldest first, and with audiences by name."""
        member = self._roster.ids.get(request.user)
        parts = self._memory, self._agenda, self._claims, self._lookups.follow_ups
        found = [held for part in parts for held in part.held(member)] if member else []
        named = [held.model_copy(update={"shared_with": self._roster.named(held.shared_with)}) for held in found]
        return sorted(named, key=lambda held: held.time)

    @concurrent
    def browse(self, request: Browse) -> Page:
        return self._tending.browse(request)

    @concurrent
    def plans(self, request: Personal) -> Plans:
        return self._tending.plans(request)

    @concurrent
    def loss(self, request: Forget) -> Loss:
        return self._tending.loss(request)

    @concurrent
    def tend(self, request: Act) -> Done:
        return self._tending.act(request)

    @concurrent
    def ingest(self, request: Ingest) -> Ingested:
        return self._ingesting.ingest(request)

    @concurrent
    def work(self, request: Work) -> dict[str, Any]:
        return self._working.work(request)

    @concurrent
    def books(self, request: Request) -> Any:
        return self._books.serve(request)

    def members(self) -> list[Member]:
        return self._roster.members()

    @concurrent
    def admit(self, request: Personal) -> str:
        """A member's ID. A new name makes a member, except in a replay."""
        with self._speaking[request.user]:
            if self.setup.home.read_only and all(member.name != request.user for member in self.members()):
                raise MaxError(f"This replay has no member called {request.user!r}. `max3 members` lists them.")
            return self._roster.admit(request.user)

    @concurrent
    def mark(self, request: Mark) -> None:
        """A child can be marked before their first turn."""
        self.setup.home.require_writable()
        with self._speaking[request.user]:
            member = self._roster.admit(request.user) if request.child else self._roster.require(request.user)
            key = request.correlation_id
            self.append([Draft(MemberMarked(child=request.child), key, owner=member, once=f"{member}/{key}")])

    @concurrent
    def remove(self, request: Remove) -> None:
        self.setup.home.require_writable()
        with self._speaking[request.user], self._gate.alone():
            if self._eraser.has_begun(key := request.correlation_id):
                self._eraser.finish(key)
            else:
                member = self._roster.require(request.user)
                stays = request.keeps_mark and member in self._roster.children
                self._eraser.forget(member, key, Forgetting(everything=True, stays=stays))

    @concurrent
    def cypher(self, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._knowledge.cypher(query, parameters)

    @concurrent
    def digest(self) -> str:
        names = self._roster.names
        parts = self._knowledge.digest(), self._memory.digest(names), self._agenda.digest(names)
        return hashlib.sha256("".join([*parts, self._workspaces.digest(), self._books.digest()]).encode()).hexdigest()


def _drafts(turn: Turn, outcome: Outcome) -> list[Draft]:
    """The outcome's own and then its reply, each keyed so that a retry can't log it twice."""
    cited = (source.event_id for source in outcome.answer.sources)
    drafts = (*outcome.drafts, turn.draft(ReplyGiven(answer=outcome.answer, at=turn.at), turn.heard, *cited))
    return [draft._replace(once=f"{turn.member}/{turn.id}/{n}") for n, draft in enumerate(drafts)]
