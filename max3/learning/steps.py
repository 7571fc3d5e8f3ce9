"""Each layer's loss and its jitted update. A loss contrasts one layer's goodness on true and corrupted examples, and is
differentiated by that layer's weights alone. Only the rows that a batch uses are touched.
"""

from collections import defaultdict
from functools import partial, reduce
from typing import NamedTuple

import jax
import jax.numpy as jnp

from max3.learning import gating, rescoring
from max3.learning.evidence import Evidence
from max3.learning.gating import Array, Tables
from max3.learning.rescoring import NEVER, Weights
from max3.learning.slots import Shape


class First(NamedTuple):
    tables: dict[str, Array]
    sums: dict[str, Array]  # Adagrad's, of squared gradients


class Batch(NamedTuple):
    inputs: list[Array]
    targets: Array
    negatives: Array  # shared by the batch
    offsets: Array  # the log of how often each negative is expected to be drawn, which undoes the sampling's bias


def first_loss(tables: Tables, batch: Batch, shape: Shape, penalty: Array) -> Array:
    parts, answers = gating.parts(tables, shape.inputs, batch.inputs), tables[shape.answers]
    queries, targets = reduce(gating.turn, parts), answers[batch.targets]
    true = (queries * targets).sum(axis=-1)
    corrupted = gating.goodness(queries, answers[batch.negatives]) - batch.offsets
    corrupted = jnp.where(batch.negatives == batch.targets[:, None], NEVER, corrupted)
    squares = (a * a + b * b + 1e-12 for a, b in map(gating.halves, [*parts, targets]))
    cubes = sum((square * jnp.sqrt(square)).sum() for square in squares)
    return jax.nn.softplus(jax.nn.logsumexp(corrupted, axis=1) - true).sum() + penalty * cubes


def _narrowed(tables: Tables, batch: Batch, shape: Shape) -> tuple[dict[str, Array], Batch]:
    """The rows that a batch uses, and the batch renumbered to them. Repeats point at one, so their gradients add."""
    used: dict[str, list[Array]] = defaultdict(list, {shape.answers: [batch.targets, batch.negatives]})
    for slot, given in zip(shape.inputs, batch.inputs, strict=True):
        used[slot.table].append(given if slot.pool else jnp.arange(len(tables[slot.table])))
    rows = {name: jnp.concatenate(found) for name, found in used.items()}
    rows = {name: min(found, jnp.arange(len(tables[name])), key=len) for name, found in rows.items()}
    at = {name: jnp.zeros(len(tables[name]), int).at[found].max(jnp.arange(len(found))) for name, found in rows.items()}
    inputs = [at[slot.table][x] if slot.pool else x for slot, x in zip(shape.inputs, batch.inputs, strict=True)]
    return rows, Batch(inputs, at[shape.answers][batch.targets], at[shape.answers][batch.negatives], batch.offsets)


def adagrad(first: First, rows: Tables, gradients: Tables, shape: Shape, rate: Array) -> First:
    # Every weight of a projection moves at once, so each moves less.
    rates = {slot.table: rate / (slot.size or 1) ** 0.5 for slot in shape.slots}
    sums = {name: first.sums[name].at[rows[name]].add(gradient**2) for name, gradient in gradients.items()}
    moves = {name: rates[name] * gradients[name] * jax.lax.rsqrt(sums[name][rows[name]] + 1e-10) for name in sums}
    return First({name: first.tables[name].at[rows[name]].add(-move) for name, move in moves.items()}, sums)


@partial(jax.jit, static_argnames="shape", donate_argnames="first")
def train_first(first: First, batches: Batch, shape: Shape, rate: float, penalty: float) -> First:
    def step(first: First, batch: Batch) -> tuple[First, None]:
        rows, batch = _narrowed(first.tables, batch, shape)
        blocks = {name: first.tables[name][found] for name, found in rows.items()}
        gradients = jax.grad(first_loss)(blocks, batch, shape, penalty)
        return adagrad(first, rows, gradients, shape, rate), None

    return jax.lax.scan(step, first, batches)[0]


class Lesson(NamedTuple):
    """Queries whose answers layer 1 had not learned. Its wrong candidates are layer 2's hard negatives."""

    evidence: Evidence
    is_true: Array  # [queries, K]
    missed: Array  # [queries]: true answers beyond the shortlist


class Second(NamedTuple):
    weights: Weights
    momentum: Weights  # Adam's, for the weights that every step uses
    sums: Weights  # Adam's second moments, and Adagrad's sums for each row of the two tables
    steps: Array


DENSE = ("units", "bias", "gains")
DENSE_RATE, SIGN_RATE, CONTEXT_RATE = 0.01, 0.1, 0.05


def begin_second(weights: Weights) -> Second:
    zeros = [jnp.zeros(weight.shape if n < len(DENSE) else len(weight)) for n, weight in enumerate(weights)]
    return Second(Weights(*map(jnp.asarray, weights)), Weights(*zeros), Weights(*map(jnp.copy, zeros)), jnp.zeros(()))


def contrast(own: Array, rest: Array, lesson: Lesson) -> Array:
    """Each true answer against every false one. Other true answers are no rivals."""
    false = jax.nn.logsumexp(jnp.where(lesson.is_true, NEVER, own), axis=1)
    listed = jnp.where(lesson.is_true, jax.nn.softplus(jnp.logaddexp(false, rest)[:, None] - own), 0)
    return listed.sum() + (lesson.missed * jax.nn.softplus(false - rest)).sum()


def second_loss(weights: Weights, lesson: Lesson) -> Array:
    evidence = jax.lax.stop_gradient(lesson.evidence)
    return contrast(*rescoring.goodness(weights, evidence), lesson)


def descend(second: Second, gradients: Weights, evidence: Evidence, pace: Array) -> Second:
    weights, momentum, sums, slopes = (part._asdict() for part in (*second[:3], gradients))
    steps = second.steps + 1
    for name in DENSE:
        momentum[name] = 0.9 * momentum[name] + 0.1 * slopes[name]
        sums[name] = 0.99 * sums[name] + 0.01 * slopes[name] ** 2
        spread = jnp.sqrt(sums[name] / (1 - 0.99**steps)) + 1e-8
        weights[name] -= pace * DENSE_RATE * momentum[name] / (1 - 0.9**steps) / spread
    sparse = zip(("signs", "contexts"), rescoring.rows_of(evidence), (SIGN_RATE, CONTEXT_RATE), strict=True)
    for name, rows, rate in sparse:
        sums[name] = sums[name].at[rows].add((slopes[name] ** 2).mean(axis=-1))
        moves = pace * rate * slopes[name] * jax.lax.rsqrt(sums[name][rows] + 1)[..., None]
        weights[name] = weights[name].at[rows].add(-moves)
    return Second(Weights(**weights), Weights(**momentum), Weights(**sums), steps)


@partial(jax.jit, donate_argnames="second")
def train_second(second: Second, lessons: Lesson, pace: float) -> Second:
    def step(second: Second, lesson: Lesson) -> tuple[Second, None]:
        gradients = jax.grad(second_loss)(rescoring.looked_up(second.weights, lesson.evidence), lesson)
        return descend(second, gradients, lesson.evidence, pace), None

    return jax.lax.scan(step, second, lessons)[0]
