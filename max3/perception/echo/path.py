"""The way from the loudspeaker to the microphone, learned as MAX speaks."""

from typing import NamedTuple

import numpy as np

from max3.perception.audio import Samples
from max3.perception.vad import FRAME

TAPS = 16  # frames: half a second covers the devices' delay and a room's ring
UNSURE, MEMORY = 0.3, 0.9995  # the filter's first variance, and how slowly a room is taken to change


class Learned(NamedTuple):
    response: Samples  # the echo of a click
    variance: Samples


class EchoPath:
    """A partitioned frequency-domain Kalman filter, which slows its own learning while someone else speaks."""

    def __init__(self) -> None:
        self._played = np.zeros((TAPS, FRAME + 1), np.complex64)
        self._last = np.zeros(FRAME, np.float32)
        self.forget()

    def forget(self) -> None:
        self._weights = np.zeros_like(self._played)
        self._variance = np.full(self._played.shape, UNSURE, np.float32)
        self._noise = np.zeros(FRAME + 1, np.float32)

    def learned(self) -> Learned:
        return Learned(np.fft.irfft(self._weights)[:, :FRAME].astype(np.float32).ravel(), self._variance)

    def restore(self, learned: Learned) -> None:
        self._weights = np.fft.rfft(learned.response.reshape(TAPS, FRAME), 2 * FRAME).astype(np.complex64)
        self._variance = learned.variance

    def play(self, frame: Samples) -> None:
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0], self._last = np.fft.rfft(np.concatenate([self._last, frame])), frame

    def echo(self) -> Samples:
        """In the frame that is heard as the last one is played."""
        return np.fft.irfft((self._played * self._weights).sum(axis=0))[FRAME:].astype(np.float32)

    def learn(self, left: Samples) -> None:
        """From what that echo left of the frame."""
        if not self._played.any():
            return
        error, power = np.fft.rfft(np.pad(left, (FRAME, 0))), np.abs(self._played) ** 2
        self._noise = (self._noise + np.abs(error) ** 2) / 2
        gain = self._variance / ((self._variance * power).sum(axis=0) / 2 + self._noise + 1e-6)
        step = np.fft.irfft(gain * self._played.conj() * error)
        step[:, FRAME:] = 0  # or the convolution would wrap around
        self._weights += np.fft.rfft(step)
        drift = (1 - MEMORY) * (np.abs(self._weights) ** 2 + 1e-4)
        self._variance = MEMORY * (1 - 0.4 * gain * power) * self._variance + drift
