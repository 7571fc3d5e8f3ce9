"""Whisper's way of writing, as someone would have typed it. The rules are in `data/transcripts.toml`."""

import re

from max3.language import load
from max3.language.clauses.moods import mood
from max3.language.words import CLASS, trimmed, words_of

_DATA = load("transcripts")
LONGEST = 1000  # characters: a minute of speech. Some rules would be slow on a book
ASKING = CLASS.wh | CLASS.auxiliaries - {"can", "could", "will", "would", "shall", "may", "must"}


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<(\w+)>", lambda part: _DATA["parts"][part[1]], pattern), re.IGNORECASE)


_RULES = [(_compiled(pattern), typed) for pattern, typed in _DATA["rules"]]
_CODES, _OF_A_CODE = list(map(_compiled, _DATA["codes"])), _compiled(r"\b<code>\b")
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


def only_asks(text: str) -> bool:
    """Unlike "can you forget it?" and "why don't you share it?"."""
    words = trimmed(words_of(text))
    is_question = bool(words) and words[0] in ASKING and words[:2] != ("do", "not")
    return (is_question and ("you" not in words or "know" in words)) or words[:3] == ("tell", "me", "about")
