"""The one registry of payload types, and their upgrades."""

import json
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict

from max3.config.errors import NewerLogError

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)  # the command line starts sooner


class Payload(Record):
    """What happened. `@event` gives a subclass its place in the log."""

    type: ClassVar[str]
    personal: ClassVar[bool]
    upgrades: ClassVar[tuple[Upgrade, ...]]
    version: ClassVar[int]

    def story(self) -> str:
        """One line for a person reading the log."""
        return self.model_dump_json()


P = TypeVar("P", bound=Payload)
REGISTRY: dict[str, type[Payload]] = {}


def event(name: str, *, personal: bool = False, upgrades: tuple[Upgrade, ...] = ()) -> Callable[[type[P]], type[P]]:
    """Register a payload. `upgrades[n]` turns the fields of version n + 1 into those of version n + 2."""

    def register(cls: type[P]) -> type[P]:
        if name in REGISTRY or name.count(".") != 2:
            raise TypeError(f"{name!r} must be a new name of the form domain.action.outcome")
        cls.type, cls.personal, cls.upgrades, cls.version = name, personal, upgrades, len(upgrades) + 1
        REGISTRY[name] = cls
        return cls

    return register


def payload_class(name: str, version: int) -> type[Payload]:
    cls = REGISTRY.get(name)
    if cls is None or version > cls.version:
        raise NewerLogError(f"it holds {name}, version {version}")
    return cls


def decode(name: str, version: int, data: bytes) -> Payload:
    cls = payload_class(name, version)
    if version == cls.version:
        return cls.model_validate_json(data)
    fields = json.loads(data)
    for upgrade in cls.upgrades[version - 1 :]:
        fields = upgrade(fields)
    return cls.model_validate(fields)
