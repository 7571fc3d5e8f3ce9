"""The net that learns. Layer 1 learns every example. Layer 2 learns from understudies of layer 1, each of which has had
some examples kept from it, because what layer 1 makes of examples that it has learned says nothing about new ones.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import jax.numpy as jnp
import numpy as np

from max3.config.errors import MaxError
from max3.learning import checkpoint, judge, scoring, steps, training
from max3.learning.checkpoint import Checkpoint, Header, Standing
from max3.learning.examples import Example
from max3.learning.predictor import Predictor
from max3.learning.rescoring import Weights
from max3.learning.settings import Settings
from max3.learning.slots import TRIPLES, Shape, Slot
from max3.learning.steps import Batch, First, Lesson
from max3.learning.training import RUN, Course, Negatives

REPLAYED = 4  # old examples for each new one
FEWEST_REPLAYED = 2000
RETEACH_AT = 1.2  # layer 2 is taught again once the examples have grown by this factor
FEWEST_TO_TEACH = 20
EXAM_SHARE = 0.1  # of layer 2's queries, kept back to calibrate it and to score the net
OBSERVED_NEGATIVES, RECENT = 32, 1000


class VectorAgentNet(Predictor):
    def __init__(self, slots: Sequence[Slot], target: str, settings: Settings | None = None, seed: int = 0) -> None:
        super().__init__(Shape(slots=tuple(slots), target=target), settings, Standing(seed=seed))
        self._first = First({}, {})

    @classmethod
    def for_triples(cls, settings: Settings | None = None, seed: int = 0) -> Self:
        return cls(TRIPLES.slots, TRIPLES.target, settings, seed)

    @property
    def _tables(self) -> dict[str, np.ndarray]:
        return training.on_host(self._first)

    def _restore(self, saved: Checkpoint) -> None:
        super()._restore(saved)
        self._first = First(
            *({name: jnp.array(array) for name, array in saved.under(part).items()} for part in ("first/", "sums/"))
        )

    def save(self, folder: Path | str) -> None:
        """At any time, even between the steps of a study."""
        second = self._second._asdict() if self._second else {}
        parts = {"dense": self._examples.dense, "first": self._first.tables, "sums": self._first.sums, "second": second}
        arrays = {f"{part}/{name}": np.asarray(array) for part, held in parts.items() for name, array in held.items()}
        names = {name: pool.names for name, pool in self._examples.pools.items()}
        header = Header(shape=self.shape, settings=self._settings, standing=self._standing)
        checkpoint.write(Path(folder), Checkpoint(header, names, arrays | {"examples": self.examples}))

    def publish(self, folder: Path | str) -> None:
        """Save it for `Predictor.load`, compressed and without its examples. That is too little for a graph."""
        if self.shape.is_graph:
            raise MaxError("A graph answers from its facts, so it can't be published without them. Save it instead.")
        second = self._second._asdict() if self._second else {}
        parts = {"first": self._learned(), "second": second}
        arrays = {f"{part}/{name}": np.asarray(array) for part, held in parts.items() for name, array in held.items()}
        arrays |= {f"dense/{name}": vectors[:0] for name, vectors in self._examples.dense.items()}
        names = {name: pool.names for name, pool in self._examples.pools.items()}
        header = Header(shape=self.shape, settings=self._settings, standing=self._standing)
        checkpoint.write(Path(folder), Checkpoint(header, names, arrays | {"examples": self.examples[:0]}), True)

    def _note(self, **changes: Any) -> None:
        self._standing = self._standing.model_copy(update=changes)

    def _grow(self) -> None:
        self._settings, before = self.settings, len(self._first.tables.get(self.shape.answers, ()))
        self._first = training.grown(self._first, self._examples, self.settings.width, [self._standing.seed])
        if len(self._first.tables[self.shape.answers]) != before:
            self._scene = None

    def meet(self, pool: str, names: Iterable[str]) -> None:
        """Add symbols that no example has yet, so that they can be asked about and answered with."""
        for name in names:
            self._pool(pool).admit(name)
        if self._first.tables:
            self._grow()

    def add(self, examples: Iterable[Example]) -> None:
        """Keep examples for the next study. A graph ignores a fact that it has."""
        columns = self._examples.columns(examples)
        rows = self._examples.numbered(columns)
        self._examples.keep(self._examples.unheard(rows) if self.shape.is_graph else rows, columns)
        if self._first.tables:
            self._grow()

    def fit(self, examples: Iterable[Example]) -> Self:
        self.add(examples)
        self.consolidate()
        return self

    def observe(self, example: Example) -> None:
        """Learn one example at once, by a few steps of layer 1. `consolidate` later fits it in with the rest."""
        held, at, columns = self._examples, self.shape.at, self._examples.columns([example])
        is_new = not self.shape.is_graph or example not in self
        rows = held.numbered(columns)
        if is_new:
            held.keep(rows, columns)
        self._grow()
        random = np.random.default_rng([self._standing.seed, len(self)])
        answers = training.directed(held, np.concatenate([held.rows[random.integers(len(held), size=RECENT)], rows]))
        drawn = Negatives(answers[:, at], len(held.pools[self.shape.answers]), OBSERVED_NEGATIVES).draw(random)
        repeated = np.stack([training.directed(held, rows)] * RUN)
        batch, settings = Batch(held.inputs(repeated), repeated[..., at], *drawn), self.settings
        self._first = steps.train_first(self._first, batch, self.shape, settings.rate, settings.penalty)

    def consolidate(self) -> None:
        for _ in self.study():
            pass

    def study(self) -> Iterator[float]:
        """Learn all that is new, with old examples replayed among it, yielding the share done after each step."""
        while self._standing.learned < len(self):
            self._grow()
            self._note(studying=self._standing.studying or len(self))
            standing, settings = self._standing, self.settings
            old, new = np.split(self.examples[: standing.studying], [standing.learned])
            replayed = min(len(old), max(FEWEST_REPLAYED, REPLAYED * len(new)))
            course = Course(self._examples, settings, new, old, replayed, [standing.seed, len(old)])
            is_taught = settings.folds and standing.studying >= max(FEWEST_TO_TEACH, RETEACH_AT * standing.taught)
            share = 1 / (1 + 2 * settings.folds) if is_taught else 1
            for batch, rate in course.batches(standing.step):
                self._first, self._scene = course.follow(self._first, batch, rate), None
                self._note(step=self._standing.step + 1)
                yield share * self._standing.step / course.runs
            if is_taught:
                yield from (share + (1 - share) * done for done in self._teach(np.concatenate([old, new])))
            self._note(learned=standing.studying, studying=0, step=0)

    def _teach(self, rows: np.ndarray) -> Iterator[float]:
        settings, seed, parts = self.settings, [self._standing.seed, len(rows)], list[Lesson]()
        random, symbols = np.random.default_rng(seed), len(self.names(self.shape.answers))  # it may grow meanwhile
        order, count = random.permutation(len(rows)), max(1, int(settings.held_share * len(rows)))
        for fold in range(settings.folds):
            held, kept = (rows[chosen] for chosen in np.split(np.roll(order, -fold * count), [count]))
            course = Course(self._examples, settings, kept, kept[:0], 0, [*seed, fold])
            understudy = training.grown(First({}, {}), self._examples, settings.width, course.seed)
            for run, (batch, rate) in enumerate(course.batches()):
                understudy = course.follow(understudy, batch, rate)
                yield 0.8 * (fold + 0.6 * run / course.runs) / settings.folds
            for lesson, done in training.lessons(course, understudy, held, symbols):
                parts.append(lesson)
                yield 0.8 * (fold + 0.6 + 0.4 * done) / settings.folds
        lesson = training.joined(parts)
        del parts, understudy
        exam, taught = np.split(random.permutation(len(lesson.missed)), [max(1, int(EXAM_SHARE * len(lesson.missed)))])
        for second, done in training.teach(lesson, taught, settings, seed):  # noqa: B007  the last one is kept
            yield 0.8 + 0.2 * done
        self._second, lesson = Weights(*map(np.array, second.weights)), training.part_of(lesson, exam)
        sharpness, scores = scoring.calibrated(*judge.rescored(self._second, lesson.evidence), *lesson[1:])
        self._note(taught=len(rows), sharpness=sharpness, held_out=scores)
