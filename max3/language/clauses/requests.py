"""Requests about memory itself: forget, share, undo, review. `data/memory.toml` holds their shapes."""

from collections.abc import Iterator
from typing import NamedTuple

from max3.language import load
from max3.language.clauses import PHRASES
from max3.language.clauses.tokens import Phrase, after, bare, before, tokens
from max3.language.grammar import shapes

_DATA = load("memory")
REPLIES: dict[str, str] = _DATA["replies"]
EVERYONE, AUDIENCE_FILLER = (frozenset(_DATA["audiences"][name].split()) for name in ("everyone", "filler"))
CUES = frozenset(_DATA["cues"].split())
LONGEST_REQUEST = 48  # words; one that shares a statement has the statement in it
OPENERS = [opener for opener in PHRASES.openers if opener != ("scratch", "that")]


class Request(NamedTuple):
    intent: str
    slots: dict[str, Phrase]


def requests(text: str) -> Iterator[Request]:
    """Every reading, the likeliest first, with its slots as they were typed."""
    words = before(after(tokens(text), OPENERS), PHRASES.closers)
    places = [(part, n) for n, word in enumerate(words) for part in word.key.strip("',.").split()]
    said = tuple(part for part, _ in places)
    if len(said) > LONGEST_REQUEST or CUES.isdisjoint(said):
        return

    def typed(value: tuple[str, ...], is_last: bool) -> Phrase:
        starts = [n for n in range(len(said)) if said[n : n + len(value)] == value]
        start = starts[-1] if is_last else starts[0]
        return bare(words[places[start][1] : places[start + len(value) - 1][1] + 1])

    for intent, slots in shapes("memory", said):
        yield Request(intent, {name: typed(value, name != "who") for name, value in slots.items() if value})
