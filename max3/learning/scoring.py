"""Ranks, and whether probabilities mean what they say."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from max3.learning.evidence import best_of
from max3.learning.results import Scores

BINS = 10
TOP = 10
SHARPNESSES = np.geomspace(0.1, 2, 40)


class Ranked(NamedTuple):
    rank: float  # infinite where there was nothing to rank
    top: np.ndarray  # the best candidates after filtering
    probability: float  # of the net's first guess, which nothing has filtered
    is_right: bool  # whether that guess is this very answer


UNRANKED = Ranked(np.inf, np.zeros(0, int), 0.0, False)


def ranked(verdict: np.ndarray, answers: Sequence[int], others: Sequence[int] = ()) -> Iterator[Ranked]:
    """Each answer against all that is not known to be true. Equals share the mean of their places."""
    rivals, guess = verdict.copy(), verdict.argmax()
    rivals[[*answers, *others]] = -np.inf
    best = best_of(rivals, TOP)
    for answer in answers:
        own, top = verdict[answer], np.append(best, answer)
        rank = 1 + np.count_nonzero(rivals > own) + np.count_nonzero(rivals == own) / 2
        yield Ranked(rank, top[best_of(verdict[top], TOP)], float(np.exp(verdict[guess])), guess == answer)


def scores(found: Sequence[Ranked]) -> Scores:
    if not found:
        return Scores(0, 0.0, 0.0, 0.0, 0.0)
    ranks, sure, right = np.array([(one.rank, one.probability, one.is_right) for one in found], float).T
    gaps = np.bincount((sure * BINS).astype(int).clip(max=BINS - 1), sure - right)
    means = (1 / ranks).mean(), (ranks <= 1).mean(), (ranks <= TOP).mean(), np.abs(gaps).sum() / len(found)
    return Scores(len(found), *(round(float(mean), 4) for mean in means))


def calibrated(own: np.ndarray, rest: np.ndarray, is_true: np.ndarray, missed: np.ndarray) -> tuple[float, Scores]:
    """The factor on goodness that best predicts some shortlists' answers, and the scores with it.

    An answer beyond its shortlist counts as never found.
    """
    both, counts = np.column_stack([own, rest]), np.column_stack([is_true, missed])

    def verdicts(sharpness: float) -> np.ndarray:
        return np.asarray(sharpness * both - np.logaddexp.reduce(sharpness * both, axis=1, keepdims=True))

    def surprise(sharpness: float) -> float:
        prior = np.log(sharpness) ** 2  # so that a handful of answers can't take it far
        return float(prior - (counts * verdicts(sharpness)).sum())

    sharpness, found = float(min(SHARPNESSES, key=surprise)), list[Ranked]()
    for verdict, truths, lost in zip(verdicts(sharpness)[:, :-1], is_true, missed, strict=True):
        found += ranked(verdict, np.flatnonzero(truths).tolist())
        found += [UNRANKED._replace(probability=float(np.exp(verdict.max())))] * int(lost)
    return sharpness, scores(found)
