"""What layer 2 is shown: a shortlist, what layer 1 made of each, and how each is joined to the subject."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from max3.learning import gating
from max3.learning.links import Index, Links, places, spans
from max3.learning.paths import STEPS, Surroundings, Walks
from max3.learning.votes import Votes

SIGNS = 1 << 17  # kinds of path and role are hashed into this many rows, so no new relation changes a shape
PATH_SIGNS, ROLE_SIGNS = 12, 6  # for each candidate
MEASURES, PATH_MEASURES = 30, 2 * STEPS
PEERS = 64
LARGEST_INPUT = 1000  # evidence is kept in half precision
HOPELESS = -30.0  # a log probability


class Evidence(NamedTuple):
    """Of one query. Stacked, each has one more leading axis."""

    candidates: np.ndarray  # [K], then -1
    measures: np.ndarray  # [K, measures]; the first is layer 1's log probability
    signs: np.ndarray  # [K, signs]
    strengths: np.ndarray  # [K, signs], 0 where there is none
    context: np.ndarray  # [1 + ROLE_SIGNS]: signs of the query itself, then 0
    rest: np.ndarray  # layer 1's log probability of all that is not on the shortlist


def stacked(rows: Sequence[Evidence]) -> Evidence:
    return Evidence(*map(np.stack, zip(*rows, strict=True)))


def sign(*parts: np.ndarray | int) -> np.ndarray:
    mixed = np.zeros(1, np.uint64)
    for part in parts:
        mixed = (mixed ^ (mixed >> 29) ^ np.asarray(part + 2).astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return (1 + (mixed >> 33) % (SIGNS - 1)).astype(np.int32)


def log_shares(goodness: np.ndarray) -> np.ndarray:
    shifted = goodness - max(goodness.max(), np.float32(-1e30))
    return np.asarray(shifted - np.log(max(np.exp(shifted).sum(), np.float32(1))))


def best_of(goodness: np.ndarray, count: int) -> np.ndarray:
    top = np.argpartition(-goodness, count)[:count] if count < len(goodness) else np.arange(len(goodness))
    top = top[np.argsort(-goodness[top], kind="stable")]
    return top[goodness[top] > -np.inf]


def _blank(shares: np.ndarray, chosen: np.ndarray, size: int, measures: int, signs: int) -> Evidence:
    """With what layer 1 alone can say."""
    candidates, filled = np.full(size, -1, np.int32), np.zeros((size, measures), np.float16)
    candidates[: len(chosen)] = chosen
    own = shares[chosen].clip(HOPELESS)
    filled[: len(chosen), :3] = np.stack([own, np.exp(own), np.log1p((-own).argsort().argsort())], axis=1)
    rest = np.log(max(1 - np.exp(shares[chosen]).sum(), 1e-6)) if len(chosen) == size else HOPELESS
    slots = np.zeros((size, signs), np.int32), np.zeros((size, signs), np.float16)
    return Evidence(candidates, filled, *slots, np.zeros(1 + ROLE_SIGNS, np.int32), np.array(rest, np.float32))


def of_inputs(symbols: Sequence[int], dense: np.ndarray, shares: np.ndarray, size: int) -> Evidence:
    """Where examples are no graph, layer 2 sees the inputs. Layer 1's units mean something else in each understudy."""
    chosen = best_of(shares, size := min(size, len(shares)))
    found = _blank(shares, chosen, size, 3 + len(dense), 1 + len(symbols))
    found.measures[:, 3:] = dense.clip(-LARGEST_INPUT, LARGEST_INPUT)
    found.signs[:] = np.stack([sign(0, n, symbol, chosen) for n, symbol in enumerate([-1, *symbols])], axis=1)
    found.strengths[:] = 1
    return found


def path_signs(relation: int, walks: Walks) -> np.ndarray:
    return sign(1, relation, *walks.relations.T)


