"""Which manager a turn belongs to. Each is asked in turn, and the first that takes it answers."""

from contextlib import suppress
from datetime import datetime
from functools import reduce

from max3.actors.agenda.manager import Agenda
from max3.actors.curiosity.report import Gaps
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import HEARD, TODAY, with_context
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.conversation.answering import Answering, joined, say
from max3.actors.orchestrator.erasure.eraser import withdraws
from max3.actors.orchestrator.erasure.remnants import remnants, with_dilemma
from max3.actors.orchestrator.parts.books import Books
from max3.actors.orchestrator.parts.camera import Camera
from max3.actors.orchestrator.parts.claims import Claims
from max3.actors.orchestrator.parts.dilemmas import Dilemmas
from max3.actors.orchestrator.parts.feelings import Feelings
from max3.actors.orchestrator.parts.guesses import Guesses
from max3.actors.orchestrator.parts.introspection import Introspection
from max3.actors.orchestrator.parts.lookups import Lookups
from max3.actors.orchestrator.parts.proposals import Proposals
from max3.actors.orchestrator.parts.wonders import ANSWERED, Wonders, left_open
from max3.actors.reports import Held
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
from max3.events.conversation import Answer, Focus
from max3.language.acts import Act
from max3.language.clauses.moods import mood
from max3.language.emergency import guidance
from max3.language.phrasing import TALK
from max3.language.words import trimmed, words_of

SMALL_TALK = ("thanks", "noted", "doubt", "yes", "silence", "provenance", "repeat")  # these don't end a topic
UNANSWERED = ("unknown", "order")
# The replies that an emergency might have got.
UNHEEDED = (*UNANSWERED, ANSWERED, "statement", "unclear", "musing", "noted", "guest")
NO_GUESS = (("guess", "unknown"), ("similar", "unknown"))


def _offer(turn: Turn, act: Act) -> Answer | None:
    """To keep words that may have been meant as news."""
    words = trimmed(words_of(turn.text))
    if act.name != "unclear" or len(words) < 2 or words[0] in ("and", "no") or turn.is_guest:
        return None
    return say("need" if act.is_need else "unclear", "question", "unclear", Focus(offer=turn.text.strip()))


