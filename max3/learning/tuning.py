"""Whether one setting is better than another, on facts that neither net has learned."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from max3.config.errors import MaxError
from max3.learning.net import VectorAgentNet
from max3.learning.results import Triple
from max3.learning.settings import Settings

SEEDS = 3
HELD_SHARE, MOST_HELD, FEWEST_FACTS = 0.1, 1500, 20
STANDARD_ERRORS = 3  # with three seeds a side, chance alone passes this about one time in fifty
SMALLEST_GAIN = 0.002


class Trial(NamedTuple):
    before: float  # mean MRR
    after: float
    noise: float  # how large a difference the seeds alone could make
    wins: bool


def judged(before: Sequence[float], after: Sequence[float], queries: int) -> Trial:
    """A gain that one query could bring is noise too, even if every seed agrees."""
    error = np.sqrt(np.var(before, ddof=1) / len(before) + np.var(after, ddof=1) / len(after))
    noise, gain = max(STANDARD_ERRORS * error, SMALLEST_GAIN, 1 / queries), np.mean(after) - np.mean(before)
    old, new = (round(float(np.mean(scores)), 4) for scores in (before, after))
    return Trial(old, new, round(float(noise), 4), bool(gain > noise))


def trial(
    rows: Sequence[Triple],
    current: Settings,
    candidate: Settings,
    seed: int,
    between: Callable[[], None] = lambda: None,
) -> Trial:
    """Only layer 1 is trained, since that is where neighbouring settings differ."""
    rows = list(dict.fromkeys(rows))
    if len(rows) < FEWEST_FACTS:
        raise MaxError(f"A trial needs {FEWEST_FACTS} facts, and there are {len(rows)}. Ingest more first.")
    shuffled = [rows[n] for n in np.random.default_rng(seed).permutation(len(rows))]
    count = min(MOST_HELD, int(HELD_SHARE * len(rows)))
    held, kept = shuffled[:count], shuffled[count:]

    def mrr(settings: Settings, run: int) -> float:
        net = VectorAgentNet.for_triples(settings.model_copy(update={"folds": 0, "path_budget": 0}), seed + run)
        net.add(kept)
        for _ in net.study():
            between()
        return net.evaluate(held).mrr

    before, after = ([mrr(settings, run) for run in range(SEEDS)] for settings in (current, candidate))
    return judged(before, after, 2 * count)
