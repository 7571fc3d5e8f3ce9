"""A request's words, and its readings by the templates in a data file, with their parts as they were typed."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from max3.language import load
from max3.language.patterns import Templates
from max3.language.words import Words

LONGEST_REQUEST = 120  # words: a week's shopping fits, and matching wildcards takes longer with each
LONGEST_GAP = 12  # words: a bound keeps a search linear
_LETTERS = r"""[^\s.,:;/!?'’‘"“”()\[\]{}…—–\-、。，！？]+"""
_WORD = re.compile(rf"{_LETTERS}(?:(?:['’]|(?<=\d)[.,:/](?=\d)){_LETTERS})*")
_COURTESY = load("courtesy")
_HESITATIONS = frozenset(_COURTESY["hesitations"].split())


def phrases(text: str) -> frozenset[Words]:
    """A data file's comma-separated phrases."""
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


_OPENERS, _CLOSERS = phrases(_COURTESY["openers"]), phrases(_COURTESY["closers"])
_LONGEST_COURTESY = max(map(len, _OPENERS | _CLOSERS))


class Said(NamedTuple):
    """Words in lower case and without apostrophes, each with its place in the text."""

    text: str
    words: Words
    spans: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, text: str) -> "Said":
        found = [(word[0].casefold().replace("'", "").replace("’", ""), word.span()) for word in _WORD.finditer(text)]
        found = [pair for pair in found if pair[0] not in _HESITATIONS]
        return cls(text, tuple(word for word, _ in found), tuple(span for _, span in found))

    def marking(self, runs: Iterable[tuple[int, int]], mark: str) -> "Said":
        """With each run of words as the one word `mark`, for what code recognises better than a template can."""
        words, spans = list(self.words), list(self.spans)
        for start, end in sorted(runs, reverse=True):
            words[start:end], spans[start:end] = [mark], [(spans[start][0], spans[end - 1][1])]
        return Said(self.text, tuple(words), tuple(spans))

    def typed(self, start: int, end: int) -> str:
        first, last = self.spans[start][0], self.spans[end - 1][1]
        is_quoted = self.text[first - 1 : first] in ('"', "“") or self.text[last : last + 1] in ('"', "”", ")")
        if is_quoted:
            first -= self.text[first - 1 : first] in ('"', "“")
            last += self.text[last : last + 1] in ('"', "”", ")")
        return self.text[first:last]

    def cores(self) -> list[tuple[int, int]]:
        """Where the request may start and end once "could you" and "please" are left out, shortest first."""
        starts, ends, sizes = [0], [len(self.words)], range(_LONGEST_COURTESY, 0, -1)
        while size := next((n for n in sizes if self.words[starts[-1] : ends[0] - 1][:n] in _OPENERS), 0):
            starts.append(starts[-1] + len(self.words[starts[-1] : ends[0] - 1][:size]))
        while size := next((n for n in sizes if self.words[1 : ends[-1]][-n:] in _CLOSERS), 0):
            ends.append(ends[-1] - len(self.words[1 : ends[-1]][-size:]))
        likeliest = (dict.fromkeys([*cuts[:-4:-1], cuts[0]]) for cuts in (starts, ends))
        return [(start, end) for start, end in product(*likeliest) if start < end]


class Reading(NamedTuple):
    intent: str
    slots: dict[str, str]


class Grammar:
    """The `[intents]` of a data file."""

    def __init__(self, name: str) -> None:
        self._templates = Templates(name, LONGEST_GAP)
        self.data = self._templates.data

    def finds(self, words: Words) -> Iterator[tuple[str, int, int]]:
        """Each intent whose words occur anywhere among these, with where they start and end."""
        for match in self._templates.find("intents", words):
            yield match.name, match.place.start, match.place.stop

    def readings(self, said: Said) -> Iterator[Reading]:
        """In the file's order."""
        if len(said.words) > LONGEST_REQUEST:
            return
        cores = said.cores()
        for n, match in self._templates.read_each("intents", [said.words[start:end] for start, end in cores]):
            start, places = cores[n][0], match.places.items()
            yield Reading(match.name, {slot: said.typed(start + at.start, start + at.stop) for slot, at in places})
