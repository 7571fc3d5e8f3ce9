"""Reflection's side of a conversation. Lessons are kept here, so that no ordinary turn calls the reflection actor."""

from max3.actors.knowledge.answering.reply import GUESSED
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager, peer
from max3.actors.reflection import telling
from max3.actors.reflection.asking import meant_in, objection_in, wish_in
from max3.actors.reflection.lessons import WORDS, Lessons, described
from max3.actors.reflection.manager import Reflection
from max3.actors.reflection.wording import counted
from max3.actors.skills.lessons.correcting import BEYOND_DISPUTE, DOUBT, concession, corrected, disputable, disputed
from max3.actors.skills.lessons.heeding import heeded
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.conversation import Answer, Focus
from max3.events.envelope import Event
from max3.events.reflection import LessonLearned
from max3.language.clauses.moods import mood

MOST_TOLD = 5  # lessons in one reply
ECHOES = ("provenance", "repeat")  # these copy a reply that already has its note


class Introspection:
    folds = Lessons.folds

    def __init__(self, manager: Manager) -> None:
        self._manager, self._lessons = manager, Lessons()
        self._reflection, self._knowledge = peer(manager.runtime, Reflection), peer(manager.runtime, Knowledge)

    def fold(self, event: Event) -> None:
        self._lessons.fold(event)

    def respond(self, turn: Turn) -> Outcome | None:
        if (
            (before := disputable(turn))
            and turn.is_logged_in(self._manager.setup.home)
            and objection_in(turn.text) == DOUBT
        ):
            return Outcome(concession(before), disputed(turn, before, self._lessons.of(turn.member)))
        if before and (reread := self._reread(turn, before)):
            return Outcome(reread)
        if not (wish := wish_in(turn.text)):
            return None
        match wish.intent:
            case "lessons" | "unlearn" if turn.is_guest:
                return Outcome(telling.say("lessons", WORDS["guest"]))
            case "lessons":
                return Outcome(self._told(turn))
            case "unlearn":
                return self._unlearn(turn)
            case "dreams":
                return Outcome(telling.dreams_told(turn, self._reflection.dreams()))
            case "journal":
                span = telling.span_in(wish.slots.get("day", ""), turn.now)
                return Outcome(telling.journal_told(turn, self._reflection.journal(None), span)) if span else None
        state = self._reflection.own_state(None if turn.is_guest or turn.is_aloud else turn.member)
        return Outcome(telling.state_told(turn, wish.intent, state))

    def _reread(self, turn: Turn, before: Answer) -> Answer | None:
        """The last question about another thing, for a correction that would otherwise be kept as news."""
        if not before.focus.around or not (meant := meant_in(turn.text)) or not mood(turn.text).statement:
            return None
        found = self._knowledge.answer(WORDS["follow_up"].format(meant=meant), before.focus, turn.at)
        is_clear = found and found.kind == "answer" and GUESSED not in found.focus.context
        return found if found and is_clear and found.focus.around == before.focus.around else None

    def _told(self, turn: Turn) -> Answer:
        if not (lessons := self._lessons.of(turn.member)):
            return telling.say("lessons", WORDS["none"])
        shown = lessons[-MOST_TOLD:]
        opening = counted(WORDS["opening"], len(lessons)), WORDS["latest"] * (len(lessons) > MOST_TOLD)
        told = tuple(dict.fromkeys(described(lesson, turn.now).text for lesson in shown))
        answer = telling.say("lessons", *opening, *told, chain=told)
        return answer.model_copy(update={"sources": tuple(lesson.citation for lesson in shown)})

    def _unlearn(self, turn: Turn) -> Outcome:
        """From the log, which also has those that have lapsed."""
        ids = tuple(event.id for event in self._manager.log.events(types=[LessonLearned]) if event.owner == turn.member)
        if not ids:
            return Outcome(telling.say("lessons", WORDS["none"]))
        return Outcome(
            Answer(text=WORDS["unlearned"], kind="ack", intent="lessons", confidence=1.0), (), Forgetting(ids)
        )

    def reminded(self, turn: Turn, outcome: Outcome) -> Outcome:
        """Learn from a correction, or else let earlier ones bear on the answer."""
        lessons, answer = self._lessons.of(turn.member), outcome.answer
        if answer.intent in BEYOND_DISPUTE or answer.intent in (DOUBT, *ECHOES):
            return outcome
        if (
            turn.topic
            and turn.is_logged_in(self._manager.setup.home)
            and (taught := corrected(turn, outcome, lessons)) != outcome
        ):
            return taught
        if not lessons or answer.kind != "answer":
            return outcome
        return outcome._replace(
            answer=heeded(turn, answer, lessons, lambda question: self._knowledge.answer(question, Focus(), turn.at))
        )
