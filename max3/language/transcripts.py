"""Whisper's way of writing, as someone would have typed it. The rules are in `data/transcripts.toml`."""

import re

from max3.language import load
from max3.language.clauses.moods import mood
from max3.language.words import CLASS, trimmed, words_of

_DATA = load("transcripts")
LONGEST = 1000  # characters: a minute of speech. Some rules would be slow on a book
LONGEST_TICKING_OFF = 12  # words: more may hold news as well
ASKING = CLASS.wh | CLASS.auxiliaries - {"can", "could", "will", "would", "shall", "may", "must"}


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<(\w+)>", lambda part: _DATA["parts"][part[1]], pattern), re.IGNORECASE)


_RULES = [(_compiled(pattern), typed) for pattern, typed in _DATA["rules"]]
_CODES, _OF_A_CODE = list(map(_compiled, _DATA["codes"])), _compiled(r"\b<code>\b")
_TICKING_OFF = re.compile(r"\b(?:cross|tick)(?: \w+){0,4} off\b|\boff the (?:\w+ )?list\b", re.IGNORECASE)
_OWN_NEWS = re.compile(r"(?:my|our|i'm|i've|i (?:am|have|live|work))\b[^.,?]*\b(?<!right)\?", re.IGNORECASE)


def as_typed(text: str) -> str:
    if len(text) > LONGEST:
        return text
    for pattern, typed in _RULES:
        text = pattern.sub(typed, text)
    for pattern in _CODES if _OF_A_CODE.search(text) else ():
        text = pattern.sub(lambda code: re.sub(r"\D", "", code[0]), text)
    # A voice that rises at the end of its own news is not asking.
    return f"{text[:-1]}." if _OWN_NEWS.fullmatch(text) and mood(text[:-1]).name == "statement" else text


def may_be_guessed(text: str) -> bool:
    """It only asks or ticks something off, so the reply shows a wrong guess, and nothing is kept, sent or erased."""
    if _TICKING_OFF.search(text) and len(text.split()) <= LONGEST_TICKING_OFF:
        return True
    words = trimmed(words_of(text))
    is_question = bool(words) and words[0] in ASKING and words[:2] != ("do", "not")
    return (is_question and ("you" not in words or "know" in words)) or words[:3] == ("tell", "me", "about")
