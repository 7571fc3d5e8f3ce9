"""Put facts into sentences. `data/phrases.toml` holds the wording."""

from collections.abc import Sequence
from datetime import datetime

from max3.language import load
from max3.language.words import CLASS

_DATA = load("phrases")
TALK: dict[str, str] = _DATA["talk"]
ADMISSIONS: dict[str, str] = _DATA["admissions"]
STRADDLING: dict[str, list[str]] = _DATA["straddling"]
THE_WORDS = frozenset(_DATA["the_words"].split())
COUNTABLE = ("animal", "artifact", "body part", "person", "plant")  # categories whose nouns take "a"
PLAIN_ABOVE = 0.85  # the confidence that needs no hedge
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


def plural(noun: str) -> str:
    return noun[:-1] + "ies" if noun.endswith("y") else noun + "s"


def counted(number: int, noun: str) -> str:
    """For a noun that only takes an "s"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def clause(relation: str, subjects: Sequence[str], objects: Sequence[str], *, reverse: bool = False) -> str:
    """Any number of facts that share a relation and one of their ends."""
    forms = (_DATA["reversed"].get(relation) if reverse else None) or _DATA["relations"].get(relation)
    template = forms[-1 if len(subjects) + len(objects) > 2 else 0] if forms else _open_template(relation)
    return str(template.format(subject=listed(subjects), object=listed(objects), relation=relation))


def is_verbal(relation: str) -> bool:
    """Whether a relation from someone's file opens with a verb ("works at") rather than a noun ("melting point")."""
    first = relation.split()[0]
    is_inflected = first.endswith(("s", "ed")) and not first.endswith(("ss", "us", "is", "eed"))
    return is_inflected or first in CLASS.auxiliaries | CLASS.irregular_pasts


def _open_template(relation: str) -> str:
    first, last = relation.split()[0], relation.split()[-1]
    lacks_verb = first not in CLASS.auxiliaries and not first.endswith("s")
    if first == "born" or (lacks_verb and last == "by"):
        return "{subject} was {relation} {object}"
    if lacks_verb and last in CLASS.places | CLASS.prepositions and first not in CLASS.active_pasts:
        return "{subject} is {relation} {object}"
    return "{subject} {relation} {object}" if is_verbal(relation) else "the {relation} of {subject} is {object}"


def hedge(confidence: float) -> str:
    if confidence > PLAIN_ABOVE:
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
