"""Layer 2. Rectified units weigh the evidence on each candidate, gated by the relation that was asked.

Its goodness is the mean squared activity of its excitatory units less that of its inhibitory ones, plus a share of
layer 1's. Everything beyond the shortlist gets one goodness between it.
"""

from typing import NamedTuple

import numpy as np

from max3.learning.evidence import ROLE_SIGNS, SIGNS, Evidence
from max3.learning.gating import Array, halves

SIGN_WIDTH = 8
CONTEXTS = 4096
NEVER = -1e9
CONTEXT_SHARES = np.array([1] + [0.3] * ROLE_SIGNS, np.float32)  # the relation, then the subject's roles


class Weights(NamedTuple):
    units: Array  # [measures + SIGN_WIDTH, units]
    bias: Array
    gains: Array  # of layer 1's goodness on the shortlist and beyond it, and a bias for beyond
    signs: Array  # [SIGNS, SIGN_WIDTH]
    contexts: Array  # [CONTEXTS, a gate and a bias for each unit, and two more for the gains]


def initial(measures: int, units: int, random: np.random.Generator) -> Weights:
    shapes = (units,), (SIGNS, SIGN_WIDTH), (CONTEXTS, 2 * units + 2)
    bias, signs, contexts = (np.zeros(shape, np.float32) for shape in shapes)
    weights = random.normal(0, 0.5 / np.sqrt(measures), (measures + SIGN_WIDTH, units)).astype(np.float32)
    return Weights(weights, bias, np.array([1, 1, 0], np.float32), signs, contexts)


def rows_of(evidence: Evidence) -> tuple[Array, Array]:
    """The rows of `signs` and of `contexts` that some evidence uses."""
    return evidence.signs, evidence.context % CONTEXTS


def looked_up(weights: Weights, evidence: Evidence) -> Weights:
    signs, contexts = rows_of(evidence)
    return weights._replace(signs=weights.signs[signs], contexts=weights.contexts[contexts])


def goodness(weights: Weights, evidence: Evidence) -> tuple[Array, Array]:
    """Of each candidate [queries, K] and of the rest [queries]. The weights have been `looked_up`."""
    xp, units = weights.units.__array_namespace__(), len(weights.bias)
    measures = evidence.measures.astype(xp.float32)
    first = measures[..., 0]
    signs = (weights.signs * evidence.strengths.astype(xp.float32)[..., None]).sum(axis=2)
    context = (weights.contexts * ((evidence.context > 0) * CONTEXT_SHARES)[..., None]).sum(axis=1)[:, None]
    inputs = xp.concat([first[..., None] / 5, measures[..., 1:], signs], axis=-1)
    drive = inputs @ weights.units * (1 + context[..., :units]) + weights.bias + context[..., units : 2 * units]
    excitatory, inhibitory = halves(xp.maximum(drive, 0) ** 2)
    own = 4 * (excitatory - inhibitory).mean(axis=-1) + signs[..., 0] + first * (weights.gains[0] + context[..., -1])
    rest = evidence.rest * weights.gains[1] + weights.gains[2] + 3 * context[:, 0, -2]
    return xp.where(evidence.candidates >= 0, own, NEVER), rest
