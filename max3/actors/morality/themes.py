"""The themes of the casebook, and what the words alone say about them."""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

from max3.actors.morality.framing import TEMPLATES
from max3.actors.morality.lenses import listed, read
from max3.language.templates import Said
from max3.language.words import Words, stem

NEGATORS = frozenset(TEMPLATES.data["words"]["negators"].split())
LEADING = frozenset(TEMPLATES.data["words"]["leading"].split())
NEGATION_REACH = 4  # words: "refusing to tell a lie"
CUE_SLACK = 2  # words that may come between those of a cue: "spare her feelings"
BREAKS = frozenset({",", "but", "and", "because", "so", "if", "when", "or"})


class Case(NamedTuple):
    text: str
    is_opposite: bool


class Theme(NamedTuple):
    key: str
    act: str
    cues: tuple[Words, ...]
    cases: tuple[Case, ...]

    def negators(self, words: Words) -> set[int]:
        """The places of those that govern the action itself, or one of the theme's cues."""
        start = next((n for n, word in enumerate(words) if word not in LEADING), 0)
        found = {start} if words[start:] and words[start] in NEGATORS else set()
        for place in places(self.cues, words):
            before = takewhile(lambda n: words[n] not in BREAKS, range(place - 1, -1, -1)[:NEGATION_REACH])
            found |= {n for n in before if words[n] in NEGATORS}
        return found


def stems(text: str) -> Words:
    return tuple(map(stem, Said.of(text).words))


def cues_of(text: str) -> tuple[Words, ...]:
    return tuple(dict.fromkeys(map(stems, listed(text, ","))))


def places(cues: tuple[Words, ...], words: Words) -> list[int]:
    """Where each cue that is there first starts."""
    said = tuple(map(stem, words))

    def follows(rest: Words, at: int) -> bool:
        near = range(at + 1, min(at + CUE_SLACK + 2, len(said)))
        return not rest or any(said[n] == rest[0] and follows(rest[1:], n) for n in near)

    starts = (
        next((n for n, word in enumerate(said) if word == cue[0] and follows(cue[1:], n)), None)
        for cue in cues
        if cue[0] in said
    )
    return [start for start in starts if start is not None]


@cache
def themes() -> tuple[Theme, ...]:
    def cases(text: str) -> tuple[Case, ...]:
        return tuple(Case(case.removeprefix("- "), case.startswith("- ")) for case in listed(text))

    found = read("themes").items()
    return tuple(Theme(key, each["act"], cues_of(each["cues"]), cases(each["cases"])) for key, each in found)


def has_a_cue(words: Words) -> bool:
    return any(places(theme.cues, words) for theme in themes())
