"""Where to draw breath. Piper gives no sound until it has all of a phrase, so the first ones are short."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FIRST, LONGEST = 40, 220  # characters: about 2.5 and 14 seconds of speech
GROWTH = 2  # each character queued for playing buys the time to make this many more, even on busy cores
SHORTEST = 12  # characters: Piper slurs a scrap
# The best kind of place first.
BREAKS = (
    re.compile(r"(?<=,) "),
    re.compile(r" (?=(?:but|or|that|which|who|where|when|because|so|is|are|was|has)\b)|(?<!hundred) (?=and\b)"),
    re.compile(r" (?=(?:in|on|at|to|for|from|with|by|as|about)\b)|(?<=illion) |(?<=thousand) "),
    re.compile(" "),
)


class Phrase(NamedTuple):
    text: str
    opens_a_sentence: bool


def phrases(sentences: Iterable[str]) -> Iterator[Phrase]:
    said = 0
    for sentence in sentences:
        rest = sentence
        while rest:
            cut = _cut(rest, min(LONGEST, FIRST + GROWTH * said))
            # A comma keeps the voice from falling as if the sentence were over.
            yield Phrase(rest[:cut].rstrip(",") + "," if rest[cut:] else rest, rest is sentence)
            rest, said = rest[cut:].lstrip(), said + cut


def _cut(text: str, most: int) -> int:
    if len(text) <= most + SHORTEST:
        return len(text)
    places = (
        [match.start() for match in kind.finditer(text, SHORTEST, most + SHORTEST) if match.start() <= most]
        for kind in BREAKS
    )
    return next((found[-1] for found in places if found), most)
