"""The one door to the managers. A turn is: log what was heard, find an answer, log the reply."""

import hashlib
from datetime import UTC, datetime

from max3.actors.agenda.manager import Agenda
from max3.actors.knowledge.manager import Knowledge
from max3.actors.machine.quiet import disturb
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.memory.manager import Memory
from max3.actors.observer.report import Trace, Waterfall
from max3.actors.observer.stopwatch import Stopwatch
from max3.actors.observer.waterfall import waterfall
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.conversation.answering import Answering, say
from max3.actors.orchestrator.conversation.context import Contexts
from max3.actors.orchestrator.conversation.dialogue import Dialogue
from max3.actors.orchestrator.conversation.mishearing import Mishearing
from max3.actors.orchestrator.doors.agents import Agents
from max3.actors.orchestrator.doors.files import Files
from max3.actors.orchestrator.doors.library import Library
from max3.actors.orchestrator.doors.membership import Membership
from max3.actors.orchestrator.doors.memories import Memories
from max3.actors.orchestrator.doors.news import News
from max3.actors.orchestrator.doors.outside import Outside
from max3.actors.orchestrator.doors.review import Review
from max3.actors.orchestrator.doors.voices import Voices
from max3.actors.orchestrator.erasure.eraser import FORGOTTEN, Eraser, withdraws
from max3.actors.orchestrator.erasure.expiry import Expiry
from max3.actors.orchestrator.idle.briefings import Briefings
from max3.actors.requests import Ask
from max3.actors.skills.fluency.summarising import Summarising
from max3.actors.turn import Outcome, Turn
from max3.actors.workspaces.manager import Workspaces
from max3.events.conversation import Answer, ReplyGiven, UtteranceHeard
from max3.events.envelope import Draft, Event
from max3.events.household import GUEST
from max3.language import load
from max3.storage.log.reader import LogReader

NOT_FOR_GUESTS = Answer(text=load("privacy")["replies"]["guest"], kind="refusal", intent="guest")


class Orchestrator(Manager):
    """A request that is no turn goes to one of its public attributes: `peer(runtime, Orchestrator).files.ingest(…)`."""

    name = "orchestrator"
    folds = (*Roster.folds, *Dialogue.folds)
    folds_recent = Contexts.folds  # older tombstones don't matter: what they erased is never seen

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        runtime = self._stopwatch = Stopwatch(runtime)
        super().__init__(setup, runtime)
        usher = self.usher = Usher(self)
        self.roster, self._gate = usher.roster, usher.gate
        eraser = self._eraser = Eraser(self, usher.gate)
        answering = Answering(runtime)
        dialogue = self._dialogue = Dialogue(self, usher.roster, answering)
        self._contexts, self._mishearing = Contexts(), Mishearing(runtime)

        self.agents = Agents(self, usher, eraser, Outside(runtime, answering, dialogue.books))
        self.claims = dialogue.claims
        self.files = Files(self, usher, self.agents)
        self.library = Library(self, usher.roster, dialogue.books)
        self.membership = Membership(self, usher, eraser, dialogue.camera)
        self.memories = Memories(self, usher, eraser, dialogue.recollection)
        self.news = News(self, usher, dialogue)
        self.review = Review(self, usher)
        self.voices = Voices(self, usher, eraser, self._mishearing)

        self._expiry = Expiry(LogReader(setup.home), self.append, setup.settings.privacy.keep_days)
        self._summarising, self._briefings = Summarising(self, usher.gate.together), Briefings(self, usher)

    def fold(self, event: Event) -> None:
        for part in (self.roster, self._contexts, self._eraser, self._dialogue, self._stopwatch):
            part.fold(event)

    def settle(self) -> None:
        self.setup = self._dialogue.proposals.dials.setup()

    def tick(self) -> None:
        if self._expiry.is_overdue():
            self._expiry.step()

    def idle(self) -> None:
        if not self.setup.home.read_only:
            if self._expiry.is_due():
                self._expiry.step()
            with self._gate.together():
                self.claims.idle()
            self._summarising.idle(self.roster.children)
            self._briefings.idle()
            self._dialogue.lookups.idle()

    @concurrent
    def ask(self, request: Ask) -> Answer:
        key = request.correlation_id
        disturb(self.setup.home)
        with self.usher.speaking(request.user), self._stopwatch.timing():
            if self._eraser.has_begun(key):
                with self._gate.alone():
                    self._eraser.resume(key)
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
        find = self.roster.admit if request.joins or request.user == GUEST else self.roster.require
        at, member = request.at or datetime.now(UTC), find(request.user)
        names, is_pretend = {} if member == GUEST else self.roster.names, request.at is not None
        last, topic, earlier = self._contexts.of(member, at)
        turn = Turn(request.correlation_id, "", member, request.say, at, request.zone, is_pretend, names, last, topic)
        turn = turn._replace(is_child=member in self.roster.children, prosody=request.prosody, earlier=earlier)
        return turn._replace(text=self._mishearing.meant(turn), is_aloud=True) if request.aloud else turn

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
        forget = outcome.forget._replace(stays=turn.member in self.roster.children)
        self._eraser.forget(turn.member, turn.id, forget, request, [*drafts, reply._replace(derived_from=())])

    def _reply_to(self, heard_id: str, position: int) -> Answer | None:
        """A retried request gets the reply that was already given."""
        for event in self.log.events(position, types=[ReplyGiven]):
            if event.causation_id == heard_id and isinstance(event.payload, ReplyGiven):
                return event.payload.answer
        return None

    @concurrent
    def waterfall(self, request: Trace) -> Waterfall | None:
        return waterfall(self.setup.home, request.user, request.turn, self._stopwatch.laps)

    @concurrent
    def digest(self) -> str:
        runtime, names = self.runtime, self.roster.names
        parts = (
            peer(runtime, Knowledge).digest(),
            peer(runtime, Memory).digest(names),
            peer(runtime, Agenda).digest(names),
            peer(runtime, Workspaces).digest(),
            self._dialogue.books.digest(),
        )
        return hashlib.sha256("".join(parts).encode()).hexdigest()


def _drafts(turn: Turn, outcome: Outcome) -> list[Draft]:
    """The outcome's own and then its reply, each keyed so that a retry can't log it twice."""
    reply = turn.draft(ReplyGiven(answer=outcome.answer, at=turn.at), turn.heard, *outcome.answer.rests_on)
    return [draft._replace(once=f"{turn.member}/{turn.id}/{n}") for n, draft in enumerate((*outcome.drafts, reply))]