def mark_paths(found: Evidence, relation: int, walks: Walks, chosen: np.ndarray) -> list[np.ndarray]:
    """Sign each candidate with its likeliest kinds of path, and total the paths of each length."""
    order = chosen.argsort()
    rows = order[chosen[order].searchsorted(walks.end)]
    kinds, first, inverse, counts = np.unique(
        rows * SIGNS + path_signs(relation, walks), return_index=True, return_inverse=True, return_counts=True
    )
    best = np.argsort(kinds // SIGNS * 8 + walks.length[first] - np.bincount(inverse, walks.chance).clip(max=0.99))
    place = places(kinds[best] // SIGNS)
    best, place = best[place < PATH_SIGNS], place[place < PATH_SIGNS]
    at = kinds[best] // SIGNS, place
    found.signs[at], found.strengths[at] = kinds[best] % SIGNS, np.log2(1 + counts[best]) ** 0.5
    cells, size = (walks.length - 1) * len(chosen) + rows, STEPS * len(chosen)
    totals = np.bincount(cells, minlength=size), 100 * np.bincount(cells, walks.chance, size)
    return list(np.log1p(np.concatenate(totals)).reshape(-1, len(chosen)) / 2)


class Scene:
    """A graph, and what a first layer made of it."""

    def __init__(self, links: Links, entities: np.ndarray, size: int, budget: int) -> None:
        self.links, self._size, self._budget = links, size, budget
        self._votes = Votes(links)
        self.lengths = np.sqrt(np.einsum("ij,ij->i", entities, entities)) + 1e-6

    def around(self, subject: int) -> Surroundings:
        return Surroundings(self.links, subject, self._budget)

    def _shortlist(self, around: Surroundings, relation: int, shares: np.ndarray) -> np.ndarray:
        """Layer 1's favourites, with room for the subject's neighbours and the relation's usual answers."""
        size, favourites = self._size, best_of(shares, self._size)
        near, usual = around.nearest(), self.links.usual.get(relation, favourites[:0])
        near, usual = (nodes[shares[nodes] > -np.inf] for nodes in (near, usual))
        offered = np.concatenate([favourites[: size // 2], usual[: size // 16], near[: size // 2], favourites])
        return np.asarray(offered[np.sort(np.unique(offered, return_index=True)[1])[:size]])

    def of(
        self,
        subject: int,
        relation: int,
        tables: tuple[np.ndarray, np.ndarray],
        goodness: np.ndarray,
        shares: np.ndarray,
        including: int | None = None,
    ) -> Evidence:
        """`goodness` is -inf for what may not be answered."""
        around = self.around(subject)
        chosen = self._shortlist(around, relation, shares)
        if including is not None and including not in chosen:
            chosen = np.append(chosen[: self._size - 1], including)
        found = _blank(shares, chosen, self._size, MEASURES, PATH_SIGNS + ROLE_SIGNS)
        if not len(chosen):
            return found
        found.measures[: len(chosen), 3:] = np.stack(
            [
                goodness[chosen].clip(HOPELESS) / 4,
                *self._other_ways(subject, relation, chosen, *tables),
                *self._standing(subject, relation, chosen),
                *self._likeness(subject, relation, chosen, tables[0]),
                *self._votes.cast(subject, relation, chosen),
                *mark_paths(found, relation, around.paths_to(chosen), chosen),
            ],
            axis=1,
        )
        self._mark_roles(found, subject, relation, chosen, self.links.roles)
        return found

    def _other_ways(
        self, subject: int, relation: int, chosen: np.ndarray, entities: np.ndarray, relations: np.ndarray
    ) -> list[np.ndarray]:
        """The goodness of the fact read backwards, and of the best other relation between the pair."""
        backwards = gating.turn(entities[chosen], relations[relation ^ 1]) @ entities[subject]
        others = gating.goodness(entities[chosen], gating.turn(relations, entities[subject]))
        others[:, relation] = others.min(axis=1)
        return [backwards / 4, others.max(axis=1) / 4]

    def _standing(self, subject: int, relation: int, chosen: np.ndarray) -> list[np.ndarray]:
        links, each = self.links, np.ones(len(chosen))
        answered, asked = links.find(chosen, relation ^ 1)[1], len(links.answers(subject, relation)) * each
        counts = answered, asked, links.degrees[chosen], links.degrees[subject] * each, links.find(chosen, relation)[1]
        return [*(np.log1p(count) / 2 for count in counts), answered == 0, asked == 0, chosen == subject]

    def _likeness(self, subject: int, relation: int, chosen: np.ndarray, entities: np.ndarray) -> list[np.ndarray]:
        """Is the subject like others with this answer, and the candidate like the subject's other answers?"""
        starts, counts = self.links.find(chosen, relation ^ 1)
        edges, owners = spans(starts, counts.clip(max=PEERS))
        nodes, inverse = np.unique(np.concatenate([chosen, self.links.tails[edges]]), return_inverse=True)
        likeness = (entities[nodes] @ entities[subject] / (self.lengths[nodes] * self.lengths[subject]))[inverse]
        peers, closest = likeness[len(chosen) :], np.zeros(len(chosen), np.float32)
        np.maximum.at(closest, owners, peers)
        mean = np.bincount(owners, peers, len(chosen)) / counts.clip(1, PEERS)
        known = self.links.answers(subject, relation)[:PEERS]
        siblings = entities[chosen] @ entities[known].T / np.outer(self.lengths[chosen], self.lengths[known])
        own, typical = likeness[: len(chosen)], siblings.sum(axis=1) / max(len(known), 1)
        found = own, closest, mean, siblings.max(axis=1, initial=0), typical
        return [2 * cosine.clip(-1, 1) for cosine in found]

    def _mark_roles(self, found: Evidence, subject: int, relation: int, chosen: np.ndarray, roles: Index) -> None:
        """The relations that a thing takes part in say what kind of thing it is."""
        edges, rows = roles.out_of(np.append(chosen, subject))
        place = places(rows)
        kinds, is_own = self.links.relations[edges], rows == len(chosen)
        kept = (place < ROLE_SIGNS) & ~is_own
        at = rows[kept], PATH_SIGNS + place[kept]
        found.signs[at], found.strengths[at] = sign(2, relation, kinds[kept]), 0.5
        own = sign(3, relation, np.append(-1, kinds[is_own][:ROLE_SIGNS]))
        found.context[: len(own)] = own
