"""A flat map of some of the net's vectors. It is drawn once for each net, and needs no JAX."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.exchange.net.catalogue import CLASSES
from max3.actors.exchange.net.learned import ENTITY, Learned
from max3.actors.learner.report import EmbeddingMap, Spot
from max3.events.vocabulary import THING
from max3.learning.flattening import flattened
from max3.storage.tables import mapped

MOST_SPOTS = 540  # the time to flatten them grows with the square
MOST_KINDS = 6  # more colours can't be told apart
FEWEST_OF_A_KIND = 3
KINDS = ("country", "city", "person", "animal", "plant", "language", "food", "artifact")  # those that people know
OWN_KINDS = 2  # that come before those: the household's files are what it has taught


def draw(folder: Path) -> EmbeddingMap:
    learned = Learned(folder)
    things, facts = learned.catalogue.things, mapped(folder / "facts.arrow").get_batch(0)
    ends = np.concatenate([facts["subject"].to_numpy(), facts["object"].to_numpy()])
    # A thing in one fact has learned little, so the best connected are taken, and of places the best known.
    weight = np.log1p(np.bincount(ends, minlength=things.num_rows)) + things["prominence"].to_numpy()
    categories = things["category"].to_numpy(zero_copy_only=False)
    own = _own_kinds(things, facts, categories == THING)
    known = [
        (kind, np.flatnonzero(categories == kind)) for kind in (*KINDS, *sorted(set(categories) - {*KINDS, THING}))
    ]
    known = [(kind, rows) for kind, rows in known if kind not in dict(own)]
    kinds = [*own[:OWN_KINDS], *known[: len(KINDS)], *own[OWN_KINDS:], *known[len(KINDS) :]]
    kinds = ([(kind, rows) for kind, rows in kinds if len(rows) >= FEWEST_OF_A_KIND] or own)[:MOST_KINDS]
    share = MOST_SPOTS // max(len(kinds), 1)
    chosen = [
        (kind, int(row)) for kind, rows in kinds for row in rows[np.argsort(-weight[rows], kind="stable")][:share]
    ]
    sample = things.take(pa.array([row for _, row in chosen], pa.int64()))
    numbers = pc.index_in(sample["id"], pa.array(list(learned.net.names(ENTITY)), pa.string())).to_numpy()
    places = flattened(learned.net.vectors(ENTITY)[numbers]).round(4).tolist()
    spots = [
        Spot(id=thing["id"], name=thing["name"], kind=kind, x=x, y=y)
        for (kind, _), thing, (x, y) in zip(chosen, sample.to_pylist(), places, strict=True)
    ]
    return EmbeddingMap(net=folder.name, things=things.num_rows, kinds=[kind for kind, _ in kinds], spots=spots)


def _own_kinds(things: pa.RecordBatch, facts: pa.RecordBatch, is_own: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """What only a file names has no category, so its kind is its class or else the part that it plays most."""
    touching = is_own[facts["subject"].to_numpy()] | is_own[facts["object"].to_numpy()]
    columns = (facts[name].filter(pa.array(touching)).to_pylist() for name in ("subject", "relation", "object"))
    classes: dict[int, str] = {}
    parts: dict[int, Counter[str]] = defaultdict(Counter)
    for subject, relation, target in zip(*columns, strict=True):
        if relation in CLASSES:
            classes.setdefault(subject, things["name"][target].as_py())
        parts[subject][f"{relation} …"] += 1
        parts[target][f"… {relation}"] += 1
    rows: dict[str, list[int]] = defaultdict(list)
    for row in sorted(row for row in parts if is_own[row]):
        rows[classes.get(row) or parts[row].most_common(1)[0][0]].append(row)
    return [(kind, np.array(rows[kind])) for kind in sorted(rows, key=lambda kind: (-len(rows[kind]), kind))]
