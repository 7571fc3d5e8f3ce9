"""Which part a turn belongs to. It is offered to each in order, and the first that takes it answers."""

from contextlib import suppress

from max3.actors.agenda.manager import Agenda
from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import HEARD, with_context
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.orchestrator.conversation.answering import Answering, joined
from max3.actors.orchestrator.erasure.eraser import withdraws
from max3.actors.orchestrator.parts.books import Books
from max3.actors.orchestrator.parts.camera import Camera
from max3.actors.orchestrator.parts.claims import Claims
from max3.actors.orchestrator.parts.dilemmas import Dilemmas
from max3.actors.orchestrator.parts.feelings import Feelings
from max3.actors.orchestrator.parts.guesses import Guesses
from max3.actors.orchestrator.parts.introspection import Introspection
from max3.actors.orchestrator.parts.lookups import Lookups
from max3.actors.orchestrator.parts.proposals import Proposals
from max3.actors.orchestrator.parts.recollection import Recollection
from max3.actors.orchestrator.parts.talk import UNANSWERED, Talk
from max3.actors.orchestrator.parts.wonders import ANSWERED, Wonders
from max3.actors.runtime.upkeep.watching.work import unless_down
from max3.actors.skills.fluency.asking import Asking
from max3.actors.skills.fluency.consulting import consulted
from max3.actors.skills.fluency.extracting import extracted
from max3.actors.skills.fluency.phrasing import chatted, phrased
from max3.actors.skills.fluency.understanding import confirmed, understood
from max3.actors.skills.reckoning import reckon
from max3.actors.turn import Outcome, Turn
from max3.actors.voice.adjusting import wish_in
from max3.actors.voice.manager import Voice
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.envelope import Event
from max3.language.clauses.moods import mood, without_exclamation
from max3.language.emergency import guidance
from max3.storage.log.reader import Types

# The replies that an emergency might have got.
UNHEEDED = (*UNANSWERED, ANSWERED, "statement", "unclear", "musing", "noted", "guest")
NO_GUESS = (("guess", "unknown"), ("similar", "unknown"))


def _emergency(turn: Turn) -> Outcome | None:
    advice = guidance(turn.text)
    return Outcome(Answer(text=advice, kind="answer", intent="emergency", confidence=1.0)) if advice else None


def _reckoned(turn: Turn) -> Outcome | None:
    return Outcome(answer) if (answer := reckon(turn)) else None


def _takes_back(outcome: Outcome) -> bool:
    return bool(outcome.forget) or withdraws(outcome.drafts)


