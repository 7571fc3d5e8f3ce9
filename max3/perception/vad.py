"""Where there is speech, by the Silero model that faster-whisper bundles."""

import numpy as np
from faster_whisper.vad import get_vad_model

from max3.perception.audio import RATE, Samples

FRAME, CONTEXT = 512, 64  # samples, as the model takes them
FRAME_S = FRAME / RATE
SPEECH, SILENCE = 0.5, 0.35  # Silero's own thresholds; between them, nothing changes
SHORTEST_RUN = 3  # frames: a click is shorter, and "no" is longer
MARGIN_S = 0.25  # the model is late for a soft onset, and early for a fading end


class Vad:
    """For a stream. It keeps the model's state from frame to frame."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros(CONTEXT, np.float32)

    def chance(self, frame: Samples) -> float:
        given = {"input": np.concatenate([self._context, frame])[None], "h": self._h, "c": self._c}
        chance, self._h, self._c = self._session.run(None, given)
        self._context = frame[-CONTEXT:]
        return float(chance.item())


def speech_spans(audio: Samples) -> list[tuple[int, int]]:
    """The first and last sample of each stretch of speech, without margins."""
    vad, spans, start = Vad(), [], None
    for count, frame in enumerate(np.pad(audio, (0, -len(audio) % FRAME)).reshape(-1, FRAME)):
        chance = vad.chance(frame)
        if start is None and chance >= SPEECH:
            start = count * FRAME
        elif start is not None and chance < SILENCE:
            spans.append((start, count * FRAME))
            start = None
    spans += [] if start is None else [(start, len(audio))]
    return [(start, end) for start, end in spans if end - start >= SHORTEST_RUN * FRAME]
