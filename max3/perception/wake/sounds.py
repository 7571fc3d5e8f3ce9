"""How words sound, by the espeak-ng inside Piper, and how alike two sounds are."""

import re
from functools import cache

from piper import PiperConfig, PiperVoice
from piper.config import PhonemeType

AMERICAN, BRITISH = "en-us", "en"
VOWELS = "aeiouyæɐɑɒɔəɚɛɜɪʊʌᵻ"
# Sounds that accents and microphones exchange.
KIN = (VOWELS, "pb", "tdɾʔ", "kɡ", "fvθð", "bv", "vw", "sz", "sʃ", "ʃʒ", "mnŋ", "ɹr", "h")
KIN_COST = 0.4  # of one for the other; any other change costs 1
FAINT, FAINT_COST = f"{VOWELS}hɹjʔ", 0.5  # of gaining or losing one
MARKS = re.compile(r"\(\w+\)|[ˈˌː\u0300-\u036f\W]")  # a change of language, stress, length and punctuation


@cache
def _speller(accent: str) -> PiperVoice:
    """It has no model. Going through Piper shares its lock on espeak-ng, whose state is global."""
    return PiperVoice(None, PiperConfig(0, 0, 0, accent, {}, PhonemeType.ESPEAK))


def phonemes(text: str, accent: str = AMERICAN) -> str:
    """As Piper takes them."""
    return " ".join("".join(sentence) for sentence in _speller(accent).phonemize(text)).strip()


def bare(spelt: str) -> str:
    return MARKS.sub("", spelt)


def sounds(text: str) -> str:
    return bare(phonemes(text))


@cache
def _exchange(one: str, other: str) -> float:
    return 0 if one == other else KIN_COST if any(one in kin and other in kin for kin in KIN) else 1


def _weight(sound: str) -> float:
    return FAINT_COST if sound in FAINT else 1


def distance(heard: str, wanted: str) -> float:
    """The cost of editing one into the other, as a share of `wanted`: 0 for the same, and 1 for nothing heard."""
    row = [0.0]
    for sound in wanted:
        row.append(row[-1] + _weight(sound))
    whole = row[-1]
    for one in heard:
        above, row = row, [row[0] + _weight(one)]
        for at, other in enumerate(wanted):
            row.append(min(above[at] + _exchange(one, other), above[at + 1] + _weight(one), row[at] + _weight(other)))
    return row[-1] / (whole or 1)
