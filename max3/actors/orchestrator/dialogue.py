"""Which manager a turn belongs to. Each is asked in turn, and the first that takes it answers."""

from datetime import datetime
from functools import reduce

from max3.actors.agenda.manager import Agenda
from max3.actors.curiosity.report import Gaps
from max3.actors.knowledge.answering.question import asks_for_a_meaning
from max3.actors.knowledge.answering.reply import GUESSED
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import HEARD, TODAY, Bridge, Found, with_context
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.eraser import withdraws
from max3.actors.orchestrator.feeling import Feeling
from max3.actors.orchestrator.guessing import Guessing
from max3.actors.orchestrator.judging import Judging
from max3.actors.orchestrator.reflecting import Reflecting
from max3.actors.orchestrator.seeing import Seeing
from max3.actors.orchestrator.weighing import Weighing
from max3.actors.orchestrator.wondering import ANSWERED, Wondering, left_open
from max3.actors.reckoning import reckon
from max3.actors.turn import Outcome, Turn
from max3.actors.voice.adjusting import wish_in
from max3.actors.voice.manager import Voice
from max3.events.conversation import Answer, Focus, Kind
from max3.language.acts import Act
from max3.language.clauses.moods import mood
from max3.language.emergency import guidance
from max3.language.phrasing import TALK
from max3.language.words import CLASS, Words, trimmed, words_of

# The household's own Florence or Marek comes before the gazetteer's, so these are said after what memory has.
ALSO_PERSONAL = ("description", "where", "definition")
SMALL_TALK = ("thanks", "noted", "doubt", "yes", "silence", "provenance", "repeat")  # these don't end a topic
UNANSWERED = ("unknown", "order")
# The replies that an emergency might have got.
UNHEEDED = (*UNANSWERED, ANSWERED, "statement", "unclear", "musing", "noted", "guest")
NO_GUESS = (("guess", "unknown"), ("similar", "unknown"))
PERSONAL = CLASS.possessives | {"i", "im", "ive", "we"}
GENERAL = {"a", "an", "mean", "means", "meaning", "define", "definition"}  # "what is a cat" is not about mine


def say(phrase: str, kind: Kind, intent: str | None = None, focus: Focus | None = None) -> Answer:
    return Answer(
        text=TALK[phrase], kind=kind, intent=intent or phrase, confidence=float(kind == "ack"), focus=focus or Focus()
    )


def joined(first: Answer, main: Answer, between: str = " ") -> Answer:
    """`main`, with `first` said before it."""
    both = {"text": first.text + between + main.text, "sources": first.sources + main.sources}
    return main.model_copy(update=both | {"chain": first.chain + main.chain})


def _together(own: Answer, world: Answer | None, words: Words) -> Answer:
    if not world or world.kind != "answer":
        return own
    is_both = world.intent in ALSO_PERSONAL and GENERAL.isdisjoint(words)
    return joined(own, world, TALK["also"]).model_copy(update={"focus": own.focus}) if is_both else world


def _offer(turn: Turn, act: Act) -> Answer | None:
    """To keep words that may have been meant as news."""
    words = trimmed(words_of(turn.text))
    if act.name != "unclear" or len(words) < 2 or words[0] in ("and", "no") or turn.is_guest:
        return None
    return say("need" if act.is_need else "unclear", "question", "unclear", Focus(offer=turn.text.strip()))


