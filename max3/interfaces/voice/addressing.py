"""What a transcript says about whether it was meant for MAX, and whether it is finished."""

import re

from rapidfuzz import fuzz

from max3.actors.voice.adjusting import TEMPLATES
from max3.language.words import words_of
from max3.perception.wake import without_phrase

SAME_WORDS = 85  # of 100: a transcript of MAX's own voice is this like a part of what it said


def request_in(transcript: str, phrase: str, *, is_woken: bool) -> str:
    """Without the wake phrase. Unless that was heard, only an opening one goes: "my son is Max" must stay whole."""
    rest = without_phrase(transcript, phrase)
    return rest if is_woken or len(transcript.split()) - len(rest.split()) <= len(phrase.split()) else transcript


def is_hush(text: str) -> bool:
    return any(TEMPLATES.read("hushes", words_of(text)))


def after_hush(text: str) -> str:
    """ "Stop. What time is it?" is a question."""
    first, *rest = re.split(r"[.,!] ", text, maxsplit=1)
    return rest[0] if rest and is_hush(first) else text


def trails_off(text: str) -> bool:
    """As "remind me to" does, while someone thinks."""
    return any(TEMPLATES.read("unfinished", words_of(text)))


def is_echo(text: str, said: str) -> bool:
    heard, own = " ".join(words_of(text)), " ".join(words_of(said))
    return len(heard) <= len(own) and fuzz.partial_ratio(heard, own) >= SAME_WORDS
