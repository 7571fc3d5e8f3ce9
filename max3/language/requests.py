"""Whether words shaped like a statement are likelier a request for some service, as "my card is bent" is.

A linear model over words and pairs of words. `training/requests.py` makes its weights, and credits its data.
"""

from functools import cache
from itertools import pairwise

from max3.language import load
from max3.language.templates import Said
from max3.language.words import Words, is_number, stem

LONGEST = 32  # words: it has seen no longer request
SURELY_NEWS = -2.0  # in log odds


@cache
def _weights() -> dict[str, float]:
    return dict(load("requests")["weights"])


def features(words: Words) -> set[str]:
    stems = ["#" if word[0].isdigit() else stem(word) for word in words]
    return {"", *stems, *map(" ".join, pairwise(["^", *stems, "$"]))}


def is_request(said: Said) -> bool:
    """Words that give a name or a number are left alone: "my card pin is 4729" is news, whatever it is about."""
    words = said.words
    has_name = any(said.text[start].isupper() for start, _ in said.spans[1:] if said.text[start] != "I")
    has_number = not {"is", "are"}.isdisjoint(words) and is_number(words[-1])
    if has_name or has_number or len(words) > LONGEST or any(len(word) > 3 and word.isdecimal() for word in words):
        return False
    return _score(words) > 0


def is_news(said: Said) -> bool:
    return _score(said.words) < SURELY_NEWS


def _score(words: Words) -> float:
    return sum(_weights().get(feature, 0.0) for feature in features(words))  # the empty feature holds the threshold