class Dialogue:
    def __init__(self, manager: Manager, seeing: Seeing, judging: Judging) -> None:
        runtime = manager.runtime
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._agenda, self._guessing = peer(runtime, Agenda), Guessing(runtime)
        self._voice, self._seeing = peer(runtime, Voice), seeing
        self._wondering, self._judging = Wondering(runtime, self._look_up, self._keep), judging
        self._feeling, self._weighing, self._reflecting = Feeling(manager), Weighing(manager), Reflecting(manager)

    def gaps(self, member: str | None, names: dict[str, str], now: datetime, count: int) -> Gaps:
        """`member` is an ID, or None for a guest or a name that is no member's."""
        return self._wondering.gaps(member, names, now, count)

    def respond(self, turn: Turn) -> Outcome:
        if advice := guidance(turn.text):
            return Outcome(Answer(text=advice, kind="answer", intent="emergency", confidence=1.0))
        due, outcome = self._agenda.respond(turn)
        outcome = outcome or self._heeded(turn, self._wondering.heard(turn, self._respond(turn)))
        if outcome.answer.intent == "reminder.day" and (dated := self._memory.happening(turn)):
            known = outcome.answer.sources
            outcome = outcome._replace(answer=joined(dated, outcome.answer) if known else dated)
        if not outcome.forget and not withdraws(outcome.drafts):
            for finish in (self._judging.reviewed, self._reflecting.reminded, self._feeling.attuned):
                outcome = finish(turn, outcome)
        # What is due waits a turn, as it may be among what is forgotten or taken back.
        if due and not outcome.forget and not withdraws(outcome.drafts):
            outcome = outcome._replace(answer=joined(due.answer, outcome.answer), drafts=due.drafts + outcome.drafts)
        return outcome._replace(answer=with_context(outcome.answer, {HEARD: turn.heard}))

    def _heeded(self, turn: Turn, outcome: Outcome) -> Outcome:
        """What only sounds like an emergency may be none, so a statement is still kept."""
        is_unheeded = outcome.answer.intent in UNHEEDED or (outcome.answer.intent, outcome.answer.kind) in NO_GUESS
        if not is_unheeded or not (advice := self._memory.first_aid(turn.text)):
            return outcome
        warning = Answer(text=advice, kind="answer", intent="emergency", confidence=0.5)
        return outcome._replace(answer=joined(warning, outcome.answer) if outcome.drafts else warning)

    def _respond(self, turn: Turn) -> Outcome:
        for part in (self._reflecting, self._feeling, self._weighing, self._judging):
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
            return self._wondering.forgetting(turn, outcome)
        act = mood(turn.text)
        if act.name == "yes" and turn.last and turn.last.focus.offer:
            act = Act("statement", turn.last.focus.offer)
        is_alone = not turn.is_guest and not turn.is_aloud  # nothing private is volunteered to a room
        if act.name == "greeting" and is_alone and (raised := self._memory.bring_up(turn)):
            return raised._replace(answer=joined(say("hello", "ack"), raised.answer))
        if act.statement:
            return self._keep(turn, act.statement)
        answer = self._reply(turn, act.name)
        outcome = self._gleaned(turn, act, answer)
        if outcome.answer.kind != "unknown" or act.name not in ("question", "unclear", "order"):
            return outcome
        return outcome._replace(answer=self._guessing.ventured(turn) or left_open(outcome.answer, turn, answer.focus))

    def _gleaned(self, turn: Turn, act: Act, answer: Answer) -> Outcome:
        if answer.intent not in UNANSWERED or answer.sources:
            return Outcome(answer)
        gleaned = None if turn.is_guest else self._agenda.glean(turn, act.name == "question")
        return gleaned or Outcome(_offer(turn, act) or answer)

    def _look_up(self, turn: Turn) -> Answer:
        return self._gleaned(turn, Act("question"), self._answer(turn)).answer

    def _about_memory(self, turn: Turn) -> Outcome | None:
        outcome = self._memory.respond(turn)
        match outcome and outcome.answer.intent:
            case "forget":  # it covers reminders and messages too, which are fetched only now
                return self._memory.respond(turn, self._agenda.held(turn.member))
            case "briefing" if outcome:
                return Outcome(self._briefing(turn, outcome.answer))
        return outcome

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
        if outcome.drafts and (objection := self._knowledge.objection(statement, turn.at)):
            doubt = outcome.answer.model_copy(update={"text": TALK["disputed"]})
            update = {"kind": "ack", "intent": "statement", "focus": doubt.focus}
            return outcome._replace(answer=joined(doubt, objection).model_copy(update=update))
        return outcome

    def _reply(self, turn: Turn, act: str) -> Answer:
        match act:
            case "question" | "unclear" | "memories":
                return self._answer(turn, is_unclear=act == "unclear")
            case "order":  # "find the capital of Peru" and "read me my pin" are no actions
                found = self._answer(turn._replace(topic=None))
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

    def _answer(self, turn: Turn, is_unclear: bool = False) -> Answer:
        """From memory, the world or both. Failing that, from a message that the speaker was left."""
        words = trimmed(words_of(turn.text))
        own, bridge, is_familiar = Found(say("unknown", "unknown")) if turn.is_guest else self._memory.answer(turn)
        if bridge and (beyond := self._cross(turn, bridge)):
            return with_context(beyond, own.focus.context)
        is_personal = not PERSONAL.isdisjoint(words[1:]) or words[:1] == ("my",)
        if own.kind != "unknown" and not (is_unclear and own.intent == "nearest"):
            return own if is_personal else _together(own, self._world(turn, is_familiar), words)
        is_own = is_personal and "the" not in words  # "my passport" is not the one in Ben's message
        if found := self._world(turn, is_familiar) or (None if is_own else self._agenda.from_messages(turn)):
            return found
        if asks_for_a_meaning(turn.text) and not is_familiar:
            return say("no_word", "unknown", "definition")
        return say("unknown" if CLASS.possessives.isdisjoint(words) else "never_told", "unknown", "unknown", own.focus)

    def _world(self, turn: Turn, is_familiar: bool) -> Answer | None:
        focus = turn.topic.focus.model_copy(update={"offer": None}) if turn.topic else Focus()
        world = self._knowledge.answer(turn.text, focus, turn.at, turn.is_aloud)
        if is_familiar and world and world.intent != "description" and GUESSED in world.focus.context:
            return None  # the household's own Perrin is no misspelling of Berlin
        return world

    def _cross(self, turn: Turn, bridge: Bridge) -> Answer | None:
        for question in bridge.questions:
            found = reckon(turn._replace(text=question)) or self._knowledge.answer(question, Focus(), turn.at)
            if found and found.kind == "answer":
                both = {"confidence": min(found.confidence, bridge.known.confidence)}
                return joined(bridge.known, found).model_copy(update=both)
        return None
