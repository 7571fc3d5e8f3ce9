"""What no other part takes: a statement is kept, a question is answered, and small talk is returned."""

from max3.actors.agenda.manager import Agenda
from max3.actors.curiosity import contexts
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.memory.facts import with_context
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.conversation.answering import Answering, joined, say
from max3.actors.orchestrator.parts.books import Books
from max3.actors.orchestrator.parts.claims import Claims
from max3.actors.orchestrator.parts.guesses import Guesses
from max3.actors.orchestrator.parts.lookups import Lookups
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer, Focus
from max3.language.acts import Act
from max3.language.clauses.moods import is_a_topic, mood, subject_if_own
from max3.language.phrasing import TALK
from max3.language.words import trimmed, words_of

UNANSWERED = ("unknown", "order")


def left_open(answer: Answer, turn: Turn, memorys: Focus) -> Answer:
    """Marked as a gap. It keeps memory's reading of the question, whoever had the last word."""
    understood = {key: value for key, value in memorys.context.items() if key == contexts.UNDERSTOOD}
    return with_context(answer, {contexts.UNANSWERED: turn.text, **understood})


def _offer(turn: Turn, act: Act) -> Answer | None:
    """To keep words that may have been meant as news."""
    words = trimmed(words_of(turn.text))
    if act.name != "unclear" or len(words) < 2 or words[0] in ("and", "no") or turn.is_guest:
        return None
    if not act.is_need and is_a_topic(turn.text):
        return None
    return say("need" if act.is_need else "unclear", "question", "unclear", Focus(offer=turn.text.strip()))


class Talk:
    def __init__(
        self, runtime: Runtime, answering: Answering, books: Books, claims: Claims, guesses: Guesses, lookups: Lookups
    ) -> None:
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._agenda, self._answering = peer(runtime, Agenda), answering
        self._books, self._claims, self._guesses, self._lookups = books, claims, guesses, lookups

    def respond(self, turn: Turn) -> Outcome:
        act = mood(turn.text)
        if act.name == "yes" and turn.last and turn.last.focus.offer:
            act = Act("statement", turn.last.focus.offer)
        if act.name == "unclear" and self._is_of_their_own(turn):
            act = Act("statement", turn.text.strip())
        is_alone = not turn.is_guest and not turn.is_aloud  # nothing private is volunteered to a room
        if act.name == "greeting" and is_alone and (raised := self._memory.bring_up(turn)):
            return raised._replace(answer=joined(say("hello", "ack"), raised.answer))
        if act.statement:
            return self.keep(turn, act.statement)
        if act.name == "question":
            return self._lookups.follow_ups.going_on(turn, lambda asked: self._answered(asked, act))
        return self._answered(turn, act)

    def keep(self, turn: Turn, statement: str) -> Outcome:
        if turn.is_guest:
            return Outcome(say("guest", "refusal"))
        outcome = self._memory.tell(turn, statement)
        if (
            outcome.drafts
            and self._claims.objects(turn)
            and (objection := self._knowledge.objection(statement, turn.at))
        ):
            doubt = outcome.answer.model_copy(update={"text": TALK["disputed"]})
            update = {"kind": "ack", "intent": "statement", "focus": doubt.focus}
            return outcome._replace(answer=joined(doubt, objection).model_copy(update=update))
        return outcome

    def look_up(self, turn: Turn) -> Answer:
        found = self._books.amended(turn, self._gleaned(turn, Act("question"), self._answering.answer(turn))).answer
        return found if found.kind == "answer" else self._lookups.recalled(turn) or found

    def _is_of_their_own(self, turn: Turn) -> bool:
        thing = None if turn.is_guest else subject_if_own(turn.text)
        return thing is not None and self._memory.is_own(turn, thing)

    def _answered(self, turn: Turn, act: Act) -> Outcome:
        answer = self._reply(turn, act.name)
        outcome = self._books.amended(turn, self._gleaned(turn, act, answer))
        if outcome.answer.kind != "unknown" or act.name not in ("question", "unclear", "order"):
            return outcome
        return outcome._replace(answer=self._guesses.ventured(turn) or left_open(outcome.answer, turn, answer.focus))

    def _gleaned(self, turn: Turn, act: Act, answer: Answer) -> Outcome:
        if answer.intent not in UNANSWERED or answer.sources:
            return Outcome(answer)
        gleaned = None if turn.is_guest else self._agenda.glean(turn, act.name == "question")
        return gleaned or Outcome(_offer(turn, act) or answer)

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
