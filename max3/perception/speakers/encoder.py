"""What every speaker encoder is given, and what it gives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import numpy.typing as npt

from max3.events.voice import Vector
from max3.perception.audio import RATE, Samples
from max3.perception.vad import speech_spans

Prints = Mapping[str, Sequence[Vector]]  # by member
Embedding = npt.NDArray[np.float32]  # of unit length
EDGE = round(0.06 * RATE)  # samples kept either side of speech


class Calibration(NamedTuple):
    """In cosines, which mean something else for each encoder."""

    thresholds: Mapping[float, float]  # by seconds of speech, and interpolated: less speech scores less
    margin: float  # over the runner-up
    slack: float  # how far a part of an utterance may fall below its threshold before it is another voice

    def threshold(self, speech: Samples) -> float:
        return float(np.interp(len(speech) / RATE, list(self.thresholds), list(self.thresholds.values())))


class Encoder(Protocol):
    name: str
    calibration: Calibration

    def embed(self, speech: Samples) -> Embedding: ...


def unit(vector: npt.ArrayLike) -> Embedding:
    array = np.asarray(vector, np.float32)
    return array / max(float(np.linalg.norm(array)), 1e-9)


def centre(vectors: Sequence[Vector] | Sequence[Embedding]) -> Embedding:
    return unit(np.mean(vectors, axis=0))


def speech_in(audio: Samples) -> Samples:
    """Without its silences, which sound the same whoever keeps them."""
    kept = np.zeros(len(audio), bool)
    for start, end in speech_spans(audio):
        kept[max(0, start - EDGE) : end + EDGE] = True
    return audio[kept]
