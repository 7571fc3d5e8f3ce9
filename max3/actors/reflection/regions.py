"""Clusters of the learner's embedding space, and whether two things lie far apart in it."""

import numpy as np

FEWEST, MOST = 4, 64  # clusters; between those, half the square root of the number of things
SAMPLED, ROUNDS = 10_000, 10
FAR_COSINE = 0.2  # things whose vectors are more alike than this are neighbours, whatever their clusters
ADJACENT = 0.25  # this share of the clusters, the nearest to each, are its neighbours


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


class Regions:
    """Spherical k-means on a sample. Things are known by their rows."""

    def __init__(self, vectors: np.ndarray, chance: np.random.Generator) -> None:
        self._vectors = vectors
        sample = _unit(vectors[chance.permutation(len(vectors))[:SAMPLED]])
        centres = sample[: int(np.clip(np.sqrt(len(vectors)) / 2, FEWEST, MOST))].copy()
        for _ in range(ROUNDS):
            members = np.eye(len(centres), dtype=sample.dtype)[(sample @ centres.T).argmax(axis=1)]
            centres = _unit(members.T @ sample)
        self._cluster = (vectors @ centres.T).argmax(axis=1)
        is_adjacent = (-(centres @ centres.T)).argsort(axis=1).argsort(axis=1) < max(1, ADJACENT * len(centres))
        self._is_far = ~(is_adjacent | is_adjacent.T)

    def are_distant(self, one: int, other: int) -> bool:
        cosine = _unit(self._vectors[one]) @ _unit(self._vectors[other])
        return bool(self._is_far[self._cluster[one], self._cluster[other]] and cosine < FAR_COSINE)

    def neighbours(self, thing: int, count: int) -> list[int]:
        """The nearest in its own cluster, itself first."""
        mates = np.flatnonzero(self._cluster == self._cluster[thing])
        return list(mates[np.argsort(-(_unit(self._vectors[mates]) @ self._vectors[thing]))[:count]].tolist())
