"""Ranks, and whether probabilities mean what they say."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from max3.learning.evidence import best_of, log_shares
from max3.learning.results import Scores

BINS = 10
TOP = 10
SHARPNESSES = np.geomspace(0.1, 2, 40)


class Ranked(NamedTuple):
    rank: float  # infinite where there was nothing to rank
    top: np.ndarray  # the best candidates after filtering
    probability: float  # of the first of them
    is_right: bool


UNRANKED = Ranked(np.inf, np.zeros(0, int), 0.0, False)


def ranked(verdict: np.ndarray, answers: Sequence[int], others: Sequence[int] = ()) -> Iterator[Ranked]:
    """Each answer against all that is not known to be true. Equals share the mean of their places."""
    rivals = verdict.copy()
    rivals[[*answers, *others]] = -np.inf
    best, mass = best_of(rivals, TOP), np.exp(rivals.astype(np.float64)).sum()
    for answer in answers:
        own = verdict[answer]
        top = np.append(best, answer)
        top = top[np.argsort(-verdict[top], kind="stable")[:TOP]]
        probability = np.exp(float(verdict[top[0]])) / max(mass + np.exp(float(own)), 1e-300)
        rank = 1 + np.count_nonzero(rivals > own) + np.count_nonzero(rivals == own) / 2
        yield Ranked(rank, top, float(probability), top[0] == answer)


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

    def surprise(sharpness: float) -> float:
        false = np.logaddexp.reduce(np.where(is_true, -np.inf, sharpness * own), axis=1)
        listed = np.logaddexp(0, np.logaddexp(false, sharpness * rest)[:, None] - sharpness * own)[is_true]
        prior = np.log(sharpness) ** 2  # so that a handful of answers can't take it far
        return float(listed.sum() + missed @ np.logaddexp(0, false - sharpness * rest) + prior)

    sharpness, found = float(min(SHARPNESSES, key=surprise)), list[Ranked]()
    for goodness, beyond, truths, lost in zip(own, rest, is_true, missed, strict=True):
        verdict = log_shares(sharpness * np.append(goodness, beyond))[:-1]
        left = 1 - np.exp(verdict).sum()
        false = np.exp(verdict[~truths])
        for one in ranked(verdict, np.flatnonzero(truths).tolist()):
            top = np.exp(verdict[one.top[0]])
            found.append(one._replace(probability=float(top / (top / max(one.probability, 1e-30) + left + 1e-30))))
        found += [UNRANKED._replace(probability=float(false.max(initial=0) / (false.sum() + left + 1e-30)))] * int(lost)
    return sharpness, scores(found)
