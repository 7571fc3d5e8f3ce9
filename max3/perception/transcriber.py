"""Speech to text, with faster-whisper."""

import math
from collections.abc import Sequence

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from max3.config.settings import Settings
from max3.perception.audio import RATE, Samples
from max3.perception.vad import trimmed
from max3.perception.whisper import PRECISIONS, device, whisper_folder

FULL_WINDOW_S = 30  # what Whisper was trained on
SHORTEST_WINDOW_S = 10  # a third of the work; in less, it repeats itself
TAIL_S = 2  # of silence in the window, which tells it that the speaker has finished
TOKENS_PER_S, SPARE_TOKENS = 8, 8  # more than anyone says


class Transcriber:
    def __init__(self, settings: Settings) -> None:
        where = device(settings)
        self.model = WhisperModel(str(whisper_folder(settings)), where, compute_type=PRECISIONS[where])
        self._tokenizer = Tokenizer(self.model.hf_tokenizer, self.model.model.is_multilingual, "transcribe", "en")
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])

    def transcribe(self, audio: Samples, names: Sequence[str] = ()) -> str:
        """Empty if nothing was said. `names` are more likely to be spelt right."""
        if not len(speech := trimmed(audio)):
            return ""
        seconds = len(speech) / RATE
        if seconds > FULL_WINDOW_S - TAIL_S:
            segments, _ = self.model.transcribe(speech, language="en", beam_size=1, hotwords=", ".join(names))
            return " ".join(segment.text.strip() for segment in segments)
        window = max(SHORTEST_WINDOW_S, math.ceil(seconds + TAIL_S)) * RATE
        features = self.model.feature_extractor(np.pad(speech, (0, window - len(speech))), padding=0)
        prompt = self.model.get_prompt(self._tokenizer, [], without_timestamps=True, hotwords=", ".join(names))
        most = 2 * (len(prompt) + SPARE_TOKENS + round(seconds * TOKENS_PER_S))
        (result,) = self.model.model.generate(
            self.model.encode(features), [prompt], beam_size=1, max_length=most, suppress_tokens=self._suppressed
        )
        return str(self._tokenizer.decode(result.sequences_ids[0]).strip())
