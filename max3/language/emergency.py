"""Notice an emergency or self-harm, and point to human help. `data/emergency.toml` holds the signs and the words."""

import re

from max3.language.safeguarding import CAUTIONS, caution
from max3.language.templates import Grammar, Said
from max3.language.words import stem, words_of

_GRAMMAR = Grammar("emergency")
_WORDING = _GRAMMAR.data["wording"]
_ALARMING = frozenset(map(stem, _GRAMMAR.data["words"]["alarming"].split()))
DOUBT: str = _WORDING["doubt"]
IN_PASSING: str = _WORDING["in_passing"]
GUIDANCE: dict[str, str] = {
    kind: text.format(numbers=_WORDING["numbers"], call=_WORDING["call"].format(**_WORDING))
    for kind, text in _GRAMMAR.data["guidance"].items()
}
# "Dad had a stroke in 2019, but now his face is drooping" is two clauses, and the year excuses only the first.
_CLAUSE = re.compile(r"[.!?;\n]+(?!\d)|\bbut\b", re.IGNORECASE)
_PART = re.compile(r"\band (?=now|today|i\b)", re.IGNORECASE)  # which may or may not start a new one
_YEAR = re.compile(r"(?:19|20)\d\d")


def guidance(text: str) -> str | None:
    if is_a_debate(text):
        return None
    clauses = {part for clause in _CLAUSE.split(text) for part in (clause, *_PART.split(clause)) if part.strip()}
    kinds = {kind for clause in clauses for kind in _signs(clause)}
    return next((words for kind, words in GUIDANCE.items() if kind in kinds), None) or caution(text)


def is_a_debate(text: str) -> bool:
    """The whole of it is the public question of assisted suicide. Any word more, and it may be about someone."""
    return "suicide" in text.lower() and any(kind == "debate" for kind, *_ in _found(text))


def may_be_urgent(text: str) -> bool:
    """It has an alarming word, and is no idiom, and doesn't place the thing in the past or in fiction."""
    if _ALARMING.isdisjoint(map(stem, words_of(text))):
        return False
    kinds = {kind for kind, *_ in _found(text)}
    return "figurative" not in kinds and ("distant" not in kinds or "urgent" in kinds)


def is_explained(text: str) -> bool:
    """Each alarming word belongs to a phrase of sorrow or recovery, and nothing speaks of urgency or of giving up."""
    found, words = _found(text), ("^", *Said.of(text).words)
    explained = {n for kind, start, end in found if kind in ("sorrow", "mended") for n in range(start, end)}
    rest = words_of(" ".join(word for n, word in enumerate(words) if n not in explained))
    return bool(explained) and _ALARMING.isdisjoint(map(stem, rest)) and all(kind != "pressing" for kind, *_ in found)


def is_guidance(reply: str) -> bool:
    return any(words in reply for words in (*GUIDANCE.values(), *CAUTIONS.values(), IN_PASSING))


def _found(clause: str) -> list[tuple[str, int, int]]:
    words = ("YEAR" if _YEAR.fullmatch(word) else word for word in Said.of(clause).words)
    return list(_GRAMMAR.finds(("^", *words, "$")))  # a template can ask for either end of the clause


def _signs(clause: str) -> list[str]:
    found = _found(clause)
    kinds = {kind for kind, *_ in found}
    if "distant" in kinds and "urgent" not in kinds:
        return []
    idioms = [(start, end) for kind, start, end in found if kind == "figurative"]
    return [kind for kind, start, end in found if not any(start < last and first < end for first, last in idioms)]
