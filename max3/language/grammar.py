"""Match words against the hassil templates in a data file."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hassil.intents import Intents
from hassil.recognize import recognize_all

from max3.language import load
from max3.language.words import Words

# Nobody asks MAX anything it can parse in more words, and matching wildcards takes longer with each.
LONGEST_QUESTION = 32


class Shape(NamedTuple):
    intent: str
    slots: dict[str, Words]


@cache
def _grammar(name: str) -> Intents:
    data = load(name)
    lists: dict[str, object] = {slot: {"wildcard": True} for slot in data["wildcards"]}
    for slot, meanings in data.get("lists", {}).items():
        lists[slot] = {"values": [{"in": word, "out": out} for out, words in meanings.items() for word in words]}
    intents = {intent: {"data": [{"sentences": sentences}]} for intent, sentences in data["intents"].items()}
    return Intents.from_dict({"language": "en", "intents": intents, "lists": lists, "expansion_rules": data["rules"]})


def shapes(grammar: str, words: Words) -> Iterator[Shape]:
    """Every way to read the words, in the file's order; within an intent, those that leave least to wildcards first."""
    intents, found = _grammar(grammar), []
    text = f" {' '.join(words)} "
    for result in recognize_all(text.strip(), intents):
        slots = {name: tuple(str(entity.value).split()) for name, entity in result.entities.items()}
        wild = [slots[name] for name, entity in result.entities.items() if entity.is_wildcard]
        if all(f" {' '.join(value)} " in text for value in wild):  # hassil lets a wildcard split a word
            found.append(
                (list(intents.intents).index(result.intent.name), sum(map(len, wild)), result.intent.name, slots)
            )
    seen = []
    for *_, intent, slots in sorted(found, key=lambda match: match[:2]):
        if (shape := Shape(intent, slots)) not in seen:
            seen.append(shape)
            yield shape
