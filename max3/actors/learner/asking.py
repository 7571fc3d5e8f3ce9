"""Whether a turn asks for a guess or a likeness. This runs in the orchestrator, for every turn."""

import re
from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language import load
from max3.language.grammar import LONGEST_QUESTION
from max3.language.templates import Grammar, Reading, Said
from max3.language.words import CLASS, Words, words_of

DATA = load("guesses")
REPLIES: dict[str, str] = DATA["replies"]
TRIGGERS, OPENINGS, FURTHER, LEXICAL = (
    frozenset(DATA[name].split()) for name in ("triggers", "openings", "further", "lexical")
)
PERSONAL = CLASS.possessives | CLASS.speaker - {"us"}
NEWS = re.compile(r"guess\W+wh\w+\s*[,.:;!?—–-]", re.IGNORECASE)  # "guess what, we're moving"
FILLER = re.compile(r"\blike\s*,", re.IGNORECASE)  # "what's, like, the capital of Peru"
LONGEST_THING = 8  # words
UNANSWERED = "unanswered"  # in the focus of a reply: the question that it could not answer
NO_ANSWER = ("description", "definition", "nearest")  # these replies are about a thing, and may not be what was asked


class Wish(NamedTuple):
    kind: Literal["guess", "like"]
    about: str  # the question or the thing, as typed. Empty for a bare "take a guess"
    sort: str = ""  # "countries" in "which countries are like Peru"
    is_plain: bool = True  # if not, it counts only if the learner can make sense of it


@cache
def _grammar() -> Grammar:
    return Grammar("guesses")


def is_for_learner(text: str) -> bool:
    return wish_in(text) is not None


def wish_in(text: str) -> Wish | None:
    said = Said.of(text)
    if TRIGGERS.isdisjoint(said.words) or len(said.words) > LONGEST_QUESTION:
        return None
    return next(filter(None, (_wish(reading, text) for reading in _grammar().readings(said))), None)


def is_personal(words: Words) -> bool:
    return not PERSONAL.isdisjoint(words)


def _wish(reading: Reading, text: str) -> Wish | None:
    slots = reading.slots
    if reading.intent == "again":
        return Wish("guess", "")
    if reading.intent == "like":
        thing, sort = words_of(slots["thing"]), slots.get("kind", "").lower()
        is_other = sort in LEXICAL or FILLER.search(text) or is_personal(thing) or len(thing) > LONGEST_THING
        return None if is_other or not thing else Wish("like", slots["thing"], sort, words_of(text)[0] in CLASS.wh)
    if "asked" in slots:  # "which language would you guess they speak" is "which language they speak"
        opening = re.split(r"(?i)\s+(?:do|would)\s+(?:you|u)\s+(?:guess|predict)\b", text)[0]
        opening = re.split(r"(?i)\b(?=(?:what|which|who|where|when)\b)", opening)[-1]
        return Wish("guess", f"{opening} {slots['asked']}")
    words = words_of(slots["question"])
    if not words or words[-1] == "i":  # "it's Lima, I guess"
        return None
    if reading.intent == "guess":
        # A question can follow the request, but only a question can come before it: "it's Lima, at a guess".
        is_before = text.lower().find(slots["question"].lower()) < text.lower().rfind("guess") and "guess" not in words
        asks = not is_before or words[0] in CLASS.wh | CLASS.auxiliaries or "?" in text
        return Wish("guess", slots["question"]) if asks else None
    if NEWS.search(text) or len(words) < 2 or is_personal(words):
        return None
    is_claim = words[0] in ("the", "its") and not CLASS.auxiliaries.isdisjoint(words)  # "guess the shop is shut"
    if is_claim:
        return None
    return Wish("guess", slots["question"], is_plain=words[0] in OPENINGS and ("of" in words or words[0] != "the"))


def question_in(turn: Turn, wish: Wish) -> str:
    """What is to be guessed: a bare "take a guess" is about the question that just went unanswered."""
    return wish.about or (turn.last.focus.context.get(UNANSWERED, "") if turn.last else "")


def needless(turn: Turn, look_up: Callable[[str], Answer | None]) -> Answer | None:
    """The known answer, if the turn asks MAX to guess what `look_up` knows."""
    wish = wish_in(turn.text)
    if wish is None:
        return None
    if wish.kind == "like":  # someone's file may say outright what is similar to what
        found = look_up(turn.text) if "like" not in words_of(turn.text) else None
        return found if found and found.intent == "lookup" else None
    question = question_in(turn, wish)
    words = words_of(question)
    if not words or not FURTHER.isdisjoint(words):
        return None
    found = look_up(f"{question.rstrip('?.! ')}?")
    if found is None or found.intent in NO_ANSWER:
        return None
    return found.model_copy(update={"text": f"{REPLIES['known']} {found.text}"})
