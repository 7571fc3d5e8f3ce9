"""Teach a copy of a net a few more examples, without JAX and without disturbing what it makes of anything else.

Layer 1 grows one input unit for each example, which fires only for cues near that example's. The new units' weights
alone are learned, by layer 1's own rule: raise the goodness of the true answer, and lower that of the false ones.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from max3.learning import gating
from max3.learning.predictor import Predictor

STEPS = 200
PACE = 0.5  # in goodness, of one step on an example that is wholly wrong
SURE = 0.97  # an example is learned once its answer has this probability
SAME = 0.999  # a cosine. Of two such examples, the later stands


class Told(NamedTuple):
    vector: np.ndarray  # for the net's one dense slot
    cue: np.ndarray  # a unit vector, by which likeness is judged
    answer: str


class Adapted:
    def __init__(self, net: Predictor, told: Sequence[Told], reach: float) -> None:
        """A unit is silent for a cue whose cosine with its own is below `reach`. `net` itself is left as it is."""
        (self._slot,), self._reach, cues = net.shape.inputs, reach, np.array([one.cue for one in told])
        standing = np.flatnonzero(~np.triu(cues @ cues.T > SAME, 1).any(axis=1))
        told, self._cues = [told[n] for n in standing], cues[standing]
        names, targets = net.names(net.shape.answers), net.vectors(net.shape.answers)
        queries = gating.project(np.array([one.vector for one in told]), net.projection(self._slot.name))
        activity, truth = self.activity(self._cues), np.eye(len(names))[[names.index(one.answer) for one in told]]
        # Units that fire together share a step, and each answer's goodness moves alike, whatever its vector's length.
        shares, towards = PACE / (activity.T @ activity).sum(axis=1, keepdims=True), np.linalg.pinv(targets).T
        weights = np.zeros((len(told), targets.shape[1]))
        for _ in range(STEPS):
            goodness = gating.goodness(queries + activity @ weights, targets)
            chances = np.exp(goodness - np.logaddexp.reduce(goodness, axis=1, keepdims=True))
            errors = (truth - chances) * ((truth * chances).sum(axis=1, keepdims=True) < SURE)
            weights += shares * activity.T @ errors @ towards
        self.net = net.widened(self._slot.name, weights.astype(np.float32))

    def activity(self, cues: np.ndarray) -> np.ndarray:
        """Of the new units, from 0 to 1. It rises steeply at first, so that a paraphrase counts for much."""
        return np.asarray(np.sqrt(np.clip((cues @ self._cues.T - self._reach) / (1 - self._reach), 0, 1)))

    def extended(self, vector: np.ndarray, cue: np.ndarray) -> np.ndarray:
        """What `self.net` takes."""
        return np.concatenate([vector, self.activity(cue)])
