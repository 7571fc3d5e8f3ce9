"""A graph's edges in both directions, indexed for walking. Relation 2n is the nth relation, and 2n + 1 its inverse."""

from functools import cached_property

import numpy as np

FAN = 24  # a node with more edges of one relation than this is a hub for it: a country, for its citizens


def both_ways(triples: np.ndarray) -> np.ndarray:
    forward, backward = triples * (1, 2, 1), triples[:, ::-1] * (1, 2, 1) + (0, 1, 0)
    return np.asarray(np.concatenate([forward, backward]), np.int32)


def spans(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every index in some ranges, and which range each is from."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (starts - counts.cumsum() + counts)[owners], owners


def places(groups: np.ndarray) -> np.ndarray:
    """Each item's place within its run of equal ones."""
    index = np.arange(len(groups))
    return np.asarray(index - np.maximum.accumulate(np.where(np.diff(groups, prepend=-1) != 0, index, 0)))


class Index:
    """Some of the edges, by their head."""

    def __init__(self, heads: np.ndarray, chosen: np.ndarray, nodes: int) -> None:
        self.edges = np.flatnonzero(chosen).astype(np.int32)
        self.counts = np.bincount(heads[self.edges], minlength=nodes).astype(np.int32)
        self._starts = self.counts.cumsum(dtype=np.int32) - self.counts

    def out_of(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The edges that leave these nodes, and the place in `nodes` of each one's head."""
        found, owners = spans(self._starts[nodes], self.counts[nodes])
        return self.edges[found], owners


class Links:
    def __init__(self, triples: np.ndarray, nodes: int, relations: int) -> None:
        edges, self.nodes, self._kinds = both_ways(triples), nodes, 2 * relations
        self.degrees = np.bincount(edges[:, 0], minlength=nodes).astype(np.int32)
        keys = edges[:, 0].astype(np.int64) * self._kinds + edges[:, 1]
        order = np.lexsort((self.degrees[edges[:, 2]], keys))  # a hub's least connected neighbours say the most
        self._keys = keys[order]
        self.heads, self.relations, self.tails = np.ascontiguousarray(edges[order].T)

    def find(self, heads: np.ndarray, relation: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
        """Where each head's edges of the relation start, and how many there are."""
        keys = np.where(relation < self._kinds, heads.astype(np.int64) * self._kinds + relation, -1)
        starts = self._keys.searchsorted(keys)
        return starts, self._keys.searchsorted(keys, "right") - starts

    def answers(self, head: int, relation: int) -> np.ndarray:
        (start,), (count,) = self.find(np.array([head]), relation)
        return np.asarray(self.tails[start : start + count])

    def leaving(self, head: int) -> np.ndarray:
        start, stop = self._keys.searchsorted([head * self._kinds, (head + 1) * self._kinds]).tolist()
        return np.arange(start, stop)

    @cached_property
    def fans(self) -> np.ndarray:
        """For each edge, how many of its relation leave its head."""
        counts = np.unique(self._keys, return_counts=True)[1].astype(np.int32)
        return np.repeat(counts, counts)

    @cached_property
    def back_fans(self) -> np.ndarray:
        return self.find(self.tails, self.relations ^ 1)[1].astype(np.int32)

    @cached_property
    def sampled(self) -> Index:
        """A few edges of every relation."""
        return Index(self.heads, places(self._keys) < FAN, self.nodes)

    @cached_property
    def narrow(self) -> Index:
        """The edges that are cheap to follow forward."""
        return Index(self.heads, self.fans <= FAN, self.nodes)

    @cached_property
    def to_hubs(self) -> Index:
        """The inverses of the rest."""
        return Index(self.heads, self.back_fans > FAN, self.nodes)

    @cached_property
    def roles(self) -> Index:
        """One edge for each relation that a node has."""
        return Index(self.heads, places(self._keys) == 0, self.nodes)

    @cached_property
    def usual(self) -> dict[int, np.ndarray]:
        """Each relation's most frequent answers."""
        first = self.roles.edges
        first = first[np.lexsort((-self.fans[first], self.relations[first]))]
        first = first[places(self.relations[first]) < FAN]
        inverses, starts = np.unique(self.relations[first], return_index=True)
        return dict(zip((inverses ^ 1).tolist(), np.split(self.heads[first], starts[1:]), strict=False))
