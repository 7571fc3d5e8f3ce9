"""Choose among the things that Whisper may have heard."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from max3.perception.usage import Usage, plain_words

USAGE_WEIGHT = 0.5  # against Whisper's own log probability
TOKEN_CREDIT, LEAST_SHARE = 0.8, 0.7  # for finding the reading that is whole, and of its letters that another must have
SPARE_LETTERS = 3  # so that "no" can stand beside "no, I am"
LETTER_COST = 2.0  # usage always prefers fewer words, but the sound says how much was said
SURE, FEWEST_EVIDENT = -0.7, 3  # a log probability a token, and words: noise is taken for fewer, as for "thank you"
LEAST_FOR_CONSENT = -3.5  # a 3% chance: below it, a yes is a guess at a mumble, and is better not heard
LOOP = re.compile(r"(\b\w.*?)(?:\W*\1){2,}.*$")
SAID_TWICE = re.compile(r"^(\D+?)([.?!]) (?:\1[.?!]? ?)+$", re.IGNORECASE)
REFUSAL = re.compile(r"(?:no|nope|nah|don't|do not|never)\b", re.IGNORECASE)
CONSENT = re.compile(r"(?:yes|yeah|yep|yup|sure|ok|okay|right|do it|go)\b", re.IGNORECASE)


class Reading(NamedTuple):
    text: str
    log_chance: float
    tokens: int


def are_evident(readings: Sequence[Reading], names: Sequence[str]) -> bool:
    """Too sure, and too much more than an echo of the names, to have been made out of noise."""
    first = _whole(readings)[0]
    own = set(plain_words(first.text)) - set(plain_words(" ".join(names)))
    return len(own) >= FEWEST_EVIDENT and first.log_chance / (first.tokens + 1) > SURE


def once(text: str, is_cut: bool) -> str:
    """Without the repeats that Whisper makes up. Only what never ended is a loop: a code may well be 7 7 7 7."""
    return SAID_TWICE.sub(r"\1\2", LOOP.sub(r"\1", text) if is_cut else text)


def likeliest(readings: Sequence[Reading], usage: Usage, names: Sequence[str] = ()) -> str:
    """Readings that differ only in their marks pool their chances."""
    readings = _whole(readings)
    if not readings or not any(map(str.isalnum, first := readings[0].text)):
        return ""
    alike: dict[str, list[Reading]] = {}
    for reading in readings:
        if _may_stand_for(reading.text, first):
            alike.setdefault(" ".join(re.findall(r"\w+", reading.text.lower())), []).append(reading)

    def score(same: list[Reading]) -> float:
        usual = usage.log_chance(same[0].text, names) - LETTER_COST * abs(_letters(same[0].text) - _letters(first))
        return _pooled(same) + USAGE_WEIGHT * usual

    best = max((same for words, same in alike.items() if words), key=score)
    is_bare_consent = CONSENT.fullmatch(best[0].text.rstrip(".,?!"))
    return "" if is_bare_consent and _pooled(best) < LEAST_FOR_CONSENT else best[0].text


def _whole(readings: Sequence[Reading]) -> list[Reading]:
    """The likeliest first. Stopping after "Can" may be likelier than any one spelling of the hard words that follow."""
    fullest = max(readings, key=lambda reading: reading.log_chance + TOKEN_CREDIT * reading.tokens, default=None)
    least = LEAST_SHARE * _letters(fullest.text) - SPARE_LETTERS if fullest else 0
    return sorted((each for each in readings if _letters(each.text) >= least), key=lambda each: -each.log_chance)


def _pooled(same: Sequence[Reading]) -> float:
    return float(np.logaddexp.reduce([reading.log_chance for reading in same]))


def _may_stand_for(text: str, first: str) -> bool:
    """A yes may erase something, so it never wins over a no just by being said more often."""
    return not (REFUSAL.match(first) and CONSENT.match(text))


def _letters(text: str) -> int:
    return len("".join(plain_words(text)))
