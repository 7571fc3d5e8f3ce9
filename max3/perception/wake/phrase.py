"""A wake phrase in writing: which may be one, and where it is in a transcript."""

import re
import unicodedata
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.perception.wake.sounds import distance, sounds

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
PUNCTUATION = re.compile(r"^(?:[\s,.;:!?…”–—]|-(?!\d))+")
SAYABLE = re.compile(r"[a-z0-9 ]*[aeiouy0-9][a-z0-9 ]*")
FEWEST_SOUNDS, MOST_SOUNDS = 3, 24  # less is part of every sentence, and more takes longer than the head listens
MOST_LETTERS = 60
STRAY_WORDS = 3  # that may come before the phrase
MISSPELT = 0.34  # "Hi Macs" and "A Max" are within this distance of "hey max", and "Make" is not
FURTHER_IN = 0.15  # after stray words, a likeness is more often chance: "they say Max"


class Place(NamedTuple):
    distance: float
    start: int  # in the transcript
    end: int


def plain(phrase: str) -> str:
    """Lower case, with single spaces and no accents or punctuation."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", phrase) if not unicodedata.combining(each))
    return " ".join(re.sub("['’]", "", word) for word in WORD.findall(letters.casefold()))


def checked(phrase: str) -> str:
    """The plain phrase, if a head can be trained for it."""
    remedy = 'Choose one to three English words, such as "hey max".'
    if not (words := plain(phrase)):
        raise MaxError(f"The wake phrase has no words. {remedy}")
    if len(words) > MOST_LETTERS:
        raise MaxError(f"The wake phrase is too long. {remedy}")
    if not SAYABLE.fullmatch(words):
        raise MaxError(f'MAX can\'t pronounce "{words}". Spell it as it sounds in English.')
    if not FEWEST_SOUNDS <= (count := len(sounds(words))) <= MOST_SOUNDS:
        raise MaxError(f"The wake phrase is too {'short' if count < FEWEST_SOUNDS else 'long'}. {remedy}")
    return words


def places(transcript: str, phrase: str, most_before: int) -> list[Place]:
    """Each run of words that might be the phrase, with how unlike it sounds."""
    wanted, longest = sounds(plain(phrase)), len(plain(phrase).split()) + 2
    words = list(WORD.finditer(transcript))[: most_before + longest]
    heard = [sounds(plain(word[0])) for word in words]
    return [
        Place(distance("".join(heard[first : last + 1]), wanted), words[first].start(), words[last].end())
        for first in range(min(len(words), most_before + 1))
        for last in range(first, min(len(words), first + longest))
    ]


def without_phrase(transcript: str, phrase: str) -> str:
    """Drops the phrase as Whisper may spell it, and whatever came before it, from the start."""
    found = places(transcript, phrase, STRAY_WORDS)
    near = [each for each in found if each.distance <= (MISSPELT if each.start == found[0].start else FURTHER_IN)]
    if not near:
        return transcript
    _, start, end = min(near)
    rest = transcript[end:]
    # One word of the phrase may be the subject of a sentence: "Max is my dog".
    if {plain(transcript[start:end])} < {*plain(phrase).split()} and re.match(r" \w", rest):
        return transcript
    return PUNCTUATION.sub("", rest)
