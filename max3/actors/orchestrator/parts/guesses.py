"""The learner's side of a conversation. MAX never guesses what it knows, which is more than the learner can see."""

import re
from contextlib import suppress

from max3.actors.knowledge.manager import Knowledge
from max3.actors.learner.asking import FURTHER, REPLIES, Wish, question_in, wish_in
from max3.actors.learner.manager import Learner
from max3.actors.manager import Runtime, peer
from max3.actors.memory.facts import with_context
from max3.actors.memory.facts.wording import REPLIES as MEMORYS
from max3.actors.memory.manager import Memory
from max3.actors.runtime.upkeep.watching.work import unless_down
from max3.actors.turn import Outcome, Turn
from max3.config.errors import MaxError
from max3.events.conversation import UNANSWERED, Answer, Focus
from max3.language.words import CLASS, covers, words_of

NO_ANSWER = ("description", "definition", "nearest")  # these replies are about a thing, and may not be what was asked
INVITATION = re.compile(
    r"\b(?:(?:do|would) you (?:think|reckon|suppose|imagine|expect)|probably|(?:most )?likely)\b", re.IGNORECASE
)


class Guesses:
    def __init__(self, runtime: Runtime) -> None:
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._learner = peer(runtime, Learner)

    def respond(self, turn: Turn) -> Outcome | None:
        answer = self._guess(turn, wish) if (wish := wish_in(turn.text)) else None
        return Outcome(answer) if answer else None

    def _guess(self, turn: Turn, wish: Wish) -> Answer | None:
        answer = self._known(turn, wish) or self._learner.respond(turn)
        if answer and answer.kind == "answer" and answer.intent == "guess":
            return self._with_own_word(turn, answer)
        if not answer or answer.kind != "unknown" or not (words := words_of(about := question_in(turn, wish))):
            return answer
        is_a_question = words[0] in CLASS.wh | CLASS.auxiliaries
        return with_context(answer, {UNANSWERED: about if is_a_question else f"what is {about}"})

    def ventured(self, turn: Turn) -> Answer | None:
        """For a question that went unanswered, but that asked only what MAX thinks or what is likely."""
        question, invitations = INVITATION.subn(" ", turn.text)
        answer = None
        with suppress(MaxError), unless_down(Learner.name):
            answer = self._learner.respond(turn._replace(text=f"take a guess: {question}")) if invitations else None
        return (
            self._with_own_word(turn, answer)
            if answer and (answer.kind, answer.intent) == ("answer", "guess")
            else None
        )

    def _with_own_word(self, turn: Turn, guess: Answer) -> Answer:
        """The learner never hears a member's denial, so it is said beside the guess."""
        claim, focus = guess.focus.question, guess.focus.model_copy(update={"question": ""})
        own = None if turn.is_guest else self._memory.answer(turn._replace(text=f"Is it true that {claim}?")).answer
        guess = guess.model_copy(update={"focus": focus})
        if not own or own.kind != "answer" or not covers(own.text, claim):
            return guess
        said = own.text.removeprefix(MEMORYS["nearest"]).strip()
        both = {"text": f"{guess.text} {REPLIES['but']} {said}", "sources": guess.sources + own.sources}
        return guess.model_copy(update=both | {"chain": guess.chain + own.chain})

    def _known(self, turn: Turn, wish: Wish) -> Answer | None:
        if wish.kind == "like":  # someone's file may say outright what is similar to what
            found = self._look_up(turn, turn.text) if "like" not in words_of(turn.text) else None
            return found if found and found.intent == "lookup" else None
        words = words_of(question := question_in(turn, wish))
        found = self._look_up(turn, f"{question.rstrip('?.! ')}?") if words and FURTHER.isdisjoint(words) else None
        if found is None or found.intent in NO_ANSWER:
            return None
        return found.model_copy(update={"text": f"{REPLIES['known']} {found.text}"})

    def _look_up(self, turn: Turn, question: str) -> Answer | None:
        own = None if turn.is_guest else self._memory.answer(turn._replace(text=question)).answer
        if own and own.kind == "answer" and own.intent != "nearest":
            return own
        found = self._knowledge.answer(question, turn.topic.focus if turn.topic else Focus(), turn.at)
        return found if found and found.kind == "answer" else None
