"""Roughly how a spelling sounds. Nothing here is cached, so no name outlasts its erasure."""

import re

from rapidfuzz.distance import Levenshtein

from max3.events.vocabulary import name_key
from max3.language import load

_DATA = load("sounds")
_RULES = [(re.compile(pattern), sound) for pattern, sound in _DATA["spelling"]]
_ALIKE = str.maketrans({sound: group[0] for group in _DATA["alike"] for sound in group})
EVERYDAY_NAMES = frozenset(_DATA["everyday"].split())
SAME_NAMES = [frozenset(names.split()) for names in _DATA["same"]]
VOWELS = "aeiouAEIOU"
_LATER_VOWEL = re.compile(f"(?<=[^{VOWELS}])[aeiou](?=[^{VOWELS}])")
_WEAK = re.compile(f"[{VOWELS}hwy]|r(?![{VOWELS}])")  # many speakers sound an r only before a vowel
_SYLLABLE = re.compile(f"[{VOWELS}]+")


def sound(text: str) -> str:
    """The same for "Zoë" and "Zoey", and for "Marek" and "Marrick": after the first, short vowels are only two."""
    said = "".join(map(_sound, name_key(text).split()))
    first = found.end() if (found := _SYLLABLE.search(said)) else 0
    return re.sub(
        r"(.)\1+", r"\1", said[:first] + _LATER_VOWEL.sub(lambda vowel: "i" if vowel[0] in "ei" else "a", said[first:])
    )


def _sound(word: str) -> str:
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word


def outline(said: str) -> str:
    """A sound's firm consonants, which a mishearing mostly keeps."""
    return re.sub(r"(.)\1+", r"\1", _WEAK.sub("", said).translate(_ALIKE))


def initials(word: str) -> str:
    """The letters that a word which sounds like this one may begin with."""
    return next((group for group in _DATA["initials"] if word[0] in group), word[0])


def syllables(said: str) -> int:
    return len(_SYLLABLE.findall(said))


def distance(said: str, other: str) -> float:
    """Between two sounds, from 0 to 1. Another vowel, or a consonant of the same kind, is half a difference."""
    blurred = (_SYLLABLE.sub("a", re.sub(f"r(?![{VOWELS}])", "", each)).translate(_ALIKE) for each in (said, other))
    return (Levenshtein.distance(said, other) + Levenshtein.distance(*blurred)) / (2 * max(len(said), len(other), 1))
