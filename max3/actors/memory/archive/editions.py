"""Compare what files hold now with what was kept of them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.memory.archive.files import Edition
from max3.events.documents import PassageKept
from max3.storage.memories import Run


def fresh(passages: Sequence[PassageKept], runs: Sequence[Run]) -> list[PassageKept]:
    """Those not yet kept, once each."""
    keys = pa.array([passage.key for passage in passages], pa.string())
    known = set()
    for run in runs:
        same = run.rows.select(["kind", "place", "key"]).filter(run.among("key", keys))
        known |= {_identity(**row) for row in same.to_pylist()}
    distinct = {_identity(passage.kind, passage.place, passage.key): passage for passage in passages}
    return [passage for identity, passage in distinct.items() if identity not in known]


def _identity(kind: str, place: str, key: str) -> tuple[str, str]:
    """A turn is the same turn in a copy of its file. Two notes that say the same are still two notes."""
    return place if kind == "note" else "", key


def outdated(edition: Edition, runs: Sequence[Run]) -> list[str]:
    """The IDs of passages that were changed, or whose note has been deleted or has moved here."""
    if not edition.keys and not edition.folder:
        return []
    everywhere, is_gone, ids = set().union(*edition.keys.values()), cache(_is_gone), []
    for run in runs:
        placed = run.rows.select(["id", "kind", "place", "key"]).filter(pc.not_equal(run.rows["place"], ""))
        for event_id, kind, place, key in zip(*placed.to_pydict().values(), strict=True):
            if place in edition.keys:
                ids += [event_id] * (key not in edition.keys[place])
            elif kind == "note" and (key in everywhere or place.startswith(f"{edition.folder}/")) and is_gone(place):
                ids.append(event_id)
    return ids


def _is_gone(place: str) -> bool:
    """A note that merely can't be reached keeps its last version."""
    try:
        Path(place).lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
