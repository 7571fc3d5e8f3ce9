"""What a transcript says about whether it was meant for MAX, and whether it is finished."""

import re
from itertools import dropwhile

from rapidfuzz import fuzz

from max3.actors.voice.adjusting import TEMPLATES
from max3.language.words import words_of
from max3.perception.wake import without_phrase

SAME_WORDS = 85  # of 100: a transcript of MAX's own voice is this like a part of what it said


def request_in(transcript: str, phrase: str, *, is_woken: bool) -> str:
    """Without the wake phrase. Unless that was heard, only an opening one goes: "my son is Max" must stay whole."""
    rest = without_phrase(transcript, phrase)
    return rest if is_woken or len(transcript.split()) - len(rest.split()) <= len(phrase.split()) else transcript


def after_hush(text: str) -> str:
    """What is left of an interruption: nothing of "okay, that's enough", and the question of "Stop. Who is it?".

    A "no" that leads into more is part of it: "No, I meant Hungary".
    """
    clauses = re.split(r"(?<=[.,!]) ", text)
    rest = list(dropwhile(lambda clause: any(TEMPLATES.read("hushes", words_of(clause))), clauses))
    last_hush = clauses[: len(clauses) - len(rest)][-1:]
    objects = rest and last_hush and any(TEMPLATES.read("objections", words_of(last_hush[0])))
    return " ".join(last_hush + rest if objects else rest)


def trails_off(text: str) -> bool:
    """As "remind me to" does, while someone thinks."""
    return any(TEMPLATES.read("unfinished", words_of(text)))


def is_echo(text: str, said: str) -> bool:
    heard, own = " ".join(words_of(text)), " ".join(words_of(said))
    return len(heard) <= len(own) and fuzz.partial_ratio(heard, own) >= SAME_WORDS
