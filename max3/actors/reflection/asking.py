"""Whether a turn is about MAX itself, or objects to its last answer. This runs in the orchestrator."""

from functools import cache
from typing import Literal

from max3.actors.reflection.wording import DATA
from max3.language.grammar import LONGEST_QUESTION
from max3.language.patterns import Templates
from max3.language.templates import Grammar, Reading, Said

TRIGGERS = frozenset(DATA["triggers"].split())


@cache
def _grammar() -> Grammar:
    return Grammar("reflection")


@cache
def _templates() -> Templates:
    return Templates("reflection")


def wish_in(text: str) -> Reading | None:
    said = Said.of(text)
    if TRIGGERS.isdisjoint(said.words) or len(said.words) > LONGEST_QUESTION:
        return None
    return next(_grammar().readings(said), None)


def meant_in(text: str) -> str | None:
    """What follows "no, I was asking about"."""
    said = Said.of(text)
    found = next(_templates().read("objections", said.words), None) if len(said.words) <= LONGEST_QUESTION else None
    place = found.places.get("meant") if found else None
    return said.typed(place.start, place.stop) if place else None


def objection_in(text: str, is_disputing: bool = False) -> Literal["doubt", "meant", "wrong", "rival"] | None:
    """`doubt` is a bare "that's wrong", and the others go on. While `is_disputing`, "it's Sydney" needs no "no"."""
    words = Said.of(text).words
    if len(words) > LONGEST_QUESTION:
        return None
    match next((found.name for found in _templates().read("objections", words)), None):
        case "doubt":
            return "doubt"
        case "meant":
            return "meant"
        case "wrong" if not text.rstrip().endswith("?"):
            return "wrong"
        case "rival" | "offer" as name if (is_disputing or name == "rival") and not text.rstrip().endswith("?"):
            return "rival"
    return None
