"""Find where a lookup's subject could be. `data/frames.toml` explains frames."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from max3.events.registry import Record
from max3.language import load
from max3.language.words import Words, is_number

WordSet = Annotated[frozenset[str], BeforeValidator(str.split)]


class Frame(Record):
    name: str
    walk: str
    relation: str = ""
    category: str = ""
    cues: WordSet
    needs: WordSet = frozenset()
    also: WordSet = frozenset()
    only_with: WordSet = frozenset()
    beyond: dict[str, str] = {}
    countable: bool = False  # the source lists them all, so they can be counted
    common: bool = False  # its subject is usually a common noun, not a name


class Ranking(Record):
    more: WordSet
    less: WordSet
    sizes: WordSet
    also: WordSet
    measures: dict[str, WordSet]
    categories: dict[str, WordSet]


_DATA = load("frames")
HARMLESS, PAST = frozenset(_DATA["harmless"].split()), frozenset(_DATA["past"].split())
FRAMES = [Frame(**frame) for frame in _DATA["frames"]]
CUES = frozenset[str]().union(*(frame.cues for frame in FRAMES))
RANKING = Ranking(**_DATA["ranking"])
QUALIFIERS = {word: category for category, words in _DATA["qualifiers"].items() for word in words.split()}
_ALLOWED = [HARMLESS | PAST | frame.cues | frame.needs | frame.also | frame.beyond.keys() for frame in FRAMES]
VOCABULARY = frozenset(RANKING.more | RANKING.less).union(*_ALLOWED, *RANKING.measures.values())


class Fit(NamedTuple):
    frame: Frame
    subject: Words
    others: Words


def is_year(word: str) -> bool:
    return len(word) == 4 and word.isdigit() and word.startswith("20")


def _is_allowed(word: str, allowed: frozenset[str]) -> bool:
    return word in allowed or is_year(word) or (is_number(word) and (len(word) < 3 or word.isalpha()))


def spans(fitting: list[bool]) -> Iterator[tuple[int, int]]:
    """Every (start, end) outside of which all the words fit."""
    size = len(fitting)
    misfits = [n for n, fits in enumerate(fitting) if not fits]
    for start in range(misfits[0] + 1 if misfits else size):
        for end in range(max(start + 1, misfits[-1] + 1 if misfits else 0), size + 1):
            yield start, end


def fits(words: Words) -> list[Fit]:
    """Each frame and subject that would account for every word, longest subject first."""
    found = []
    for frame, allowed in zip(FRAMES, _ALLOWED, strict=True):
        if frame.cues.isdisjoint(words):
            continue
        for start, end in spans([_is_allowed(word, allowed) for word in words]):
            if start and words[start - 1] == "the":
                continue  # the article goes with the subject, and tells a word from a town: "the best language"
            others = words[:start] + words[end:] + ("of$",) * (end < len(words) and words[-1] == "of")
            if all(
                not wanted or not wanted.isdisjoint(others) for wanted in (frame.cues, frame.needs, frame.only_with)
            ):
                found.append(Fit(frame, words[start:end], others))
    return sorted(found, key=lambda fit: -len(fit.subject))
