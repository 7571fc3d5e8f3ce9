"""Put facts into sentences. `data/phrases.toml` holds the wording."""

from collections.abc import Sequence
from datetime import datetime

from max3.language import load
from max3.language.words import CLASS

_DATA = load("phrases")
TALK: dict[str, str] = _DATA["talk"]
ADMISSIONS: dict[str, str] = _DATA["admissions"]
THE_WORDS = frozenset(_DATA["the_words"].split())
LONGEST_LIST = 14  # enough for any country's neighbours, and still short enough to listen to


def listed(items: Sequence[str], most: int = LONGEST_LIST, joiner: str = "and", total: int = 0) -> str:
    left_out = max(total, len(items)) - len(items[:most])
    items = [*items[:most], *([f"{left_out:,} more"] if left_out else [])]
    comma = "; " if any(", " in item for item in items) and len(items) > 2 else ", "
    return f"{comma.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else items[0]


def with_the(name: str) -> str:
    return f"the {name}" if THE_WORDS.intersection(name.split()) and not name.lower().startswith("the ") else name


def with_a(noun: str) -> str:
    takes_an = noun[0].lower() in "aeiou" and not noun.lower().startswith(("uni", "eu", "use", "one"))
    return f"{'an' if takes_an else 'a'} {noun}"


def clause(relation: str, subjects: Sequence[str], objects: Sequence[str], *, reverse: bool = False) -> str:
    """Any number of facts that share a relation and one of their ends."""
    forms = (_DATA["reversed"].get(relation) if reverse else None) or _DATA["relations"].get(relation)
    template = forms[-1 if len(subjects) + len(objects) > 2 else 0] if forms else _open_template(relation)
    if len(subjects) > 1:
        template = template.replace("{subject} {relation}", "{subject} each {relation}")
    return str(template.format(subject=listed(subjects), object=listed(objects), relation=relation))


def is_verbal(relation: str) -> bool:
    """Whether a relation from someone's file reads as a verb ("works at") rather than a noun ("melting point")."""
    first = relation.split()[0]
    if first in CLASS.auxiliaries or first in ("wrote", "made", "built", "won", "sang", "ate", "knew", "taught"):
        return True
    return first.endswith(("s", "ed")) and not first.endswith(("ss", "us", "is", "eed"))


def _open_template(relation: str) -> str:
    words = relation.split()
    if words[0] == "born" or (
        words[-1] in CLASS.places | {"of", "for"} and words[0] not in CLASS.auxiliaries and not words[0].endswith("s")
    ):
        return (
            "{subject} was {relation} {object}"
            if words[0] == "born" or words[-1] == "by"
            else "{subject} is {relation} {object}"
        )
    return "{subject} {relation} {object}" if is_verbal(relation) else "the {relation} of {subject} is {object}"


def hedge(confidence: float) -> str:
    if confidence > 0.85:
        return ""
    if confidence >= 0.70:
        return "I believe "
    return "according to my sources, " if confidence >= 0.50 else "I'm not certain, but "


def sentence(text: str, confidence: float = 1.0) -> str:
    text = hedge(confidence) + text
    first = text.split()[0]
    opening = text[0].upper() if first[1:] == first[1:].lower() else text[0]  # "iPhone" keeps its case
    return opening + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"
