"""The paths of up to three steps from a subject to its candidates, within a fixed amount of work."""

from typing import NamedTuple, Self

import numpy as np

from max3.learning.links import Links, spans

STEPS = 3
NONE = -1


class Walks(NamedTuple):
    relations: np.ndarray  # [walks, STEPS], then NONE
    nodes: np.ndarray  # [walks, STEPS]: where each step ends
    length: np.ndarray
    end: np.ndarray
    chance: np.ndarray  # that a random walk along these relations would go this way

    def take(self, chosen: np.ndarray) -> Self:
        return type(self)(*(column[chosen] for column in self))

    def step(self, owners: np.ndarray, relations: np.ndarray, ends: np.ndarray, fans: np.ndarray) -> Self:
        """Lengthen the walks at `owners`, leaving out those that return to their first stop."""
        onward = ends != self.nodes[owners, 0]
        longer = self.take(owners[onward])
        last = np.arange(len(longer.end)), longer.length
        longer.relations[last], longer.nodes[last] = relations[onward], ends[onward]
        return longer._replace(length=longer.length + 1, end=ends[onward], chance=longer.chance / fans[onward])


def joined(*parts: Walks) -> Walks:
    return Walks(*map(np.concatenate, zip(*parts, strict=True)))


class Surroundings:
    """What lies within two steps of a subject. The last step of a path is taken from whichever end is no hub."""

    def __init__(self, links: Links, subject: int, budget: int) -> None:
        self._links, self._subject, self._budget = links, subject, budget
        nowhere = np.full((1, STEPS), NONE, np.int32)
        start = Walks(nowhere, nowhere, np.zeros(1, np.int32), np.array([subject]), np.ones(1, np.float32))
        edges = links.leaving(subject)
        self._first = self._follow(start, edges, np.zeros(len(edges), int))
        near = self._affordable(self._first, links.sampled.counts)
        second = self._follow(near, *links.sampled.out_of(near.end))
        self._inner = joined(self._first, second)
        self._inner = self._inner.take(np.flatnonzero(self._inner.end != subject))
        self._cheap = self._affordable(self._inner, links.narrow.counts)
        self._edges, self._owners = links.narrow.out_of(self._cheap.end)

    def _follow(self, walks: Walks, edges: np.ndarray, owners: np.ndarray) -> Walks:
        links = self._links
        return walks.step(owners, links.relations[edges], links.tails[edges], links.fans[edges])

    def _affordable(self, walks: Walks, costs: np.ndarray) -> Walks:
        """The shortest and likeliest walks that the budget can lengthen."""
        cost = costs[walks.end]
        if cost.sum() <= self._budget:
            return walks
        order = np.argsort(walks.length - walks.chance / (2 + cost), kind="stable")
        return walks.take(order[cost[order].cumsum() <= self._budget])

    def nearest(self) -> np.ndarray:
        """The nodes that walks reach, the likeliest first."""
        links, cheap, owners = self._links, self._cheap, self._owners
        ends = np.concatenate([self._first.end, links.tails[self._edges]])
        onward = cheap.chance[owners] / links.fans[self._edges] / 4.0 ** cheap.length[owners]
        nodes, inverse = np.unique(ends, return_inverse=True)
        return nodes[np.argsort(-np.bincount(inverse, np.concatenate([self._first.chance, onward])), kind="stable")]

    def paths_to(self, targets: np.ndarray) -> Walks:
        links, inner = self._links, self._inner
        wanted = np.zeros(links.nodes, bool)
        wanted[targets] = True
        direct = self._first.take(np.flatnonzero(wanted[self._first.end]))
        wanted[self._subject] = False
        arrive = wanted[links.tails[self._edges]]
        forward = self._follow(self._cheap, self._edges[arrive], self._owners[arrive])

        # From the targets back to the hubs that the subject reaches.
        edges, _ = links.to_hubs.out_of(targets[wanted[targets]])
        inner = self._affordable(inner, np.bincount(links.tails[edges], minlength=links.nodes))
        edges = edges[np.argsort(links.tails[edges], kind="stable")]
        starts = links.tails[edges].searchsorted(inner.end)
        found, owners = spans(starts, links.tails[edges].searchsorted(inner.end, "right") - starts)
        edges = edges[found]
        backward = inner.step(owners, links.relations[edges] ^ 1, links.heads[edges], links.back_fans[edges])
        return joined(direct, forward, backward)
