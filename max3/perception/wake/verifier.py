"""Ask Whisper whether the phrase was said."""

from max3.perception.audio import Samples
from max3.perception.transcriber import Transcriber
from max3.perception.wake.phrase import places


class Verifier:
    def __init__(self, phrase: str, transcriber: Transcriber) -> None:
        self._phrase, self._transcriber = phrase, transcriber

    def score(self, audio: Samples) -> float:
        found = places(self._transcriber.transcribe(audio), self._phrase, 8)
        return max(0.01, 0.99 - 2 * min(found).distance) if found else 0.01
