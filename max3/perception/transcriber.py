"""Speech to text, with faster-whisper."""

import math
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.perception.audio import RATE, Samples, silence
from max3.perception.pieces import levelled, pieces
from max3.perception.readings import Reading, are_evident, likeliest, once
from max3.perception.usage import Usage
from max3.perception.whisper import PRECISIONS, device, whisper_folder

FULL_WINDOW_S = 30  # what Whisper was trained on
SHORTEST_WINDOW_S = 12  # the encoder's work goes by the window; in much less, Whisper repeats itself
TAIL_S = 3  # of silence in the window, which tells it that the speaker has finished
BEAM = 8  # usage can choose only among these, but twice as many take a tenth of a second more
LONG_S, LONG_BEAM = 6, 5  # a longer sentence has its own context, and a wide beam would be slow
TOKENS_PER_S, SPARE_TOKENS = 8, 8  # more than anyone says, so that a loop is cut short
THREADS = min(4, os.cpu_count() or 1)  # CTranslate2 would take four, however few cores there are
MOST_NAME_TOKENS = 80
NO_SPEECH = 0.45  # Whisper's chance of it: under 0.2 for Piper's speech, and over 0.6 for tones that pass the VAD


class Transcriber:
    """It keeps nothing from one call to the next, so any thread may call it."""

    def __init__(self, settings: Settings) -> None:
        self._usage = Usage.shipped()
        try:
            self._load(settings)
        except MaxError as error:
            if settings.voice.device != "auto" or device(settings) == "cpu":
                raise
            print(f"{error} Using the CPU for now.", file=sys.stderr)
            self._load(settings.model_copy(update={"voice": settings.voice.model_copy(update={"device": "cpu"})}))

    def _load(self, settings: Settings) -> None:
        where, folder = device(settings), whisper_folder(settings)
        if not (folder / "tokenizer.json").is_file():  # or faster-whisper would go to the hub for one
            raise _unusable(folder, "it has no tokenizer.json")
        try:
            self.model = WhisperModel(str(folder), where, compute_type=PRECISIONS[where], cpu_threads=THREADS)
            self._tokenizer = Tokenizer(self.model.hf_tokenizer, self.model.model.is_multilingual, "transcribe", "en")
            self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])
            self.model.encode(self.model.feature_extractor(silence(1)))  # CUDA's libraries load at their first use
        except Exception as error:  # the tokenizer's errors have no class of their own
            raise _unusable(folder, " ".join(str(error).split())[:120]) from None

    def transcribe(self, audio: Samples, names: Sequence[str] = ()) -> str:
        """Empty if nothing was said. `names` are more likely to be spelt right; the likeliest should come first."""
        texts = (likeliest(self.readings(piece, names), self._usage, names) for piece in pieces(levelled(audio)))
        return " ".join(filter(None, texts))

    def readings(self, speech: Samples, names: Sequence[str] = ()) -> list[Reading]:
        """What one piece may say."""
        seconds, prompt = len(speech) / RATE, self._prompt(names)
        window = min(max(SHORTEST_WINDOW_S, math.ceil(seconds + TAIL_S)), FULL_WINDOW_S) * RATE
        features = self.model.feature_extractor(np.pad(speech, (0, window - len(speech))), padding=0)
        most, beam = SPARE_TOKENS + round(seconds * TOKENS_PER_S), LONG_BEAM if seconds > LONG_S else BEAM
        (result,) = self.model.model.generate(
            self.model.encode(features),
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=0,  # by the average, saying it all twice would win
            # CTranslate2 writes at most half of it.
            max_length=min(max(2 * most, len(prompt) + most), self.model.max_length),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        found = [
            Reading(once(self._tokenizer.decode(tokens).strip(), is_cut=len(tokens) >= most - 1), score, len(tokens))
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
        ]
        return [] if result.no_speech_prob > NO_SPEECH and not are_evident(found, names) else found

    def _prompt(self, names: Sequence[str]) -> list[int]:
        listed = self._tokenizer.encode(f" {', '.join(names)}.")[:MOST_NAME_TOKENS] if names else []
        return list(self.model.get_prompt(self._tokenizer, listed, True))


def _unusable(folder: Path, why: str) -> MaxError:
    if re.search(r"cuda|cublas|cudnn|float16", why.replace(str(folder), ""), re.IGNORECASE):
        remedy = "Install CUDA 12's cuBLAS and cuDNN 9, or set voice.device to cpu"
        return MaxError(f"Whisper can't use the GPU ({why}). {remedy}.")
    return MaxError(f"The Whisper in {folder} doesn't load ({why}). Delete it, and run `max3 models fetch --voice`.")
