"""What each layer is fed, in short runs of steps. Every draw follows from a seed and a place, so a study can resume."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from max3.learning import judge, rescoring, steps
from max3.learning.evidence import Evidence, Scene, stacked
from max3.learning.examples import Examples
from max3.learning.links import Links, both_ways
from max3.learning.settings import Settings
from max3.learning.steps import Batch, First, Lesson, Second

RUN = 8  # steps in one call of JAX
FEWEST_ROWS, GROWTH = 128, 1.25  # tables grow by leaps, since each new size is compiled anew
SPREAD = 0.03  # of a new symbol's vector
LESSON_BATCH, FEWEST_LESSON_RUNS = 32, 12
SIGN_DROPOUT = 0.5

Seed = Sequence[int]


def room_for(rows: int) -> int:
    room = FEWEST_ROWS
    while room < rows:
        room = int(room * GROWTH) if room >= 1024 else room + FEWEST_ROWS
    return room


def grown(first: First, examples: Examples, width: int, seed: Seed) -> First:
    """With a row for every symbol. What has been learned stays where it is."""
    tables, sums, shape = dict(first.tables), dict(first.sums), examples.shape
    for n, slot in enumerate(shape.slots):
        name, had = slot.table, len(tables.get(slot.table, ()))
        needed = slot.size + 1 if slot.size else len(examples.pools[name]) * shape.rows_per_symbol(name)
        if needed > had or not had:
            size = (needed if slot.size else room_for(needed)) - had, width
            new = SPREAD * np.random.default_rng([*seed, n, had]).standard_normal(size, np.float32)
            for store, more in ((tables, new), (sums, np.zeros(size, np.float32))):
                store[name] = jnp.asarray(np.concatenate([store[name], more]) if had else more)
    return First(tables, sums)


def on_host(first: First) -> dict[str, np.ndarray]:
    """On a CPU these are views, and a view that is kept makes the next step copy its table."""
    return {name: np.asarray(table) for name, table in first.tables.items()}


def directed(examples: Examples, rows: np.ndarray) -> np.ndarray:
    return both_ways(rows) if examples.shape.is_graph else rows


class Negatives:
    """Random ones, and hard ones: what is true of other examples, in proportion to how often."""

    def __init__(self, answers: np.ndarray, symbols: int, count: int) -> None:
        self._answers, self._symbols, self._count = answers, symbols, count
        self._shares = np.bincount(answers, minlength=symbols) / len(answers)

    def draw(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        symbols, half = self._symbols, self._count // 2
        if room_for(symbols) <= self._count:
            every = np.tile(np.arange(room_for(symbols), dtype=np.int32), (RUN, 1))
            return every, np.where(every < symbols, 0, -rescoring.NEVER).astype(np.float32)
        drawn = np.concatenate(
            [random.integers(symbols, size=(RUN, half)), random.choice(self._answers, (RUN, half))], 1
        )
        return drawn.astype(np.int32), np.log(half * (1 / symbols + self._shares[drawn])).astype(np.float32)


class Course(NamedTuple):
    """Some epochs of layer 1 over `new`, each with another sample of `old`."""

    examples: Examples
    settings: Settings
    new: np.ndarray
    old: np.ndarray
    replayed: int
    seed: Seed

    @property
    def _runs_per_epoch(self) -> int:
        count = (len(self.new) + self.replayed) * (2 if self.examples.shape.is_graph else 1)
        return -(-count // (RUN * self.settings.batch))

    @property
    def runs(self) -> int:
        return self.settings.epochs * self._runs_per_epoch

    def batches(self, start: int = 0) -> Iterator[tuple[Batch, float]]:
        """Each run from `start` on, with its rate."""
        examples, settings, at, each = self.examples, self.settings, self.examples.shape.at, self._runs_per_epoch
        answers = directed(examples, np.concatenate([self.old, self.new]))[:, at]
        negatives = Negatives(answers, int(answers.max()) + 1, settings.negatives)
        for epoch in range(start // each, self.settings.epochs):
            random = np.random.default_rng([*self.seed, epoch])
            old = self.old[random.permutation(len(self.old))[: self.replayed]]
            rows = directed(examples, np.concatenate([self.new, old]))
            order = np.resize(random.permutation(len(rows)), (each, RUN, settings.batch))
            for run in range(max(start, epoch * each), (epoch + 1) * each):
                some, drawn = (
                    rows[order[run % each]],
                    negatives.draw(np.random.default_rng([*self.seed, epoch, run + 1])),
                )
                yield Batch(examples.inputs(some), some[..., at], *drawn), settings.rate * (1 - run / self.runs)

    def follow(self, first: First, batch: Batch, rate: float) -> First:
        """It waits for the result, so that a caller who pauses has really paused."""
        shape, penalty = self.examples.shape, self.settings.penalty
        done: First = jax.block_until_ready(steps.train_first(first, batch, shape, rate, penalty))
        return done


def lessons(course: Course, first: First, held: np.ndarray, symbols: int) -> Iterator[tuple[Lesson, float]]:
    """What a layer 1 that followed `course` makes of examples that were kept from it, and the share done."""
    examples, settings, shape, tables = course.examples, course.settings, course.examples.shape, on_host(first)
    held, scene = directed(examples, held), None
    queries, groups = held, np.arange(len(held))
    if shape.is_graph:
        links = Links(course.new, len(tables[shape.answers]), len(examples.pools[shape.inputs[1].table]))
        scene = Scene(links, tables[shape.answers], settings.shortlist, settings.path_budget)
        _, first_of, groups = np.unique(held[:, :2], axis=0, return_index=True, return_inverse=True)
        queries = held[first_of]
    answers = np.split(held[groups.argsort(), shape.at], np.bincount(groups).cumsum()[:-1])
    for start in range(0, len(queries), count := judge.queries_at_once(symbols)):
        some, truths = queries[start : start + count], answers[start : start + count]
        barred = [scene.links.answers(head, relation) for head, relation, _ in some.tolist()] if scene else None
        seen = stacked(
            [one for one, _ in judge.examine(shape, settings, tables, scene, symbols, examples.inputs(some), barred)]
        )
        is_true = np.stack(
            [(row[:, None] == true).any(axis=1) for row, true in zip(seen.candidates, truths, strict=True)]
        )
        missed = np.array(list(map(len, truths)), np.float32) - is_true.sum(axis=1, dtype=np.float32)
        yield Lesson(seen, is_true, missed), (start + len(some)) / len(queries)


def joined(parts: Sequence[Lesson]) -> Lesson:
    whole: Lesson = jax.tree.map(lambda *columns: np.concatenate(columns), *parts)
    return whole


def part_of(lesson: Lesson, chosen: np.ndarray) -> Lesson:
    return Lesson(
        Evidence(*(column[chosen] for column in lesson.evidence)), lesson.is_true[chosen], lesson.missed[chosen]
    )


def thinned(seen: Evidence, random: np.random.Generator) -> Evidence:
    """Dropout. Most kinds of path are rare, and would otherwise be learned by rote."""
    *queries, _, signs = seen.signs.shape
    kept = random.random((*queries, 1, signs)) >= SIGN_DROPOUT
    return seen._replace(strengths=seen.strengths * (kept / np.float32(1 - SIGN_DROPOUT)))


def teach(lesson: Lesson, chosen: np.ndarray, settings: Settings, seed: Seed) -> Iterator[tuple[Second, float]]:
    """Layer 2 after each run over the chosen queries, and the share done."""
    random = np.random.default_rng(seed)
    second = steps.begin_second(rescoring.initial(lesson.evidence.measures.shape[-1], settings.units, random))
    runs = max(FEWEST_LESSON_RUNS, -(-settings.passes * len(chosen) // (RUN * LESSON_BATCH)))
    order = np.concatenate([random.permutation(chosen) for _ in range(settings.passes)])
    for run, some in enumerate(np.resize(order, (runs, RUN, LESSON_BATCH))):
        batch = part_of(lesson, some)
        batch = batch._replace(evidence=thinned(batch.evidence, random))
        second = jax.block_until_ready(steps.train_second(second, batch, 1 - run / runs))
        yield second, (run + 1) / runs
