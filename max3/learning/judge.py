"""Both layers at work: from queries to the log probability of every answer. It needs numpy alone."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from max3.learning import evidence, gating, rescoring
from max3.learning.evidence import Evidence, Scene, log_shares
from max3.learning.rescoring import Weights
from max3.learning.settings import Settings
from max3.learning.slots import Shape

blas = cache(ThreadpoolController)


def queries_at_once(symbols: int) -> int:
    return max(1, min(128, 4_000_000 // max(symbols, 1)))


def examine(
    shape: Shape,
    settings: Settings,
    tables: Mapping[str, np.ndarray],
    scene: Scene | None,
    symbols: int,
    inputs: Sequence[np.ndarray],
    barred: Sequence[np.ndarray] | None = None,
    including: int | None = None,
) -> Iterator[tuple[Evidence, np.ndarray]]:
    """For each query, layer 2's evidence and layer 1's log probabilities. `barred` has what each may not answer."""
    queries, answers = gating.query(tables, shape.inputs, inputs), tables[shape.answers]
    # The threads of a busy machine wait for each other longer than these small products take.
    with blas().limit(limits=1, user_api="blas"):
        goodness, found = gating.goodness(queries, answers[:symbols]), []
        for n, query in enumerate(queries):
            if barred:
                goodness[n][barred[n]] = -np.inf
            shares = log_shares(goodness[n])
            if scene:
                pair, both = (int(inputs[0][n]), int(inputs[1][n])), (answers, tables[shape.inputs[1].table])
                seen = scene.of(*pair, both, goodness[n], shares, including)
            else:
                pooled = [int(given[n]) for given in inputs if given.ndim == 1]
                dense = np.concatenate([query[:0], *(given[n] for given in inputs if given.ndim == 2)])
                seen = evidence.of_inputs(pooled, dense, shares, settings.shortlist)
            found.append((seen, shares))
    return iter(found)


def rescored(weights: Weights | None, seen: Evidence) -> tuple[np.ndarray, np.ndarray]:
    """The goodness of stacked shortlists, and of what lies beyond each. Until it is taught, layer 2 adds nothing."""
    if weights is None:
        return np.where(seen.candidates >= 0, seen.measures[..., 0].astype(np.float32), rescoring.NEVER), seen.rest
    return rescoring.goodness(rescoring.looked_up(weights, seen), seen)


def verdict(weights: Weights | None, sharpness: float, seen: Evidence, shares: np.ndarray) -> np.ndarray:
    """Beyond the shortlist, layer 1 divides up what layer 2 has left."""
    if weights is None:
        return log_shares(sharpness * shares)
    (own,), (rest,) = rescored(weights, evidence.stacked([seen]))
    listed, beyond = seen.candidates >= 0, shares.copy()
    beyond[seen.candidates[listed]] = -np.inf
    final = log_shares(beyond) + np.float32(sharpness * rest)
    final[seen.candidates[listed]] = sharpness * own[listed]
    return log_shares(final)
