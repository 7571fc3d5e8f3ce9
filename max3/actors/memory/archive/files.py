"""Read a member's own file into short steps, so that others' turns go on between them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from dateutil import tz

from max3.actors.reports import Progress
from max3.config.errors import MaxError
from max3.events.documents import PassageKept
from max3.events.knowledge import Origin
from max3.language.phrasing import clause
from max3.sources.documents import Documents, key_of, within_limit
from max3.sources.notes import read_notes
from max3.sources.transcript import read_transcript
from max3.sources.triples import relation_of, triples_in

# Turns wait while one step is embedded. This much takes about 60 ms.
STEP_CHARACTERS = 2500
PASSAGE_CHARACTERS = 60  # what a passage costs however short it is


class Edition(NamedTuple):
    """What the files hold now. Anything else that was read from the same places is out of date."""

    keys: dict[str, set[str]]  # by place
    folder: str | None
    if_nothing_goes: str | None  # the error to raise, when there was nothing to read either


class Step(NamedTuple):
    passages: list[PassageKept]
    progress: Progress | None  # once it is done; None for the last
    edition: Edition | None = None


@dataclass(frozen=True)
class PrivateFile:
    steps: list[Step]
    count: int
    rejected: list[str]


def _read_triples(origin: Origin, zone: tzinfo) -> Documents:
    path, found, now = Path(origin.path) if origin.path else None, Documents([], [], set()), datetime.now(UTC)
    for triple in triples_in(path, found.rejected):
        relation, swapped = relation_of(triple.relation)
        ends = triple.subject, triple.object
        text, sure = clause(relation, [ends[swapped]], [ends[not swapped]]), triple.confidence
        key = key_of(text.casefold())
        found.passages.append(
            PassageKept(kind="triple", text=text, at=now, source=origin.source, key=key, confidence=sure)
        )
        within_limit(len(found.passages), path or Path())
    return found


READERS: dict[str, Callable[[Origin, tzinfo], Documents]] = {
    "triples": _read_triples,
    "transcript": read_transcript,
    "notes": read_notes,
}


def read_private(origin: Origin, zone: str | None) -> PrivateFile:
    if origin.format not in READERS:
        raise MaxError(f"{origin.source} is world knowledge, so it can't be private. Leave out --user.")
    found = READERS[origin.format](origin, tz.gettz(zone) or UTC)
    keys: dict[str, set[str]] = {place: set() for place in found.places}
    for passage in found.passages:
        keys.get(passage.place, set()).add(passage.key)
    why = f" ({found.rejected[0]})" if found.rejected else ""
    empty = f"{origin.path} holds no notes{why}. Name a folder of .md or .txt files that have text in them."
    edition = Edition(keys, found.folder, None if found.passages else empty)
    steps = [Step([], None, edition), *_steps(found.passages, f"Reading {origin.source}")]
    return PrivateFile(steps, len(found.passages), found.rejected)


def _steps(passages: list[PassageKept], doing: str) -> Iterator[Step]:
    start = cost = 0
    for end, passage in enumerate(passages, 1):
        cost += len(passage.text) + len(passage.heading) + PASSAGE_CHARACTERS
        if end == len(passages):
            yield Step(passages[start:], None)
        elif cost >= STEP_CHARACTERS:
            yield Step(passages[start:end], Progress(doing, end / len(passages)))
            start, cost = end, 0
