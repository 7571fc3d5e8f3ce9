"""Requests about memory itself: forget, share, undo, review. `data/memory.toml` holds their shapes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from max3.language.clauses import PHRASES
from max3.language.clauses.tokens import COMMA, STOP, Phrase, after, offsets, tokens, written
from max3.language.templates import Grammar, Said
from max3.language.words import Words

GRAMMAR = Grammar("memory")
REPLIES: dict[str, str] = GRAMMAR.data["replies"]
EVERYONE = Grammar("audiences")
OPENERS = [opener for opener in PHRASES.openers if opener not in (("scratch", "that"), ("remember",), ("note",))]
MEMBER, ALL = "MEMBER", "EVERYONE"  # what stands for an audience in a template
LONGEST_NAME = 3  # words


class Request(NamedTuple):
    intent: str
    slots: dict[str, Phrase]


def is_everyone(words: Phrase) -> bool:
    return any(_everyones(_said(words)))


def requests(text: str, is_member: Callable[[Words], bool]) -> Iterator[Request]:
    """Every reading, the likeliest first, with its slots as they were typed."""
    said = _said(after(tokens(text), OPENERS))
    marked = said.marking(_everyones(said), ALL)
    marked = marked.marking(_members(marked, is_member), MEMBER)
    for intent, slots in GRAMMAR.readings(marked):
        yield Request(intent, {name: tokens(value) for name, value in slots.items()})


def _said(words: Phrase) -> Said:
    kept = [(word, start) for word, start in zip(words, offsets(words), strict=True) if word not in (COMMA, STOP)]
    keys = tuple(word.key.lstrip("'").replace(" ", "-") or "and" for word, _ in kept)
    return Said(written(words), keys, tuple((start, start + len(word.text)) for word, start in kept))


def _everyones(said: Said) -> list[tuple[int, int]]:
    return [(start, end) for _, start, end in EVERYONE.finds(said.words)]


def _members(said: Said, is_member: Callable[[Words], bool]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(said.words):
        ends = range(min(start + LONGEST_NAME, len(said.words)), start, -1)
        end = next((end for end in ends if is_member(said.words[start:end])), None)
        yield from [(start, end)] if end else []
        start = end or start + 1
