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
SHORTEST = RATE // 2  # samples of speech: less says nothing about whose it is


class Calibration(NamedTuple):
    """In cosines, which mean something else for each encoder. Less speech scores less, so limits go by its length."""

    seconds: tuple[float, ...]
    same: tuple[float, ...]  # from here up, it is the same voice
    other: tuple[float, ...]  # below this, it is another voice
    margin: float  # over the runner-up
    tails_s: tuple[float, ...]  # each is heard alone as well, in case somebody else finished

    def is_same(self, score: float, samples: int) -> bool:
        return bool(score >= np.interp(samples / RATE, self.seconds, self.same))

    def is_other(self, score: float, samples: int) -> bool:
        return bool(score < np.interp(samples / RATE, self.seconds, self.other))


class Encoder(Protocol):
    name: str
    calibration: Calibration

    def embed(self, speech: Samples) -> Embedding: ...


def unit(vector: npt.ArrayLike) -> Embedding:
    array = np.asarray(vector, np.float32)
    return array / max(float(np.linalg.norm(array)), 1e-9)


def centre(vectors: npt.ArrayLike) -> Embedding:
    return unit(np.asarray(vectors).mean(axis=0))


def likeness(heard: Embedding, prints: Sequence[Vector]) -> float:
    """To the nearest print, as each is of one microphone and room, or else to their centre."""
    if not (usable := [each for each in prints if len(each) == len(heard)]):  # models.ecapa may have changed
        return 0
    return float(max((np.array(usable) @ heard).max(), centre(usable) @ heard))


def speech_in(audio: Samples) -> Samples:
    """Without its silences, which sound the same whoever keeps them."""
    kept = np.zeros(len(audio), bool)
    for start, end in speech_spans(audio):
        kept[max(0, start - EDGE) : end + EDGE] = True
    return np.asarray(audio[kept])