class Dialogue:
    folds: Types = (*Claims.folds, *Introspection.folds, *Lookups.folds, *Books.folds, *Proposals.folds)

    def __init__(self, manager: Manager, roster: Roster, answering: Answering) -> None:
        self._manager, self._answering, runtime = manager, answering, manager.runtime
        self._memory, self._agenda, self._voice = peer(runtime, Memory), peer(runtime, Agenda), peer(runtime, Voice)
        self.proposals, self.books, self.camera = Proposals(manager), Books(manager), Camera(manager)
        self.lookups, self.claims = Lookups(manager, roster), Claims(manager, roster)
        self._introspection, self._feelings = Introspection(manager), Feelings(manager, answering)
        self._dilemmas, self._guesses = Dilemmas(manager), Guesses(runtime)
        self._talk = Talk(runtime, answering, self.books, self.claims, self._guesses, self.lookups)
        self.wonders = Wonders(runtime, self._talk)
        self.recollection = Recollection(manager, self.claims, self._dilemmas, self.wonders, self.lookups.follow_ups)

    def fold(self, event: Event) -> None:
        for part in (self.claims, self._introspection, self.lookups, self.books, self.proposals):
            part.fold(event)

    def respond(self, turn: Turn) -> Outcome:
        outcome = self._decided(turn)
        return outcome._replace(answer=with_context(outcome.answer, {HEARD: turn.heard}))  # for "forget that"

    def _decided(self, turn: Turn) -> Outcome:
        """First an emergency, then a cancelled proposal, a model that is asked by name, the agenda and the rest."""
        if urgent := _emergency(turn) or self.proposals.respond(turn):
            return urgent
        turn = confirmed(turn._replace(text=without_exclamation(turn.text)))
        asking = Asking(self._manager, turn)
        due, planned = self._planned(turn)
        opinion = consulted(asking)
        outcome = self._dated(turn, Outcome(opinion) if opinion else planned or self._offered(turn))
        if not _takes_back(outcome):
            outcome = self.lookups.finished(turn, self._finished(asking, outcome))
        if due and not _takes_back(outcome):  # what is due waits a turn, as it may be among what is taken back
            outcome = outcome._replace(answer=joined(due.answer, outcome.answer), drafts=due.drafts + outcome.drafts)
        return outcome

    def _offered(self, turn: Turn) -> Outcome:
        usual = (
            self.lookups.respond(turn)
            or self.books.respond(turn)
            or self._introspection.respond(turn)
            or self._feelings.respond(turn)
            or self.claims.respond(turn)
            or self._dilemmas.respond(turn)
            or _reckoned(turn)
            or self._voice_adjusted(turn)
            or self.camera.respond(turn)
            or self.wonders.respond(turn)
            or self._guesses.respond(turn)
            or self.recollection.respond(turn)
            or self._talk.respond(turn)
        )
        return self._heeded(turn, self.wonders.heard(turn, usual))

    def _planned(self, turn: Turn) -> tuple[Outcome | None, Outcome | None]:
        """What has fallen due, and the agenda's outcome if it takes the turn."""
        due, outcome = self._agenda.respond(turn)
        if outcome and outcome.answer.intent in ("list.read", "list.refused"):  # "your reading list" is MAX's
            outcome = self.books.respond(turn) or outcome
        return due, outcome

    def _voice_adjusted(self, turn: Turn) -> Outcome | None:
        return self._voice.adjust(turn, wish) if (wish := wish_in(turn)) else None

    def _dated(self, turn: Turn, outcome: Outcome) -> Outcome:
        """What is on for a day includes what memory has for it."""
        if outcome.answer.intent != "reminder.day" or not (dated := self._memory.happening(turn)):
            return outcome
        return outcome._replace(answer=joined(dated, outcome.answer) if outcome.answer.sources else dated)

    def _finished(self, asking: Asking, outcome: Outcome) -> Outcome:
        """The model comes first, if there is one, so that it never rewords an attribution, a lesson or sympathy."""
        outcome = understood(asking, extracted(asking, outcome), self._attempt)
        outcome = outcome._replace(answer=chatted(asking, phrased(asking, outcome.answer)))
        outcome = self._introspection.reminded(asking.turn, self.claims.reviewed(asking.turn, outcome))
        with suppress(MaxError), unless_down("emotion"):  # a statement must not be lost for want of sympathy
            outcome = self._feelings.attuned(asking.turn, outcome)
        return outcome._replace(drafts=(*outcome.drafts, *asking.refusals))

    def _attempt(self, turn: Turn) -> Outcome | None:
        """What a model's reading would come to. It is never a statement, a forgetting or a sharing."""
        _, outcome = self._agenda.respond(turn)
        outcome = outcome or _reckoned(turn)
        if not outcome and mood(turn.text).name == "question":
            outcome = Outcome(self._answering.answer(turn))
        is_met = outcome and outcome.answer.kind in ("answer", "ack") and outcome.answer.intent != "nearest"
        return outcome if is_met else None

    def _heeded(self, turn: Turn, outcome: Outcome) -> Outcome:
        """What only sounds like an emergency may be none, so a statement is still kept."""
        is_unheeded = outcome.answer.intent in UNHEEDED or (outcome.answer.intent, outcome.answer.kind) in NO_GUESS
        if not is_unheeded or not (advice := self._memory.first_aid(turn.text)):
            return outcome
        warning = Answer(text=advice, kind="answer", intent="emergency", confidence=0.5)
        return outcome._replace(answer=joined(warning, outcome.answer) if outcome.drafts else warning)
