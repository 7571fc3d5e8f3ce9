"""Whether a turn is about the camera. This runs in the orchestrator, for every turn."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from max3.actors.sight.wording import DATA, several
from max3.language.grammar import LONGEST_QUESTION
from max3.language.templates import Grammar, Said

TRIGGERS, OWN_PLANS, ABSTRACT = (frozenset(DATA[name].split()) for name in ("triggers", "own_plans", "abstract"))
ORDERS = ("sleep", "wake")
INDEFINITE = ("a", "an", "any", "some")
DETERMINERS = (*INDEFINITE, "the", "my", "our", "this", "that")
LONGEST_THING = 3  # words, with its article


class Wish(NamedTuple):
    intent: str
    label: str | None = None  # what to look for. A "find" with neither this nor a name is for what DETR doesn't know
    name: str | None = None


@cache
def _grammar() -> Grammar:
    return Grammar("sight")


@cache
def _labels() -> dict[str, str]:
    labels = [label.strip() for label in DATA["labels"].split(",")]
    words = {word.strip(): label for label, others in DATA["synonyms"].items() for word in others.split(",")}
    words |= {label: label for label in labels}
    return {several(word).lower(): label for word, label in words.items()} | words


def wish_in(text: str, asker: str | None, names: Collection[str]) -> Wish | None:
    """A guest has no name, and is told of none."""
    said = Said.of(text)
    if TRIGGERS.isdisjoint(said.words) or len(said.words) > LONGEST_QUESTION:
        return None
    for intent, slots in _grammar().readings(said):
        if intent in ORDERS and "you" not in said.words and not OWN_PLANS.isdisjoint(said.words):
            return None
        if wish := _sought(Said.of(slots["thing"]).words, asker, names) if slots else Wish(intent):
            return wish
    return None


def _sought(words: tuple[str, ...], asker: str | None, names: Collection[str]) -> Wish | None:
    thing = " ".join(words[1:] if words[0] in DETERMINERS else words)
    if words in (("me",), ("my", "face")):
        return Wish("find", name=asker) if asker else Wish("find", "person")
    if name := next((name for name in names if Said.of(name).words == words), None):
        return Wish("find", name=name)
    if label := _labels().get(thing):
        return Wish("find", label)
    is_a_thing = words[0] in INDEFINITE and len(words) <= LONGEST_THING and ABSTRACT.isdisjoint(words)
    return Wish("find") if thing and is_a_thing else None
