"""What a text's words say of feeling, with no model: its terms, negation, degree and VADER's scores."""

import re
import zlib
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from max3.language import load
from max3.language.templates import phrases
from max3.language.words import FUNCTION_WORDS, Words, stem

LONGEST = 1500  # characters that are read: VADER's time grows with the square
NEGATION_REACH = 4  # words
STRONGER, WEAKER, EXCLAIMED = 0.15, 0.35, 0.07  # what each adds to a degree of one, or takes from it
MOST_COUNTED = 3
SKETCH = 2048

_WORDS = load("affect")["words"]
NEGATORS, TURNS, _STRONGER = (frozenset(_WORDS[name].split()) for name in ("negators", "turns", "stronger"))
_WEAKER = phrases(_WORDS["weaker"])
_COMMON = frozenset(map(stem, [*FUNCTION_WORDS, *_STRONGER, *".,!?"]))
_TOKEN = re.compile(r"\w+|[:;]-?[()dp/](?!\w)|\.\.\.|[^\w\s]")
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")


@cache
def vader() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()


def hashed(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


class Wording(NamedTuple):
    terms: frozenset[str]  # stems, marked where they are negated, and pairs of them
    cues: tuple[float, ...]  # each within [-1, 1]
    sentiment: float  # VADER's compound score
    degree: float  # above one for "so very", and below it for "a bit"

    @classmethod
    def of(cls, text: str) -> "Wording":
        text = text[:LONGEST].replace("’", "'")
        tokens = tuple(_TOKEN.findall(_DRAWN_OUT.sub(r"\1\1", text.casefold().replace("'", ""))))
        stems, negated = [stem(token) for token in tokens], _negated(tokens)
        terms = {f"not {one}" if is_negated else one for one, is_negated in zip(stems, negated, strict=True)}
        terms |= {f"{first}+{second}" for first, second in pairwise(["^", *stems, "$"])}
        scores, charges = vader().polarity_scores(text), [vader().lexicon.get(token, 0) / 4 for token in tokens]
        plain, denied = ([c for c, n in zip(charges, negated, strict=True) if n == way] or [0] for way in (False, True))
        degree = _degree(tokens)
        cues = (
            *(scores[name] for name in ("compound", "pos", "neg")),
            *(max(*plain, 0), min(*plain, 0), max(*denied, 0), min(*denied, 0)),
            *(float(not any(charges)), float("!" in tokens), float("?" in tokens), degree - 1),
            sum(map(str.isupper, text)) / max(len(text), 1),
        )
        return cls(frozenset(terms), cues, scores["compound"], degree)

    def sketch(self) -> np.ndarray:
        """A unit vector, near those of texts with the same words. It stands in for an embedding."""
        words = [term for term in self.terms if "+" not in term and term not in _COMMON] or [*self.terms]
        counts = np.bincount([hashed(word) % SKETCH for word in words], minlength=SKETCH)
        return np.asarray(counts / np.linalg.norm(counts), np.float32)


def _negated(tokens: Words) -> list[bool]:
    found, reach = [], 0
    for token in tokens:
        reach = reach if token[0].isalnum() and token not in TURNS else 0
        found.append(reach > 0)
        reach = NEGATION_REACH if token in NEGATORS else max(0, reach - 1)
    return found


def _degree(tokens: Words) -> float:
    """ "Not very" is no stronger than "not"."""
    stronger = sum(token in _STRONGER and not n for token, n in zip(tokens, _negated(tokens), strict=True))
    is_weaker = not _WEAKER.isdisjoint([*zip(tokens), *pairwise(tokens)])
    more = STRONGER * min(stronger, MOST_COUNTED) + EXCLAIMED * min(tokens.count("!"), MOST_COUNTED)
    return 1 + more - WEAKER * is_weaker
