"""Templates in hassil's notation, compiled so that they can also find a phrase inside a sentence and say where it is.

`(a|b)` is a choice, `[a]` is optional, `<rule>` is another template and `...` is any words or none. A `{slot}` holds
what its entry in `[slots]`, `[shapes]` or `[lists]` allows, or else as few words as will do.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from max3.language import load

_PIECE = re.compile(r"<\w+>|\{\w+\}|[()\[\]|]|[^\s()\[\]|]+")
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "...": r"(?:\S+ )*?"}


class Match(NamedTuple):
    name: str
    place: range  # of its words among all
    slots: dict[str, str]  # a list's slot holds the meaning, and any other the words
    places: dict[str, range]


class Templates:
    def __init__(self, file: str) -> None:
        self._data = data = load(file)
        self._meanings = {
            slot: {form.strip(): meaning for meaning, forms in meanings.items() for form in forms.split("|")}
            for slot, meanings in data.get("lists", {}).items()
        }
        self._groups = count()
        self._table = cache(self._compile)

    def find(self, table: str, words: Sequence[str]) -> Iterator[Match]:
        """Wherever a template of the table matches."""
        line = _line(words)
        for name, pattern in self._table(table):
            for found in pattern.finditer(line):
                yield self._match(name, found)

    def read(self, table: str, words: Sequence[str]) -> Iterator[Match]:
        """The templates of the table that match all the words, in the file's order."""
        line = _line(words)
        for name, pattern in self._table(table):
            if found := pattern.fullmatch(line):
                yield self._match(name, found)

    def _compile(self, table: str) -> list[tuple[str, re.Pattern[str]]]:
        return [
            (name, re.compile(rf"(?<!\S){self._pattern(template)}"))
            for name, templates in self._data[table].items()
            for template in templates
        ]

    def _pattern(self, template: str) -> str:
        return f"(?:{''.join(map(self._piece, _PIECE.findall(template)))})"

    def _piece(self, piece: str) -> str:
        name = piece[1:-1]
        if piece[0] == "<":
            return self._pattern(self._data["rules"][name])
        if piece[0] != "{":
            return _SYNTAX.get(piece) or f"{re.escape(piece)} "
        if name in self._meanings:
            held = f"(?:{'|'.join(sorted(self._meanings[name], key=len, reverse=True))}) "
        elif name in self._data.get("shapes", ()):
            held = f"(?:{self._data['shapes'][name]}) "
        else:
            held = self._pattern(self._data["slots"][name]) if name in self._data["slots"] else r"(?:\S+ )+?"
        return f"(?P<{name}_{next(self._groups)}>{held})"

    def _match(self, name: str, found: re.Match[str]) -> Match:
        def place(group: str | int) -> range:
            first = found.string.count(" ", 0, found.start(group))
            return range(first, first + found[group].count(" "))

        slots, places = {}, {}
        for group, words in found.groupdict().items():
            if words:
                slot = group.rpartition("_")[0]
                slots[slot], places[slot] = self._meanings.get(slot, {}).get(words[:-1], words[:-1]), place(group)
        return Match(name, place(0), slots, places)


def _line(words: Sequence[str]) -> str:
    return "".join(f"{word} " for word in words)
