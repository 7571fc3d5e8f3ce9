"""Templates in hassil's notation, compiled to patterns: they see every turn, and must reject one in microseconds.

`(a|b)` is a choice, `[a]` is optional and `<rule>` is another template. `*` is any one word, `#` a number in digits,
and `...` any words or none. `{rule:slot}` holds a rule's words. A plain `{slot}` holds what its entry in `[slots]`,
`[shapes]` or `[lists]` allows, or else as few words as will do.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from max3.language import load

_PIECE = re.compile(r"<\w+>|\{[\w:]+\}|[()\[\]|]|[^\s()\[\]|]+")
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "*": r"\S+ ", "#": r"\d\S* "}


class Match(NamedTuple):
    name: str
    place: range  # of its words among all
    slots: dict[str, str]  # a list's slot holds the meaning, and any other the words
    places: dict[str, range]


class Templates:
    def __init__(self, file: str, longest_gap: int | None = None) -> None:
        self.data = data = load(file)
        self._syntax = _SYNTAX | {"...": rf"(?:\S+ ){{0,{longest_gap or ''}}}?"}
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
        return (match for _, match in self.read_each(table, [words]))

    def read_each(self, table: str, wordings: Sequence[Sequence[str]]) -> Iterator[tuple[int, Match]]:
        """As `read`, with the number of the wording that matched. Each template tries them all before the next."""
        lines = list(enumerate(map(_line, wordings)))
        for name, pattern in self._table(table):
            for number, line in lines:
                if found := pattern.fullmatch(line):
                    yield number, self._match(name, found)

    def _compile(self, table: str) -> list[tuple[str, re.Pattern[str]]]:
        return [
            (name, re.compile(rf"(?<!\S){self._pattern(template)}"))
            for name, templates in self.data[table].items()
            for template in templates
        ]

    def _pattern(self, template: str) -> str:
        return f"(?:{''.join(map(self._piece, _PIECE.findall(template)))})"

    def _piece(self, piece: str) -> str:
        name = piece[1:-1]
        if piece[0] == "<":
            return self._pattern(self.data["rules"][name])
        if piece[0] != "{":
            return self._syntax.get(piece) or f"{re.escape(piece)} "
        rule, _, name = name.rpartition(":")
        if rule:
            held = self._piece(f"<{rule}>")
        elif name in self._meanings:
            held = f"(?:{'|'.join(sorted(self._meanings[name], key=len, reverse=True))}) "
        elif name in self.data.get("shapes", ()):
            held = f"(?:{self.data['shapes'][name]}) "
        elif name in self.data.get("slots", ()):
            held = self._pattern(self.data["slots"][name])
        else:
            held = r"\S.*? "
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
