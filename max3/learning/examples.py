"""All that a net has been told, as numbers."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from max3.config.errors import MaxError
from max3.learning.slots import Pool, Shape, Slot

Example: TypeAlias = Sequence[Any]  # a name or a vector for each slot, in order


def checked(slot: Slot, value: Any) -> Any:
    if slot.pool:
        if not isinstance(value, str):
            raise MaxError(f"The slot {slot.name} takes a name, not {type(value).__name__}. Give it a string.")
        return value
    try:
        vector = np.asarray(value, np.float32)
    except (TypeError, ValueError):
        vector = np.zeros(0, np.float32)
    if vector.shape != (slot.size,) or not np.isfinite(vector).all():
        raise MaxError(f"The slot {slot.name} takes {slot.size} finite numbers. Give it a vector of that size.")
    return vector


def _extended(store: np.ndarray, count: int, more: np.ndarray) -> np.ndarray:
    """With room to spare, so that adding one at a time doesn't copy the rest."""
    if count + len(more) > len(store) or not store.flags.writeable:
        store = np.concatenate([store[:count], np.zeros((len(more) + count // 4 + 16, store.shape[1]), store.dtype)])
    store[count : count + len(more)] = more
    return store


class Examples:
    def __init__(self, shape: Shape) -> None:
        self.shape, self._count = shape, 0
        self.pools = {slot.pool: Pool() for slot in shape.slots if slot.pool}
        self._rows = np.zeros((0, len(shape.slots)), np.int32)
        self._dense = {slot.name: np.zeros((0, slot.size), np.float32) for slot in shape.slots if slot.size}

    def __len__(self) -> int:
        return self._count

    @property
    def rows(self) -> np.ndarray:
        """Each symbol's number in its pool. A dense slot holds the number of its row in `dense`."""
        return self._rows[: self._count]

    @property
    def dense(self) -> dict[str, np.ndarray]:
        return {name: vectors[: self._count] for name, vectors in self._dense.items()}

    def restore(self, rows: np.ndarray, dense: dict[str, np.ndarray], pools: dict[str, Pool]) -> None:
        self._rows, self._dense, self.pools, self._count = rows, dense, pools, len(rows)

    def columns(self, examples: Iterable[Example]) -> list[list[Any]]:
        """Checked, all of them, before any is kept."""
        slots, examples = self.shape.slots, list(examples)
        if any(isinstance(example, str) or len(example) != len(slots) for example in examples):
            raise MaxError(f"An example has {len(slots)} parts: {', '.join(slot.name for slot in slots)}. Give each.")
        return [[checked(slot, example[n]) for example in examples] for n, slot in enumerate(slots)]

    def numbered(self, columns: list[list[Any]]) -> np.ndarray:
        """New symbols join their pools."""
        numbers = [
            list(map(self.pools[slot.pool].admit, column)) if slot.pool else np.arange(len(column)) + self._count
            for slot, column in zip(self.shape.slots, columns, strict=True)
        ]
        return np.array(numbers, np.int32).T

    def keep(self, rows: np.ndarray, columns: list[list[Any]]) -> None:
        for slot, column in zip(self.shape.slots, columns, strict=True):
            if slot.size and column:
                self._dense[slot.name] = _extended(self._dense[slot.name], self._count, np.stack(column))
        self._rows = _extended(self._rows, self._count, rows)
        self._count += len(rows)

    def unheard(self, triples: np.ndarray) -> np.ndarray:
        """In their order, once each."""
        sizes = [max(1, len(self.pools[slot.table])) for slot in self.shape.slots]
        new, old = (np.ravel_multi_index(tuple(rows.T), sizes) for rows in (triples, self.rows))
        first = np.sort(np.unique(new, return_index=True)[1])
        return triples[first[~np.isin(new[first], old)]]

    def inputs(self, rows: np.ndarray) -> list[np.ndarray]:
        """What layer 1 takes for these rows, which may have any leading axes."""
        return [
            rows[..., n] if slot.pool else self._dense[slot.name][rows[..., n]]
            for n, slot in enumerate(self.shape.slots)
            if n != self.shape.at
        ]

    def named(self, row: np.ndarray) -> tuple[str, ...]:
        """A vector is named by its example's number."""
        parts = zip(self.shape.slots, row.tolist(), strict=True)
        return tuple(self.pools[slot.pool].names[number] if slot.pool else f"#{number}" for slot, number in parts)
