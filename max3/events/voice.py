"""Speaking with MAX. These hold numbers alone: no sound is ever logged."""

from typing import Literal

from pydantic import Field

from max3.events.registry import Payload, Record, event

Vector = tuple[float, ...]


class Tuning(Record):
    """How MAX sounds to one person."""

    speed: float = Field(default=1, ge=0.5, le=2, description="How fast: 2 is twice as fast")
    pitch: float = Field(default=0, ge=-6, le=6, description="Semitones up or down")
    softness: float = Field(default=0, ge=0, le=1, description="Quieter and less bright")
    pause: float = Field(default=0.25, ge=0, le=2, description="Seconds between sentences")
    ease: float = Field(default=0.5, ge=0, le=1, description="How relaxed the rhythm is")
    reverb: float = Field(default=0, ge=0, le=1, description="How much of a room there is")
    effect: Literal["none", "chorus", "vocoder"] = Field(default="none", description="none, chorus or vocoder")


@event("voice.print.enrolled", personal=True)
class VoiceEnrolled(Payload):
    encoder: str
    vectors: tuple[Vector, ...]

    def story(self) -> str:
        return f"enrolled a voice for {self.encoder}, as {len(self.vectors)} vectors"


@event("voice.tuning.set", personal=True)
class VoiceTuned(Payload):
    """The latest one counts."""

    tuning: Tuning
    wake_threshold: float | None = None


@event("voice.turn.timed", personal=True)
class TurnTimed(Payload):
    """It has the turn's correlation ID."""

    stages_ms: dict[str, int]

    def story(self) -> str:
        return "spoken: " + ", ".join(f"{stage} {ms} ms" for stage, ms in self.stages_ms.items())
