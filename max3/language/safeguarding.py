"""Notice abuse, coercion and acts that put a life at risk. `data/safeguarding.toml` holds the signs and the words."""

import re

from max3.language import load
from max3.language.patterns import Templates
from max3.language.templates import LONGEST_GAP, Said

_TEMPLATES = Templates("safeguarding", LONGEST_GAP)
_NUMBERS = load("emergency")["wording"]["numbers"]
_WORDING = {name: text.format(numbers=_NUMBERS) for name, text in _TEMPLATES.data["wording"].items()}
CAUTIONS: dict[str, str] = {kind: text.format(**_WORDING) for kind, text in _TEMPLATES.data["guidance"].items()}
_SENTENCE = re.compile(r"[.!?;\n]+(?!\d)")


def caution(text: str, is_proposed: bool = False) -> str | None:
    """A dangerous act counts only if someone asks about doing it, or it is known to be proposed."""
    words = tuple(word for sentence in _SENTENCE.split(text) for word in ("^", *Said.of(sentence).words, "$"))
    context = list(_TEMPLATES.find("context", words))
    names = {each.name for each in context}
    if "distant" in names:
        return None
    tables = ["told", *(["proposed"] if is_proposed or "asking" in names else [])]
    excused = {n for each in context if each.name == "harmless" for n in each.place}
    kinds = {each.name for table in tables for each in _TEMPLATES.find(table, words) if excused.isdisjoint(each.place)}
    return next((advice for kind, advice in CAUTIONS.items() if kind in kinds), None)
