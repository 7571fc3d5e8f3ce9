"""Whether a turn asks for a guess or a likeness. This runs in the orchestrator, for every turn."""

import re
from functools import cache
from typing import Literal, NamedTuple

from max3.actors.turn import Turn
from max3.events.conversation import UNANSWERED
from max3.language import load
from max3.language.frames import fits
from max3.language.grammar import LONGEST_QUESTION
from max3.language.templates import Grammar, Reading, Said
from max3.language.words import CLASS, Words, words_of

DATA = load("guesses")
REPLIES: dict[str, str] = DATA["replies"]
TRIGGERS, PLAIN, OPENINGS, CHATTER, FURTHER, LEXICAL = (
    frozenset(DATA[name].split()) for name in ("triggers", "plain", "openings", "chatter", "further", "lexical")
)
PERSONAL = CLASS.possessives | CLASS.speaker - {"us"}
NEWS = re.compile(r"guess\W+wh\w+\s*[,.:;!?—–-]", re.IGNORECASE)  # "guess what, we're moving"
FILLER = re.compile(r"\blike\s*,", re.IGNORECASE)  # "what's, like, the capital of Peru"
REMARK = re.compile(r"\bguess\s+(?:is|was)\b", re.IGNORECASE)  # "your best guess is as good as mine"
BREAK = re.compile(r"\s*[,.:;!?—–]\s*|\s+-\s+")
AFTERTHOUGHTS = ("at", "a", "best", "wild", "educated", "if")  # "ten miles, at a guess"
LONGEST_THING, SHORTEST_RUN_ON = 8, 4  # words


class Wish(NamedTuple):
    kind: Literal["guess", "like"]
    about: str  # the question or the thing, as typed. Empty for a bare "take a guess"
    sort: str = ""  # "countries" in "which countries are like Peru"
    is_plain: bool = True  # if not, it counts only if the learner can make sense of it


@cache
def _grammar() -> Grammar:
    return Grammar("guesses")


def wish_in(text: str) -> Wish | None:
    said = Said.of(text)
    if TRIGGERS.isdisjoint(said.words) or len(said.words) > LONGEST_QUESTION:
        return None
    if wish := next(filter(None, (_wish(reading, text) for reading in _grammar().readings(said))), None):
        return wish
    last_clause = Said.of(BREAK.split(text.strip(" .?!"))[-1])  # "no idea? Take a guess"
    is_again = any(each.intent == "again" for each in _grammar().readings(last_clause))
    return Wish("guess", "") if is_again and last_clause.words[0] not in AFTERTHOUGHTS else None


def is_personal(words: Words) -> bool:
    return not PERSONAL.isdisjoint(words)


def _wish(reading: Reading, text: str) -> Wish | None:
    intent, slots = reading
    if intent == "again":
        return Wish("guess", "")
    if intent == "like":
        thing, sort = words_of(slots["thing"]), slots.get("kind", "").lower()
        is_other = sort in LEXICAL or FILLER.search(text) or is_personal(thing) or len(thing) > LONGEST_THING
        return None if is_other or not thing else Wish("like", slots["thing"], sort, words_of(text)[0] in CLASS.wh)
    question = slots["question"]
    if not (words := words_of(question)):
        return None
    match intent:
        case "inside":  # "which language would you guess they speak" is "which language they speak"
            return Wish("guess", f"{slots['opening']} {question}")
        case "before":
            return None if REMARK.search(text) and "?" not in text else Wish("guess", question)
        case "after":  # not "it's Lima, at a guess", nor "was that your best guess?"
            is_apart = bool(BREAK.match(text.partition(question)[2]))
            asks = words[0] in CLASS.wh | CLASS.auxiliaries or (f"{question}?" in text and CHATTER.isdisjoint(words))
            return Wish("guess", question) if asks and (is_apart or len(words) >= SHORTEST_RUN_ON) else None
    return None if NEWS.search(text) or len(words) < 2 else _perhaps(question, words)


def _perhaps(question: str, words: Words) -> Wish | None:
    """After a bare "guess", which may be "I guess" or the start of some news."""
    if is_personal(words):
        is_riddle = words[0] in PLAIN or (words[:2] == ("what", "my") and words[-1] in CLASS.auxiliaries | {"called"})
        is_riddle |= words[0] == "my" and (len(words) == 2 or words[1] in ("favourite", "favorite"))
        return Wish("guess", question) if is_riddle else None
    if words[0] in ("the", "its") and not CLASS.auxiliaries.isdisjoint(words):  # "guess the shop is shut"
        return None
    is_lookup = "of" in words or not {"do", "does"}.isdisjoint(words) or bool(fits(words))
    is_further = words[0] in FURTHER and words[2:3] == ("that",)
    return Wish("guess", question, is_plain=words[0] in PLAIN or is_further or (words[0] in OPENINGS and is_lookup))


def question_in(turn: Turn, wish: Wish) -> str:
    """What is to be guessed: a bare "take a guess" is about the question that just went unanswered."""
    return wish.about or (turn.last.focus.context.get(UNANSWERED, "") if turn.last else "")
