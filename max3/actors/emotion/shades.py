"""The feelings that the net tells apart, and the names that people give them."""

from typing import NamedTuple

from max3.config.errors import MaxError
from max3.language import load

LABELS = ("anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral")
PLUTCHIK = ("joy", "trust", "fear", "surprise", "sadness", "disgust", "anger", "anticipation")


class Shade(NamedTuple):
    label: str
    valence: float
    arousal: float
    wheel: str  # its places among Plutchik's eight


SHADES = {name: Shade(*row) for name, row in load("affect")["shades"].items()}
CALLS_FOR: dict[str, str] = load("affect")["occasions"]
WORDS: dict[str, list[str]] = {shade: words.split("|") for shade, words in load("emotion")["lists"]["feeling"].items()}
_NAMED = {word: shade for shade, words in WORDS.items() for word in words} | {name: name for name in SHADES}


def shade_named(name: str) -> str:
    """Each label is also the name of its plainest shade."""
    if shade := _NAMED.get(" ".join(name.casefold().split())):
        return shade
    raise MaxError(f"There is no feeling called {name[:40]!r}. Use one of {', '.join(LABELS)}, or a word like tired.")


def adjective(shade: str) -> str:
    return WORDS.get(shade, WORDS[SHADES[shade].label])[0]
