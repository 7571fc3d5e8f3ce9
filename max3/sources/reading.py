"""What a reader returns, and how it builds that."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from max3.events.rows import ENTITIES, FACTS, NAMES, Rows, table_of
from max3.events.vocabulary import Role, name_key


class Reading(NamedTuple):
    """Entities go by the source's own refs until they are linked."""

    rows: Rows
    curated: bool
    rejected: list[str]  # one line for each row that could not be read
    skipped: Mapping[str, int] = {}  # how many sound rows were left out, by the reason


class Builder:
    def __init__(self, confidence: float) -> None:
        self.confidence = confidence
        self.entities: dict[str, tuple[Any, ...]] = {}
        self._names: dict[tuple[str, str], tuple[Any, ...]] = {}
        self._facts: list[tuple[Any, ...]] = []

    def entity(
        self,
        ref: str,
        name: str,
        category: str,
        prominence: float = 0.0,
        description: str | None = None,
        number: float | None = None,
        same_as: str | None = None,
    ) -> str:
        """`same_as` is another source's ref for it, where a standard code says so."""
        self.entities.setdefault(ref, (ref, same_as or ref, name, category, prominence, description, number))
        return ref

    def quantity(self, number: int) -> str:
        return self.entity(f"number:{number}", f"{number:,}", "quantity", number=number)

    def name(self, ref: str, form: str, role: Role = Role.NAME, rank: int = 0) -> None:
        if key := name_key(form):
            self._names.setdefault((ref, key), (ref, key, form, role.value, rank))

    def fact(
        self,
        subject: str,
        relation: str,
        target: str,
        *,
        confidence: float | None = None,
        rank: int = 0,
        note: str | None = None,
    ) -> None:
        self._facts.append(
            (subject, relation, target, self.confidence if confidence is None else confidence, rank, note)
        )

    def __len__(self) -> int:
        return len(self.entities) + len(self._names) + len(self._facts)

    def rows(self) -> Rows:
        entities, names = list(self.entities.values()), list(self._names.values())
        return Rows(table_of(entities, ENTITIES), table_of(names, NAMES), table_of(self._facts, FACTS))
