"""Requests about memory itself: forget, share, undo, review. `data/memory.toml` holds their shapes."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from max3.language.clauses import PHRASES
from max3.language.clauses.tokens import COMMA, STOP, Phrase, after, offsets, tokens, written
from max3.language.templates import Grammar, Said
from max3.language.words import Words

GRAMMAR = Grammar("memory")
REPLIES: dict[str, str] = GRAMMAR.data["replies"]
EVERYONE, CUES = Grammar("audiences"), Grammar("cues")
OPENERS = [opener for opener in PHRASES.openers if opener not in (("scratch", "that"), ("remember",), ("note",))]
MEMBER, ALL = "MEMBER", "EVERYONE"  # what stands for an audience in a template
LONGEST_NAME, MOST_PIECES, LONGEST_CUED = 3, 5, 40
# Missing one of these leaves a secret out, so they are also looked for among reasons and apologies.
WITHDRAWING = ("undo", "forget_me", "forget_that", "forget_all", "forget", "unshare")


IsMember = Callable[[Words], bool]


class Cue(NamedTuple):
    intent: str
    audience: Phrase
    rest: str  # the text without the audience


class Request(NamedTuple):
    intent: str
    slots: dict[str, Phrase]


def is_everyone(words: Phrase) -> bool:
    return any(_everyones(_said(words)))


def requests(text: str, is_member: IsMember) -> Iterator[Request]:
    """Every reading, the likeliest first, with its slots as they were typed."""
    words = after(tokens(text), OPENERS)
    for part in _parts(words):
        for intent, slots in GRAMMAR.readings(_marked(_said(after(part, OPENERS)), is_member)):
            if part == words or intent in WITHDRAWING:
                yield Request(intent, {name: tokens(value) for name, value in slots.items()})


def cues(text: str, is_member: IsMember) -> Cue | None:
    """What it seems to ask, whatever else it says."""
    said = _marked(_said(after(tokens(text), OPENERS), with_marks=True), is_member)
    found = {intent for intent, _, _ in CUES.finds(("^", *said.words[:LONGEST_CUED], "$"))}
    intent = next((intent for intent in CUES.data["intents"] if intent in found), "none")
    if intent == "none" or len(said.words) > LONGEST_CUED:
        return None
    typed = [(word, said.typed(n, n + 1)) for n, word in enumerate(said.words)]
    is_named = [word in (MEMBER, ALL) and said.words[n + 1 : n + 2] != ("s",) for n, word in enumerate(said.words)]
    audience = [text for (_, text), named in zip(typed, is_named, strict=True) if named and "share" in intent]
    return Cue(intent, tokens(" and ".join(audience)), " ".join(text for _, text in typed if text not in audience and text != "'s"))


def _marked(said: Said, is_member: IsMember) -> Said:
    said = said.marking(_everyones(said), ALL)
    return said.marking(_members(said, is_member), MEMBER)


def _parts(words: Phrase) -> list[Phrase]:
    """The whole, and then each stretch between marks: "that was a mistake, forget it"."""
    marks = [n for n, word in enumerate(words) if word in (COMMA, STOP) or word.key in ("so", "because", "cos", "but")]
    pieces = [words[start + 1 : end] for start, end in pairwise([-1, *marks, len(words)]) if start + 1 < end]
    return [words, *pieces] if 1 < len(pieces) <= MOST_PIECES else [words] * bool(words)


def _said(words: Phrase, with_marks: bool = False) -> Said:
    kept = [(word, start) for word, start in zip(words, offsets(words), strict=True) if with_marks or word not in (COMMA, STOP)]
    keys = tuple("MARK" if word in (COMMA, STOP) else word.key.lstrip("'").replace(" ", "-") or "and" for word, _ in kept)
    return Said(written(words), keys, tuple((start, start + len(word.text)) for word, start in kept))


def _everyones(said: Said) -> list[tuple[int, int]]:
    return [(start, end) for _, start, end in EVERYONE.finds(said.words)]


def _members(said: Said, is_member: IsMember) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(said.words):
        ends = range(min(start + LONGEST_NAME, len(said.words)), start, -1)
        end = next((end for end in ends if is_member(said.words[start:end])), None)
        yield from [(start, end)] if end else []
        start = end or start + 1