class Dialogue:
    def __init__(
        self,
        manager: Manager,
        seeing: Camera,
        judging: Claims,
        reflecting: Introspection,
        looking: Lookups,
        reading: Books,
        observing: Proposals,
    ) -> None:
        self._manager, runtime = manager, manager.runtime
        self._answering = Answering(runtime)
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._agenda, self._guessing = peer(runtime, Agenda), Guesses(runtime)
        self._voice, self._seeing = peer(runtime, Voice), seeing
        self._wondering, self._judging = Wonders(runtime, self._look_up, self._keep), judging
        self._feeling, self._weighing, self._reflecting = Feelings(manager), Dilemmas(manager), reflecting
        self._looking, self._reading, self._observing = looking, reading, observing

    def gaps(self, member: str | None, names: dict[str, str], now: datetime, count: int, more: int = 0) -> Gaps:
        """`member` is an ID, or None for a guest or a name that is no member's."""
        return self._wondering.gaps(member, names, now, count, more)

    def elsewhere(self, member: str) -> list[Held]:
        """What parts other than memory hold on them."""
        parts = self._agenda, self._judging, self._looking.follow_ups
        return [held for part in parts for held in part.held(member)]

    def widened(self, turn: Turn, outcome: Outcome) -> Outcome:
        """A forgetting also takes the speaker's unanswered questions and lookups about the same thing."""
        return self._looking.follow_ups.forgetting(turn, self._wondering.forgetting(turn, outcome))

    def respond(self, turn: Turn) -> Outcome:
        if advice := guidance(turn.text):
            return Outcome(Answer(text=advice, kind="answer", intent="emergency", confidence=1.0))
        if cancelled := self._observing.respond(turn):
            return cancelled
        asking = Asking(self._manager, turn := confirmed(turn))
        due, outcome = self._agenda.respond(turn)
        if outcome and outcome.answer.intent in ("list.read", "list.refused"):  # "your reading list" is MAX's
            outcome = self._reading.respond(turn) or outcome
        if opinion := consulted(asking):
            outcome = Outcome(opinion)
        outcome = outcome or self._heeded(turn, self._wondering.heard(turn, self._respond(turn)))
        if outcome.answer.intent == "reminder.day" and (dated := self._memory.happening(turn)):
            known = outcome.answer.sources
            outcome = outcome._replace(answer=joined(dated, outcome.answer) if known else dated)
        if not outcome.forget and not withdraws(outcome.drafts):
            outcome = self._looking.finished(turn, self._finished(asking, outcome))
        # What is due waits a turn, as it may be among what is forgotten or taken back.
        if due and not outcome.forget and not withdraws(outcome.drafts):
            outcome = outcome._replace(answer=joined(due.answer, outcome.answer), drafts=due.drafts + outcome.drafts)
        return outcome._replace(answer=with_context(outcome.answer, {HEARD: turn.heard}))

    def _finished(self, asking: Asking, outcome: Outcome) -> Outcome:
        """The model comes first, if there is one, so that it never rewords an attribution, a lesson or sympathy."""
        outcome = understood(asking, extracted(asking, outcome), self._attempt)
        outcome = outcome._replace(answer=chatted(asking, phrased(asking, outcome.answer)))
        outcome = self._reflecting.reminded(asking.turn, self._judging.reviewed(asking.turn, outcome))
        with suppress(MaxError), unless_down("emotion"):  # a statement must not be lost for want of sympathy
            outcome = self._feeling.attuned(asking.turn, outcome)
        return outcome._replace(drafts=(*outcome.drafts, *asking.refusals))

    def _attempt(self, turn: Turn) -> Outcome | None:
        """What a model's reading would come to. It is never a statement, a forgetting or a sharing."""
        _, outcome = self._agenda.respond(turn)
        if not outcome and (answer := reckon(turn)):
            outcome = Outcome(answer)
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

    def _respond(self, turn: Turn) -> Outcome:
        for part in (self._looking, self._reading, self._reflecting, self._feeling, self._judging, self._weighing):
            if outcome := part.respond(turn):
                return outcome
        if worked_out := reckon(turn):
            return Outcome(worked_out)
        if wish := wish_in(turn):
            return self._voice.adjust(turn, wish)
        if outcome := self._seeing.respond(turn) or self._wondering.respond(turn):
            return outcome
        if guess := self._guessing.respond(turn):
            return Outcome(guess)
        if not turn.is_guest and (outcome := self._about_memory(turn)):
            return self.widened(turn, outcome)
        act = mood(turn.text)
        if act.name == "yes" and turn.last and turn.last.focus.offer:
            act = Act("statement", turn.last.focus.offer)
        is_alone = not turn.is_guest and not turn.is_aloud  # nothing private is volunteered to a room
        if act.name == "greeting" and is_alone and (raised := self._memory.bring_up(turn)):
            return raised._replace(answer=joined(say("hello", "ack"), raised.answer))
        if act.statement:
            return self._keep(turn, act.statement)
        if act.name == "question":
            return self._looking.follow_ups.going_on(turn, lambda asked: self._answered(asked, act))
        return self._answered(turn, act)

    def _answered(self, turn: Turn, act: Act) -> Outcome:
        answer = self._reply(turn, act.name)
        outcome = self._reading.amended(turn, self._gleaned(turn, act, answer))
        if outcome.answer.kind != "unknown" or act.name not in ("question", "unclear", "order"):
            return outcome
        return outcome._replace(answer=self._guessing.ventured(turn) or left_open(outcome.answer, turn, answer.focus))

    def _gleaned(self, turn: Turn, act: Act, answer: Answer) -> Outcome:
        if answer.intent not in UNANSWERED or answer.sources:
            return Outcome(answer)
        gleaned = None if turn.is_guest else self._agenda.glean(turn, act.name == "question")
        return gleaned or Outcome(_offer(turn, act) or answer)

    def _look_up(self, turn: Turn) -> Answer:
        found = self._reading.amended(turn, self._gleaned(turn, Act("question"), self._answering.answer(turn))).answer
        return found if found.kind == "answer" else self._looking.recalled(turn) or found

    def _about_memory(self, turn: Turn) -> Outcome | None:
        outcome = self._memory.respond(turn)
        match outcome and outcome.answer.intent:
            case "forget":
                return self._forgetting(turn)
            case "briefing" if outcome:
                return Outcome(self._briefing(turn, outcome.answer))
        return outcome

    def _forgetting(self, turn: Turn) -> Outcome | None:
        """It covers what other parts hold too, which is fetched only now."""
        elsewhere = self.elsewhere(turn.member)
        outcome = self._memory.respond(turn, elsewhere)
        if outcome and outcome.answer.kind == "unknown":
            outcome = self._memory.respond(turn, [*elsewhere, *remnants(self._manager.log, turn.member)])
        return outcome and with_dilemma(turn, outcome)

    def _briefing(self, turn: Turn, remembered: Answer) -> Answer:
        """Reminders, then dated facts, then what is still open."""
        parts = [part for part in (self._agenda.today(turn), remembered) if part and part.sources]
        threads = self._memory.threads(turn) if remembered.focus.context.get(TODAY) else None
        return reduce(joined, [*(parts or [remembered]), *filter(None, [threads])]).model_copy(
            update={"kind": "answer", "intent": "briefing"}
        )

    def _keep(self, turn: Turn, statement: str) -> Outcome:
        if turn.is_guest:
            return Outcome(say("guest", "refusal"))
        outcome = self._memory.tell(turn, statement)
        if (
            outcome.drafts
            and self._judging.objects(turn)
            and (objection := self._knowledge.objection(statement, turn.at))
        ):
            doubt = outcome.answer.model_copy(update={"text": TALK["disputed"]})
            update = {"kind": "ack", "intent": "statement", "focus": doubt.focus}
            return outcome._replace(answer=joined(doubt, objection).model_copy(update=update))
        return outcome

    def _reply(self, turn: Turn, act: str) -> Answer:
        match act:
            case "question" | "unclear" | "memories":
                return self._answering.answer(turn, is_unclear=act == "unclear")
            case "order":  # "find the capital of Peru" and "read me my pin" are no actions
                found = self._answering.answer(turn._replace(topic=None))
                is_lookup = found.kind == "answer" and found.intent not in ("description", "nearest")
                return found if is_lookup or found.intent == "definition" else say("order", "refusal")
            case "provenance":
                if not turn.topic or not turn.topic.chain:
                    return say("no_sources", "unknown", act)
                return turn.topic.model_copy(
                    update={"text": " ".join(turn.topic.chain), "kind": "answer", "intent": act}
                )
            case "repeat":
                again = turn.last and turn.last.model_copy(update={"kind": "answer", "intent": act})
                return again or say("nothing_to_repeat", "unknown", act)
            case _:
                return say(act, "question" if act == "silence" else "ack")
