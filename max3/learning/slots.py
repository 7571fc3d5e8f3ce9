"""The shape of a net: its slots, and the pools of symbols that fill them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from pydantic import model_validator

from max3.config.errors import MaxError
from max3.events.registry import Record


@dataclass(frozen=True)
class Slot:
    """One part of an example: a symbol from a pool, or a dense vector of some size."""

    name: str
    pool: str | None = None
    size: int | None = None

    def __post_init__(self) -> None:
        if bool(self.pool) == (self.size is not None) or (self.size is not None and self.size < 1):
            raise MaxError(f"The slot {self.name} needs either a pool or a size above zero. Give it one of them.")

    @property
    def table(self) -> str:
        """Where its weights are: a pool's vectors, or the matrix that projects a dense vector."""
        return self.pool or f"{self.name}.projection"


class Shape(Record):
    slots: tuple[Slot, ...]  # in the order of an example's parts
    target: str

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = [slot.name for slot in self.slots]
        if len(names) < 2 or len(set(names)) < len(names) or {"k", "known"} & set(names):
            raise MaxError("A net needs two or more slots with different names, none of them `k` or `known`.")
        if self.target not in names or not self.slots[self.at].pool:
            raise MaxError(f"The target {self.target} must be a slot with a pool. The slots are {', '.join(names)}.")
        return self

    @property
    def at(self) -> int:
        """The target's place in an example."""
        return [slot.name for slot in self.slots].index(self.target)

    @property
    def inputs(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.slots if slot.name != self.target)

    @property
    def answers(self) -> str:
        """The target's pool."""
        return self.slots[self.at].table

    @property
    def is_graph(self) -> bool:
        """Whether examples are edges: subject, relation and a target from the subject's pool."""
        pools = [slot.pool for slot in self.slots]
        return len(pools) == 3 and self.at == 2 and None not in pools and pools[0] == pools[2] != pools[1]

    def rows_per_symbol(self, pool: str) -> int:
        """A relation has a vector for each direction: rows 2n and 2n + 1."""
        return 2 if self.is_graph and pool != self.answers else 1


TRIPLES = Shape(
    slots=(Slot("subject", "entity"), Slot("relation", "relation"), Slot("object", "entity")), target="object"
)


class Pool:
    """A vocabulary. A symbol keeps its number for good."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = list(names)
        self._numbers = {name: number for number, name in enumerate(self._names)}

    def __len__(self) -> int:
        return len(self._names)

    @property
    def names(self) -> Sequence[str]:
        return self._names

    def find(self, name: str) -> int | None:
        return self._numbers.get(name)

    def admit(self, name: str) -> int:
        number = self._numbers.setdefault(name, len(self._names))
        if number == len(self._names):
            self._names.append(name)
        return number
