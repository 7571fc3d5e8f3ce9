"""The facts behind a guess: the paths that layer 2 weighed, and the precedents that layer 1 found alike."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from max3.learning import gating, judge
from max3.learning.evidence import PATH_MEASURES, PATH_SIGNS, Evidence, Scene, best_of, mark_paths, path_signs, stacked
from max3.learning.examples import Examples
from max3.learning.rescoring import Weights
from max3.learning.results import Path, Triple

MOST, LEAST_WEIGHT = 3, 0.001
KINDS_TRIED, EXAMPLES_TRIED = 64, 5000
Edge = tuple[int, int, int]  # head, relation in its direction, tail


def _as_told(examples: Examples, edge: Edge) -> Triple:
    head, relation, tail = edge
    row = (tail, relation // 2, head) if relation % 2 else (head, relation // 2, tail)
    subject, wording, target = examples.named(np.array(row))
    return subject, wording, target


def paths(examples: Examples, scene: Scene, weights: Weights | None, seen: Evidence, edge: Edge) -> tuple[Path, ...]:
    """Layer 2 judges the candidate with no paths, and again with each kind alone. The gain is that kind's weight."""
    subject, relation, answer = edge
    walks = scene.around(subject).paths_to(np.array([answer]))
    walks = walks.take(np.argsort(walks.length - walks.chance / 2, kind="stable"))
    walks = walks.take(np.flatnonzero((walks.length > 1) | (walks.relations[:, 0] != relation)))
    _, first, kinds = np.unique(path_signs(relation, walks), return_index=True, return_inverse=True)
    first, kinds = np.sort(first)[:KINDS_TRIED], first.argsort().argsort()[kinds]
    copies = np.full(len(first) + 1, seen.candidates.tolist().index(answer))
    trials = Evidence._make([*(column[copies] for column in seen[:4]), *seen[4:]])
    trials.strengths[:, :PATH_SIGNS] = 0
    alone = walks._replace(end=kinds).take(np.flatnonzero(kinds < len(first)))
    trials.measures[:, -PATH_MEASURES:] = np.stack(mark_paths(trials, relation, alone, np.arange(len(copies))), axis=1)
    (goodness,), _ = judge.rescored(weights, stacked([trials]))
    gains, found = goodness[:-1] - goodness[-1], dict[tuple[int, ...], Path]()
    for kind in best_of(gains, int((gains >= LEAST_WEIGHT).sum())):
        walk = walks.take(first[kind])
        route = subject, *walk.nodes[: walk.length].tolist()  # a symmetric relation gives one route twice
        steps = zip(pairwise(route), walk.relations, strict=False)
        facts = tuple(_as_told(examples, (head, by, tail)) for (head, tail), by in steps)
        found.setdefault(route, Path(facts, round(float(gains[kind]), 3)))
    return tuple(found.values())[:MOST]


def like_facts(examples: Examples, scene: Scene, entities: np.ndarray, edge: Edge) -> tuple[Triple, ...]:
    """Others with this answer that are like the subject or, failing those, the subject's answers that are like this."""
    for head, relation, tail in (edge, (edge[2], edge[1] ^ 1, edge[0])):
        peers = scene.links.answers(tail, relation ^ 1)
        if len(peers := peers[peers != head]):
            closest = peers[best_of(entities[peers] @ entities[head] / scene.lengths[peers], MOST)]
            return tuple(_as_told(examples, (peer, relation, tail)) for peer in closest)
    return ()


def like_examples(
    examples: Examples, tables: Mapping[str, np.ndarray], query: Sequence[Any], answer: int
) -> tuple[tuple[str, ...], ...]:
    shape = examples.shape
    rows = examples.rows[examples.rows[:, shape.at] == answer][-EXAMPLES_TRIED:]
    rows = np.unique(rows, axis=0)
    (asked,) = gating.query(tables, shape.inputs, [np.array([part]) for part in query])
    theirs = gating.query(tables, shape.inputs, examples.inputs(rows))
    return tuple(map(examples.named, rows[best_of(theirs @ asked / (np.linalg.norm(theirs, axis=1) + 1e-9), MOST)]))
