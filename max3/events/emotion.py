"""How people sound. No reading of a feeling is logged, only what was measured and what a person said of their own."""

from typing import Literal

from pydantic import Field

from max3.events.registry import Payload, Record, event

Tone = Literal["plain", "gentle", "calm", "glad"]  # a reply's register


class Prosody(Record):
    """How an utterance sounded. Neither number means much except beside the speaker's usual."""

    energy_db: float = Field(ge=-120, le=20)  # of its voiced parts, against full scale
    pitch_hz: float = Field(ge=20, le=2000)  # the median


@event("emotion.voice.measured", personal=True)
class VoiceMeasured(Payload):
    prosody: Prosody

    def story(self) -> str:
        return f"spoke at {self.prosody.energy_db:.0f} dB and {self.prosody.pitch_hz:.0f} Hz"


@event("emotion.reading.corrected", personal=True)
class FeelingCorrected(Payload):
    text: str
    feeling: str  # a shade

    def story(self) -> str:
        return f"meant {self.feeling} by: {self.text}"
