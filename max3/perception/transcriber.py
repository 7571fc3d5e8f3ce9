"""Speech to text, with faster-whisper."""

from collections.abc import Sequence

from faster_whisper import WhisperModel

from max3.config.settings import Settings
from max3.perception.audio import Samples
from max3.perception.vad import trimmed
from max3.perception.whisper import PRECISIONS, device, whisper_folder


class Transcriber:
    def __init__(self, settings: Settings) -> None:
        where = device(settings)
        self.model = WhisperModel(str(whisper_folder(settings)), where, compute_type=PRECISIONS[where])

    def transcribe(self, audio: Samples, names: Sequence[str] = ()) -> str:
        """Empty if nothing was said. `names` are more likely to be spelt right."""
        if not len(speech := trimmed(audio)):
            return ""
        segments, _ = self.model.transcribe(speech, language="en", beam_size=1, hotwords=", ".join(names))
        return " ".join(segment.text.strip() for segment in segments)
