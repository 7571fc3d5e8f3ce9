"""Words that remember where they stood, so that what is left of a sentence keeps the speaker's own spelling."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from max3.language import load
from max3.language.numbers import spelt_numbers

_RESPELT = {word: usual for usual, words in load("times")["respellings"].items() for word in words.split()}
_TOKEN = re.compile(
    r"""(?<![\w£$€#])(?:
        \d{4}-\d\d-\d\d(?!\d) | \d+(?:[:./-]\d+){2,}\b                          # a date
      | \d+(?:[:./]\d+)?(?=[ap]\.?m\b|(?:ish|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?:\b|\d))  # "4pm"
      | \d+(?:[:./,]\d+)+\w*
    )
    | (?<=\d)T(?=\d\d:) | (?<=\dT)\d\d:\d\d(?::\d\d)? | (?<=\d)[hm](?=\d) | (?<=\d[hm])\d+
    | (?<![a-z])[ap]\.\ ?m\b\.? | [£$€#]?\w+(?:['’]\w+)*%?""",
    re.VERBOSE | re.IGNORECASE,
)
_UNWRITTEN = str.maketrans("", "", "'’ ")
_PAUSES = frozenset(",.;:!?—–(")
_ALSO_WORDS = ("first", "second", "third")  # more often than they are dates


class Token(NamedTuple):
    word: str  # in lower case, without apostrophes, and a number in digits
    start: int
    end: int
    pauses: bool = False  # punctuation or the end follows


def tokens_of(text: str) -> list[Token]:
    numbers = {n.start: n for n in spelt_numbers(text) if text[n.start : n.end].lower() not in _ALSO_WORDS}
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        if tokens and found.start() < tokens[-1].end:
            continue
        if number := numbers.get(found.start()):
            word, end = number.digits, number.end
        else:
            word, end = found[0].lower().translate(_UNWRITTEN), found.end()
        follows = text[end : end + 3].lstrip()[:1]
        tokens.append(Token(_RESPELT.get(word, word), found.start(), end, not follows or follows in _PAUSES))
    return tokens


def as_said(text: str, tokens: Sequence[Token]) -> str:
    """The speaker's own text of these tokens. Whatever else lay between two of them is left out."""
    if not tokens:
        return ""
    said = text[tokens[0].start : tokens[0].end]
    for last, token in pairwise(tokens):
        between = text[last.end : token.start]
        said += (" " if any(map(str.isalnum, between)) else between) + text[token.start : token.end]
    opening = text[tokens[0].start - 1 : tokens[0].start] if tokens[0].start else ""
    tail = "".join(takewhile(lambda sign: not (sign.isspace() or sign.isalnum()), text[tokens[-1].end :]))
    said = (opening if opening in '"“(' else "") + said + tail.rstrip(".,;:!?-—–")
    return said[1:-1] if said[0] in '"“' and said[-1] in '"”' and not set(said[1:-1]) & set('"“') else said
