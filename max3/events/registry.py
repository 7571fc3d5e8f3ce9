"""The one registry of payload types, and their upgrades."""

import json
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict

from max3.config.errors import NewerLogError

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,  # the command line starts sooner
        ser_json_inf_nan="strings",  # the default is null, which would not read back
    )


class Payload(Record):
    """What happened. `@event` gives a subclass its place in the log."""

    type: ClassVar[str]
    personal: ClassVar[bool]  # it has an owner, who alone may see it
    clear: ClassVar[bool]  # it is not encrypted, and so can never be erased
    upgrades: ClassVar[tuple[Upgrade, ...]]
    version: ClassVar[int]

    def story(self) -> str:
        """One line for a person reading the log."""
        return self.model_dump_json()


P = TypeVar("P", bound=Payload)
REGISTRY: dict[str, type[Payload]] = {}


def event(
    name: str, *, personal: bool = False, clear: bool = False, upgrades: tuple[Upgrade, ...] = ()
) -> Callable[[type[P]], type[P]]:
    """Register a payload. `upgrades[n]` turns the fields of version n + 1 into those of version n + 2."""

    def register(cls: type[P]) -> type[P]:
        if name in REGISTRY or name.count(".") != 2:
            raise TypeError(f"{name!r} must be a new name of the form domain.action.outcome")
        cls.type, cls.personal, cls.upgrades, cls.version = name, personal, upgrades, len(upgrades) + 1
        cls.clear = clear or not personal
        REGISTRY[name] = cls
        return cls

    return register


def payload_class(name: str, version: int) -> type[Payload]:
    cls = REGISTRY.get(name)
    if cls is None or version > cls.version:
        raise NewerLogError(f"it holds {name}, version {version}")
    return cls


def encode(payload: Payload) -> bytes:
    """Refuses a field of the wrong type, which `model_copy` lets through and no reader could decode."""
    return payload.__pydantic_serializer__.to_json(payload, warnings="error")


def decoder(name: str, version: int) -> Callable[[bytes], Payload]:
    """What turns the stored JSON of this type and version into a payload of the current version."""
    cls = payload_class(name, version)
    if version == cls.version:
        cls.model_rebuild()  # it was deferred
        return cls.__pydantic_validator__.validate_json

    def upgraded(data: bytes) -> Payload:
        fields = json.loads(data)
        for upgrade in cls.upgrades[version - 1 :]:
            fields = upgrade(fields)
        return cls.model_validate(fields)

    return upgraded
