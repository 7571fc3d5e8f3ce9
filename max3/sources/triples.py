"""Users' files of subject, relation, object and, optionally, confidence."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from max3.events.vocabulary import THING, Relation
from max3.sources.layout import CONFIDENCE, Triple, triples_in
from max3.sources.reading import Builder, Reading

__all__ = ["Triple", "read_triples", "relation_of", "triples_in"]

PROMINENCE = 7.0  # what a household names itself comes before any namesake but a country or a great city
NUMBER = re.compile(r"-?(?:\d{1,30}|[1-9]\d{0,2}(?:,\d{3}){1,9})(?:\.\d+)?")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
LEADING_WORDS = re.compile(r"^(?:(?:is|has) )?(?:(?:the|an?) )?")
# Other spellings of the relations that MAX reasons with. True where subject and object trade places.
SPELLINGS: dict[str, tuple[str, bool]] = {
    **dict.fromkeys(("a", "an", "isa", "type", "type of", "subclass of", "hypernym"), (Relation.KIND_OF, False)),
    **dict.fromkeys(("has a", "has an"), ("has", False)),  # a car has a wheel, and is no kind of one
    **dict.fromkeys(("capital city", "official capital"), (Relation.CAPITAL, False)),
    **dict.fromkeys(("border", "shares border with"), (Relation.BORDERS, False)),
    **dict.fromkeys(("opposite", "opposite of"), (Relation.ANTONYM, False)),
    **{relation.value: (relation, False) for relation in Relation},
    "capital of": (Relation.CAPITAL, True),
    "currency of": (Relation.CURRENCY, True),
    "official language": (Relation.LANGUAGE, False),
    "timezone": (Relation.TIME_ZONE, False),
}


def read_triples(path: Path | None) -> Reading:
    build, rejected = Builder(CONFIDENCE), list[str]()
    refs: dict[str, str] = {}  # by spelling
    for subject, wording, target, confidence in triples_in(path, rejected):
        relation, swapped = relation_of(wording)
        if swapped:
            subject, target = target, subject
        for cell in (subject, target):
            if cell not in refs:
                refs[cell] = f"name:{_identity(cell)}"
        build.fact(refs[subject], relation, refs[target], confidence=confidence)
    # The first spelling names the thing, and which that is must not depend on the order of the rows.
    for cell in sorted(refs, key=_oddness):
        number = float(cell.replace(",", "")) if NUMBER.fullmatch(cell) else None
        build.name(build.entity(refs[cell], cell, THING, PROMINENCE, number=number), cell)
    return Reading(build.rows(), curated=False, rejected=rejected)


@lru_cache(1024)
def relation_of(cell: str) -> tuple[str, bool]:
    """The stored spelling of a relation, and whether subject and object trade places."""
    words = _identity(CAMEL_HUMP.sub(" ", cell))
    return SPELLINGS.get(words) or SPELLINGS.get(LEADING_WORDS.sub("", words)) or (words, False)


def _identity(text: str) -> str:
    """Cells that differ only in case, width or underscores are one thing. "C" and "C++" are not."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split()) or text


def _oddness(cell: str) -> tuple[bool, bool, bool, str]:
    """Sorts "New York" before "NEW YORK", "new york" and "New_York"."""
    return not unicodedata.is_normalized("NFKC", cell), "_" in cell, cell.islower() or cell.isupper(), cell
