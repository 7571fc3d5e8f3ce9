"""Users' files of subject, relation, object and, optionally, confidence."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.events.vocabulary import THING, Relation, name_key
from max3.sources.reading import Builder, Reading
from max3.sources.table import Row, read_table

CONFIDENCE = 0.9
LONGEST_CELL = 1000
PROMINENCE = 7.0  # what a household names itself comes before any namesake but a country or a great city
HEADINGS = (
    {"subject", "subj", "s", "head", "entity", "from", "source"},
    {"relation", "rel", "r", "p", "predicate", "relationship", "property", "attribute"},
    {"object", "obj", "o", "tail", "value", "to", "target"},
    {"confidence", "conf", "probability", "certainty"},
)
NUMBER = re.compile(r"-?(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?")
# Other spellings of the relations that MAX reasons with. True where subject and object trade places.
SPELLINGS: dict[str, tuple[str, bool]] = {
    **dict.fromkeys(("a", "an", "isa", "type", "type of", "subclass of", "hypernym"), (Relation.KIND_OF, False)),
    **dict.fromkeys(("capital city", "official capital"), (Relation.CAPITAL, False)),
    **dict.fromkeys(("border", "shares border with"), (Relation.BORDERS, False)),
    **dict.fromkeys(("opposite", "opposite of"), (Relation.ANTONYM, False)),
    "capital of": (Relation.CAPITAL, True),
    "currency of": (Relation.CURRENCY, True),
    "official language": (Relation.LANGUAGE, False),
    "timezone": (Relation.TIME_ZONE, False),
}


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str
    confidence: float


def _columns(cells: list[str]) -> list[int | None] | None:
    """Where a header puts each of the four columns, or None if this row is no header."""
    keys = [name_key(cell) for cell in cells]
    found = [
        min((n for n, key in enumerate(keys) if key in headings), key=lambda n: keys[n] != usual, default=None)
        for headings, usual in zip(HEADINGS, ("subject", "relation", "object", "confidence"), strict=True)
    ]
    return None if None in found[:3] else found


def _confidence(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell).replace(",", ".")
    try:
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1) if text else CONFIDENCE
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise ValueError(f"the confidence {cell[:20]!r} is not a number from 0 to 1")
    return value


def _triple(cells: list[str], columns: list[int | None], width: int) -> Triple:
    if any(cells[width:]):
        raise ValueError(f"{len(cells)} cells where {width} were expected; quote any that holds the separator")
    values = [cells[n] if n is not None and n < len(cells) else "" for n in columns]
    for name, value in zip(Triple._fields, values[:3], strict=False):
        if not value or len(value) > LONGEST_CELL:
            raise ValueError(f"the {name} is longer than {LONGEST_CELL} characters" if value else f"no {name}")
    return Triple(values[0], values[1], values[2], _confidence(values[3]))


def triples_in(path: Path | None, rejected: list[str]) -> Iterator[Triple]:
    """The good rows. Each bad one adds a line to `rejected`, and a file with no good row is an error."""
    if path is None:
        raise MaxError("A triples file needs a path. Name the file to ingest.")
    rows: Iterator[Row] = read_table(path, lambda cells: _columns(cells) is not None)
    first = list(islice(rows, 1))
    heading = first[0][1] if first else []
    if columns := _columns(heading):
        width = len(heading)
    elif sum(name_key(cell) in (*Triple._fields, "predicate") for cell in heading) >= 2:
        raise MaxError(f"The header of {path} lacks subject, relation or object. Add the missing column.")
    else:
        columns, width, rows = [0, 1, 2, 3], 4, chain(first, rows)
    good = 0
    for line, cells in rows:
        try:
            if cells != heading or not _columns(cells):  # files that were joined repeat their header
                yield _triple(cells, columns, width)
                good += 1
        except ValueError as error:
            rejected.append(f"line {line}: {error}")
    if not good:
        why = f" ({rejected[0]})" if rejected else ""
        raise MaxError(f"{path} holds no triples{why}. Each row needs a subject, a relation and an object.")


def _identity(text: str) -> str:
    """Cells that differ only in case, width or underscores are one thing. "C" and "C++" are not."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split()) or text


@lru_cache(1024)
def relation_of(cell: str) -> tuple[str, bool]:
    """The stored spelling of a relation, and whether subject and object trade places."""
    words = _identity(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell))
    bare = re.sub(r"^(?:(?:is|has) )?(?:(?:the|an?) )?", "", words)
    return SPELLINGS.get(bare) or (bare if bare in set(Relation) else words, False)


def read_triples(path: Path | None) -> Reading:
    build, rejected = Builder(CONFIDENCE), list[str]()
    refs: dict[str, str] = {}

    def ref_of(cell: str) -> str:
        if cell not in refs:
            number = float(cell.replace(",", "")) if NUMBER.fullmatch(cell) else None
            ref = refs[cell] = build.entity(f"name:{_identity(cell)}", cell, THING, PROMINENCE, number=number)
            build.name(ref, cell)
        return refs[cell]

    for triple in triples_in(path, rejected):
        relation, swapped = relation_of(triple.relation)
        ends = ref_of(triple.subject), ref_of(triple.object)
        build.fact(ends[swapped], relation, ends[not swapped], confidence=triple.confidence)
    return Reading(build.rows(), curated=False, rejected=rejected)
