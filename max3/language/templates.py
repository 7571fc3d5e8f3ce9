"""Match a request against the templates in a data file, and give back its parts as they were typed.

The syntax is hassil's: `(a|b)`, `[optional]`, `<rule>`, `{slot}` for any words and `{rule:slot}` for a rule's.
Beyond that, `*` is any one word, `#` a number in digits, and `...` a gap of a few words or none.
These grammars see every turn, so each template is compiled to a pattern, which takes microseconds to reject one.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count, product
from typing import NamedTuple

from max3.language import load
from max3.language.words import Words

LONGEST_REQUEST = 120  # words: a week's shopping fits, and matching wildcards takes longer with each
_LETTERS = r"""[^\s.,:;/!?'’‘"“”()\[\]{}…—–\-、。，！？]+"""
_WORD = re.compile(rf"{_LETTERS}(?:(?:['’]|(?<=\d)[.,:/](?=\d)){_LETTERS})*")
_SYMBOL = re.compile(r"<\w+>|\{[\w:]+\}|[^\s()\[\]|]+|\S")
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
_SYNTAX |= {"*": "[^ ]+ ", "#": r"\d[^ ]* ", "...": "(?:[^ ]+ ){0,12}?"}  # a gap is bounded, to keep a search linear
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
    def __init__(self, name: str) -> None:
        self.data = load(name)

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        intents, numbers = self.data["intents"], count()
        return [
            (name, re.compile(f"(?<![^ ])(?:{self._pattern(t, numbers)})")) for name in intents for t in intents[name]
        ]

    def _pattern(self, template: str, numbers: Iterator[int]) -> str:
        def translate(symbol: str) -> str:
            if symbol[0] == "<":
                return f"(?:{self._pattern(self.data['rules'][symbol[1:-1]], numbers)})"
            if symbol[0] == "{":
                rule, _, slot = symbol[1:-1].rpartition(":")
                return f"(?P<{slot}__{next(numbers)}>{translate(f'<{rule}>') if rule else '[^ ].*? '})"
            return _SYNTAX.get(symbol, f"{re.escape(symbol)} ")

        return "".join(map(translate, _SYMBOL.findall(template)))

    def finds(self, words: Words) -> Iterator[tuple[str, int, int]]:
        """Each intent whose words occur anywhere among these, with where they start and end."""
        text = " ".join(words) + " "
        for intent, pattern in self._patterns:
            for found in pattern.finditer(text):
                yield intent, text.count(" ", 0, found.start()), text.count(" ", 0, found.end())

    def readings(self, said: Said) -> Iterator[Reading]:
        """In the file's order."""
        if len(said.words) > LONGEST_REQUEST:
            return
        cores = [(start, " ".join(said.words[start:end]) + " ") for start, end in said.cores()]
        for intent, pattern in self._patterns:
            for start, core in cores:
                if found := pattern.fullmatch(core):
                    slots = {
                        group.partition("__")[0]: said.typed(
                            *(start + core.count(" ", 0, n) for n in found.span(group))
                        )
                        for group, value in found.groupdict().items()
                        if value
                    }
                    yield Reading(intent, slots)
