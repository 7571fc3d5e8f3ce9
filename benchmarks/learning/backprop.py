"""The same net with one loss, at its output, and backpropagation: python -m benchmarks.learning.backprop DIR

Both layers start from nothing and see every training fact for the default number of epochs. A fact's paths come from
the graph without its tenth of the facts. Shortlists are drawn up afresh three times; layer 1's goodness on them, in
both directions, is live and carries the gradient. It scores every entity at every step, so it is for graphs of a few
thousand.
"""

import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.learning.layers import report
from max3.learning import gating, rescoring, steps, training
from max3.learning.evaluation import read_splits
from max3.learning.evidence import HOPELESS, MEASURES
from max3.learning.links import both_ways
from max3.learning.net import VectorAgentNet
from max3.learning.rescoring import NEVER, Weights
from max3.learning.slots import TRIPLES

ROUNDS, SLICES, BATCH = 3, 10, 64
BARRED, TRUE = 1, 2
# Layer 1's ranks and likenesses would be out of date by the next step, and training on them does harm.
STALE = np.array([2, 5, 14, 15, 16, 17, 18])


def cubes(vectors: Any) -> Any:
    a, b = gating.halves(vectors)
    return ((a * a + b * b + 1e-12) ** 1.5).sum(axis=-1)


def loss(tables: Any, weights: Weights, queries: Any, seen: Any, marks: Any, penalty: float) -> Any:
    entities, relations, rows = tables["entity"], tables["relation"], jnp.arange(len(queries))[:, None]
    subjects, turns, is_true = entities[queries[:, 0]], relations[queries[:, 1]], marks == TRUE
    goodness = gating.goodness(gating.turn(subjects, turns), entities)
    inverse = relations[queries[:, 1] ^ 1]
    backwards = (gating.turn(entities[seen.candidates], inverse[:, None]) * subjects[:, None]).sum(axis=-1)
    shares = jax.nn.log_softmax(jnp.where(marks == BARRED, NEVER, goodness))
    beyond = shares.at[rows, seen.candidates].set(NEVER)
    own = shares[rows, seen.candidates].clip(HOPELESS)
    live = jnp.stack([own, jnp.exp(own), goodness[rows, seen.candidates] / 4, backwards / 4], axis=-1)
    measures = seen.measures.astype(jnp.float32).at[..., jnp.array([0, 1, 3, 4])].set(live).at[..., STALE].set(0)
    seen = seen._replace(measures=measures, rest=jax.nn.logsumexp(beyond, axis=1).clip(HOPELESS))
    listed, rest = rescoring.goodness(weights, seen)
    final = (jax.nn.log_softmax(beyond) + rest[:, None]).at[rows, seen.candidates].set(listed)
    false = jax.nn.logsumexp(jnp.where(marks == 0, final, NEVER), axis=1, keepdims=True)
    size = is_true.sum(axis=1) @ (cubes(subjects) + cubes(turns)) + is_true.sum(axis=0) @ cubes(entities)
    return jnp.where(is_true, jax.nn.softplus(false - final), 0).sum() + penalty * size


@partial(jax.jit, donate_argnums=(0, 1))
def step(first: steps.First, second: steps.Second, batch: Any, pace: float, rate: float, penalty: float) -> Any:
    weights = rescoring.looked_up(second.weights, batch[1])
    lower, upper = jax.grad(loss, (0, 1))(first.tables, weights, *batch, penalty)
    rows = {name: jnp.arange(len(table)) for name, table in lower.items()}
    return steps.adagrad(first, rows, lower, TRIPLES, rate * pace), steps.descend(second, upper, batch[1], pace)


class EndToEnd(VectorAgentNet):
    def _slices(self, random: np.random.Generator) -> Iterator[Any]:
        """Each query, its evidence, and which entities are its true answers or were known already."""
        rows, entities = self.examples[random.permutation(len(self))], len(self._first.tables["entity"])
        symbols = len(self.names("entity"))
        for n in range(SLICES):
            held, kept = rows[n::SLICES], np.delete(rows, slice(n, None, SLICES), axis=0)
            course = training.Course(self._examples, self.settings, kept, kept[:0], 0, [0])
            lesson = training.joined([part for part, _ in training.lessons(course, self._first, held, symbols)])
            queries = np.unique(both_ways(held)[:, :2], axis=0)
            places = {(head, relation): at for at, (head, relation) in enumerate(queries.tolist())}
            marks = np.zeros((len(queries), entities), np.int8)
            marks[:, symbols:] = BARRED
            for mark, some in ((BARRED, kept), (TRUE, held)):
                for head, relation, tail in both_ways(some).tolist():
                    if (head, relation) in places:
                        marks[places[head, relation], tail] = mark
            yield queries, lesson.evidence, marks

    def consolidate(self) -> None:
        self._grow()
        settings, random = self.settings, np.random.default_rng(0)
        second, epochs = steps.begin_second(rescoring.initial(MEASURES, settings.units, random)), settings.epochs
        for turn in range(ROUNDS):
            whole = jax.tree.map(lambda *columns: np.concatenate(columns), *self._slices(random))
            count = len(whole[0]) // BATCH
            for epoch in range(turn * epochs // ROUNDS, (turn + 1) * epochs // ROUNDS):
                for n, some in enumerate(np.resize(random.permutation(len(whole[0])), (count, BATCH))):
                    queries, seen, marks = jax.tree.map(lambda column, some=some: column[some], whole)
                    batch = queries, training.thinned(seen, random), marks
                    pace = 1 - (epoch + n / count) / epochs
                    self._first, second = step(self._first, second, batch, pace, settings.rate, settings.penalty)
        self._second = Weights(*map(np.array, second.weights))
        self._second.units[STALE] = 0


if __name__ == "__main__":
    splits, began = read_splits(Path(sys.argv[1])), time.perf_counter()
    net = EndToEnd.for_triples().fit(splits.train)
    report("backpropagation", net, splits, time.perf_counter() - began)
