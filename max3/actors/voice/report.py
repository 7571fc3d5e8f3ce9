"""What the voice manager tells its callers, and what they may ask of it."""

from typing import Annotated

from pydantic import Field, FiniteFloat

from max3.actors.requests import Personal, RequestId
from max3.events.registry import Record
from max3.events.voice import Tuning, Vector

WakeThreshold = Annotated[float, Field(gt=0, lt=1)]


class Profile(Record):
    tuning: Tuning = Tuning()
    wake_threshold: float | None = None  # None for the wake word's own
    prints: tuple[Vector, ...] = ()  # of the encoder that was asked about


class Change(Personal):
    correlation_id: RequestId


class Enroll(Change):
    encoder: str
    vectors: tuple[tuple[FiniteFloat, ...], ...] = Field(min_length=1)


class Tune(Change):
    tuning: Tuning
    wake_threshold: WakeThreshold | None = None


class Timed(Change):
    stages_ms: dict[str, int]
