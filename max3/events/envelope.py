"""An event before, at and after its append."""

import os
import time
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from max3.events.registry import Payload

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
PAIRS = [high + low for high in DIGITS for low in DIGITS]


def new_ids(count: int) -> list[str]:
    """ULIDs. Runs of 1,024 share their random part and count up, which makes a large batch cheap."""
    ids: list[str] = []
    while len(ids) < count:
        number = time.time_ns() // 1_000_000 << 80 | int.from_bytes(os.urandom(10))
        stem = "".join([PAIRS[number >> shift & 1023] for shift in range(120, 0, -10)])
        ids += [stem + pair for pair in PAIRS[: count - len(ids)]]
    return ids


def new_id() -> str:
    return new_ids(1)[0]


def id_number(ulid: str) -> int:
    return sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(ulid)))


class Draft(NamedTuple):
    """What a producer hands to the writer."""

    payload: Payload
    correlation_id: str
    causation_id: str | None = None
    owner: str | None = None  # a member's ID; required of personal payloads, which it encrypts
    derived_from: tuple[str, ...] = ()
    once: str | None = None  # a second draft with the same key is dropped, so retries are safe
    table: bytes | None = None  # bulk rows, as an Arrow IPC stream


class Receipt(NamedTuple):
    seq: int
    id: str
    duplicate: bool = False


class Event(NamedTuple):
    seq: int
    id: str
    correlation_id: str
    causation_id: str | None
    boot_id: str
    micros: int
    owner: str | None
    derived_from: list[str] | None
    table: bytes | None
    payload: Payload

    @property
    def time(self) -> datetime:
        return EPOCH + timedelta(microseconds=self.micros)
