"""A `VectorAgentNet` that learns how actions turn out, from their kinds and scores. Only its training needs JAX."""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from max3.actors.manager import Runtime
from max3.actors.morality.lenses import LENSES
from max3.config.errors import MaxError
from max3.events.morality import OutcomeRecorded

if TYPE_CHECKING:
    from max3.learning.predictor import Predictor

GOOD, BAD = "good", "bad"
LATEST = 500  # outcomes that it learns from, so that training stays short and old habits fade


def _vector(scores: Mapping[str, float]) -> np.ndarray:
    return np.array([scores[lens] - 0.5 for lens in LENSES], np.float32)


def train(outcomes: Sequence[OutcomeRecorded], folder: Path) -> None:
    """From scratch and from a fixed seed, so that the same log gives the same net."""
    from max3.learning.net import VectorAgentNet
    from max3.learning.settings import Settings
    from max3.learning.slots import Slot

    slots = [Slot("kind", pool="kinds"), Slot("scores", size=len(LENSES)), Slot("outcome", pool="outcomes")]
    # A household has too few outcomes to hold any back for layer 2.
    settings = Settings(width=16, epochs=40, batch=32, negatives=8, penalty=0.002, folds=0)
    seen = [(each.kind, _vector(each.scores), GOOD if each.is_good else BAD) for each in outcomes]
    # As in Laplace's rule, each kind starts with one outcome of each sort, so that a few never make the net sure.
    prior = [(kind, scores, end) for kind, scores in {k: v for k, v, _ in seen}.items() for end in (GOOD, BAD)]
    VectorAgentNet(slots, "outcome", settings).fit([*prior, *seen]).save(folder)


class Foresight:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._folder, self._runtime = folder, runtime
        self._net: tuple[str, Predictor] | None = None

    def chance(self, outcomes: Sequence[OutcomeRecorded], kind: str, scores: Mapping[str, float]) -> float | None:
        """Of a good outcome, or None if no action of this kind has had one recorded."""
        outcomes = outcomes[-LATEST:]
        if all(each.kind != kind for each in outcomes):
            return None
        candidates = self._trained(outcomes).predict(kind=kind, scores=_vector(scores)).candidates
        return round(next(each.probability for each in candidates if each.name == GOOD), 3)

    def _trained(self, outcomes: Sequence[OutcomeRecorded]) -> "Predictor":
        """Its folder is named for what it learned, so a stale one is never used."""
        from max3.learning.predictor import Predictor

        name = hashlib.sha256(repr([(each.kind, each.scores, each.is_good) for each in outcomes]).encode()).hexdigest()
        if not self._net or self._net[0] != name:
            with suppress(MaxError, OSError):
                self._net = name, Predictor.load(self._folder / name)
        if not self._net or self._net[0] != name:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._runtime.aside(train, outcomes, self._folder / name)
            self._net = name, Predictor.load(self._folder / name)
        return self._net[1]
