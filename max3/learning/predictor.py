"""A net that answers. It needs numpy alone, so a process that only asks never pays for JAX."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from max3.config.errors import MaxError
from max3.learning import checkpoint, explaining, judge, scoring
from max3.learning.checkpoint import Checkpoint, Standing
from max3.learning.evidence import Evidence, Scene, best_of
from max3.learning.examples import Example, Examples, checked
from max3.learning.links import Links
from max3.learning.rescoring import Weights
from max3.learning.results import Candidate, Explanation, Neighbour, Prediction, Scores, Triple
from max3.learning.settings import Settings
from max3.learning.slots import Pool, Shape, Slot


class Predictor:
    def __init__(self, shape: Shape, settings: Settings | None, standing: Standing) -> None:
        self.shape, self._settings, self._standing = shape, settings, standing
        self._examples = Examples(shape)
        self._mapped: dict[str, np.ndarray] = {}
        self._second: Weights | None = None
        self._scene: Scene | None = None
        self._linked = 0  # examples in the scene

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        saved, net = checkpoint.read(Path(folder)), cls.__new__(cls)
        Predictor.__init__(net, saved.header.shape, saved.header.settings, saved.header.standing)
        net._restore(saved)
        return net

    def _restore(self, saved: Checkpoint) -> None:
        pools = {pool: Pool(names) for pool, names in saved.names.items()}
        self._examples.restore(saved.arrays["examples"], saved.under("dense/"), pools)
        self._mapped, second = saved.under("first/"), saved.under("second/")
        self._second = Weights(**second) if second else None

    @property
    def _tables(self) -> dict[str, np.ndarray]:
        return self._mapped

    @property
    def settings(self) -> Settings:
        """Unless they were given, they follow the examples' size until learning begins."""
        return self._settings or Settings.for_graph(len(self.names(self.shape.answers)), len(self))

    @property
    def held_out(self) -> Scores | None:
        """On examples that neither layer had learned, when layer 2 was last taught."""
        return self._standing.held_out

    @property
    def examples(self) -> np.ndarray:
        return self._examples.rows

    def __len__(self) -> int:
        return len(self._examples)

    def __contains__(self, example: Example) -> bool:
        parts = zip(self.shape.slots, example, strict=True)
        row = [self._pool(slot.pool).find(name) if slot.pool else None for slot, name in parts]
        numbers = [number for number in row if number is not None]
        if len(numbers) < len(row):
            return False
        if self.shape.is_graph and self._tables:
            return numbers[2] in self._known(numbers[0], 2 * numbers[1])
        return bool((self.examples == numbers).all(axis=1).any())

    def _pool(self, pool: str) -> Pool:
        if pool not in self._examples.pools:
            raise MaxError(f"There is no pool called {pool}. Name one of {', '.join(self._examples.pools)}.")
        return self._examples.pools[pool]

    def _number(self, pool: str, name: str) -> int:
        if (number := self._pool(pool).find(name)) is None:
            raise MaxError(f"The net has never met the {pool} {name!r}. Teach it an example with that first.")
        return number

    def names(self, pool: str) -> Sequence[str]:
        return self._pool(pool).names

    def knows(self, pool: str, name: str) -> bool:
        return self._pool(pool).find(name) is not None

    def _learned(self) -> dict[str, np.ndarray]:
        if not (tables := self._tables):
            raise MaxError("The net is not grounded yet. Fit it to some examples first.")
        return tables

    def vectors(self, pool: str) -> np.ndarray:
        count = len(self._pool(pool))
        return self._learned()[pool][:: self.shape.rows_per_symbol(pool)][:count]

    def projection(self, slot: str) -> np.ndarray:
        """Layer 1's weights for a dense slot. The last row is the bias."""
        return self._learned()[Slot(slot, size=1).table]

    def widened(self, name: str, rows: np.ndarray) -> "Predictor":
        """A copy of layer 1, in which a dense slot takes one more number for each of these rows of weights."""
        old = self.projection(name)
        slots = [Slot(name, size=len(old) - 1 + len(rows)) if slot.name == name else slot for slot in self.shape.slots]
        net = Predictor(Shape(slots=tuple(slots), target=self.shape.target), self.settings, self._standing)
        net._examples.pools = self._examples.pools
        net._mapped = self._learned() | {Slot(name, size=1).table: np.concatenate([old[:-1], rows, old[-1:]])}
        return net

    def similar(self, pool: str, name: str, k: int = 10) -> list[Neighbour]:
        vectors, number = self.vectors(pool), self._number(pool, name)
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + 1e-9
        cosines = vectors @ vectors[number] / (lengths * lengths[number])
        cosines[number] = -np.inf
        return [Neighbour(self.names(pool)[n], float(cosines[n])) for n in best_of(cosines, k)]

    def facts(self, name: str) -> list[Triple]:
        """Every triple with this entity at either end."""
        rows = self.examples[(self.examples[:, ::2] == self._number(self.shape.answers, name)).any(axis=1)]
        return [(subject, relation, target) for subject, relation, target in map(self._examples.named, rows)]

    def _stage(self) -> Scene:
        if self._scene is None:
            entities, settings = self._learned()[self.shape.answers], self.settings
            links = Links(self.examples, len(entities), len(self.names(self.shape.inputs[1].table)))
            self._scene, self._linked = Scene(links, entities, settings.shortlist, settings.path_budget), len(self)
        return self._scene

    def _known(self, head: int, relation: int) -> np.ndarray:
        linked = self._stage().links.answers(head, relation)
        since = self.examples[self._linked :, :: -1 if relation % 2 else 1]
        return np.concatenate([linked, since[(since[:, 0] == head) & (since[:, 1] == relation // 2), 2]])

    def _given(self, slots: Sequence[Slot], values: dict[str, Any]) -> list[Any]:
        if set(values) != {slot.name for slot in slots}:
            raise MaxError(f"That needs {', '.join(slot.name for slot in slots)}, and nothing else. Give each by name.")
        found = [checked(slot, values[slot.name]) for slot in slots]
        return [
            self._number(slot.pool, value) if slot.pool else value for slot, value in zip(slots, found, strict=True)
        ]

    def _examine(
        self, queries: Sequence[Sequence[Any]], known: bool, including: int | None = None
    ) -> Iterator[tuple[Evidence, np.ndarray]]:
        symbols, scene = len(self.names(self.shape.answers)), self._stage() if self.shape.is_graph else None
        for start in range(0, len(queries), count := judge.queries_at_once(symbols)):
            some = queries[start : start + count]
            inputs = [np.array(column) for column in zip(*some, strict=True)]
            barred = [self._known(*query) for query in some] if scene and not known else None
            if barred and including is not None:
                barred = [numbers[numbers != including] for numbers in barred]
            yield from judge.examine(
                self.shape, self.settings, self._learned(), scene, symbols, inputs, barred, including
            )

    def predict(self, *, k: int = 10, known: bool = False, **inputs: Any) -> Prediction:
        """Give every slot but the target. A graph can also be asked for the subject, by giving its object instead.

        In a graph this guesses at new facts, so the answers that it was told are left out unless `known` is true.
        """
        shape = self.shape
        if k < 1:
            raise MaxError(f"k is {k}, so there is nothing to return. Ask for one candidate or more.")
        is_reversed = shape.is_graph and shape.target in inputs
        query = self._given(shape.slots[:0:-1] if is_reversed else shape.inputs, inputs)
        if shape.is_graph:
            query[1] = 2 * query[1] + is_reversed
        ((seen, shares),) = self._examine([query], known)
        verdict, names = judge.verdict(self._second, self._standing.sharpness, seen, shares), self.names(shape.answers)
        best = [Candidate(names[n], float(shares[n]), float(np.exp(verdict[n]))) for n in best_of(verdict, max(k, 2))]
        return Prediction(tuple(best[:k]), best[0].probability - sum(c.probability for c in best[1:2]) if best else 0.0)

    def explain(self, **example: Any) -> Explanation:
        """Why the net might believe a whole example."""
        *query, answer = self._given([*self.shape.inputs, self.shape.slots[self.shape.at]], example)
        if not self.shape.is_graph:
            return Explanation((), explaining.like_examples(self._examples, self._learned(), query, answer))
        query[1] *= 2
        ((seen, _),) = self._examine([query], known=False, including=answer)
        triple, scene = (query[0], query[1], answer), self._stage()
        paths = explaining.paths(self._examples, scene, self._second, seen, triple)
        return Explanation(
            paths, explaining.like_facts(self._examples, scene, self.vectors(self.shape.answers), triple)
        )

    def rank(self, examples: Iterable[Example], known: Iterable[Example] = ()) -> list[scoring.Ranked]:
        """Each example's target and then, in a graph, each one's subject. No fact that is `known` counts as a rival."""
        asked, others = (self._queries(rows) for rows in (examples, known))
        groups: dict[Any, list[int]] = defaultdict(list)
        also: dict[Any, list[int]] = defaultdict(list)
        for query, answer in filter(None, others if self.shape.is_graph else ()):
            also[query].append(answer)
        answerable = {n: pair for n, pair in enumerate(asked) if pair}
        for n, (query, _) in answerable.items():
            groups[query if self.shape.is_graph else n].append(n)
        found = [scoring.UNRANKED] * len(asked)
        queries = [answerable[group[0]][0] for group in groups.values()]
        for (key, group), query, unbarred in zip(groups.items(), queries, self._examine(queries, False), strict=True):
            answers, examined = [answerable[n][1] for n in group], unbarred
            if np.isinf(examined[1][answers]).any():  # it was told this one, and is asked it anyway
                ((examined),) = self._examine([query], known=True)
                also[key] += self._known(*query).tolist()
            verdict = judge.verdict(self._second, self._standing.sharpness, *examined)
            for n, one in zip(group, scoring.ranked(verdict, answers, also[key]), strict=True):
                found[n] = one
        return found

    def _queries(self, examples: Iterable[Example]) -> list[tuple[tuple[Any, ...], int] | None]:
        """Each one's inputs and answer, or None where it has an unknown symbol."""
        columns, at = self._examples.columns(examples), self.shape.at
        for slot, column in zip(self.shape.slots, columns, strict=True):
            column[:] = map(self._pool(slot.pool).find, column) if slot.pool else column
        rows = [None if any(part is None for part in row) else row for row in zip(*columns, strict=True)]
        if not self.shape.is_graph:
            return [((*row[:at], *row[at + 1 :]), row[at]) if row else None for row in rows]
        return [((row[2 * way], 2 * row[1] + way), row[2 - 2 * way]) if row else None for way in (0, 1) for row in rows]

    def evaluate(self, examples: Iterable[Example], known: Iterable[Example] = ()) -> Scores:
        """An example with an unknown symbol counts as a miss."""
        return scoring.scores(self.rank(examples, known))
