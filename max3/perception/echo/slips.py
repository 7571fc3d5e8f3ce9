"""Find the echo again after the microphone's and the loudspeaker's streams have slipped against each other.

They do when a busy machine leaves a gap in one, and every so often when two devices' clocks differ. The room is still
the same, so moving what is known of it takes a tenth of a second, where learning it afresh takes several seconds.
"""

import numpy as np
from scipy.signal import correlate, fftconvolve

from max3.perception.audio import AUDIBLE_ENERGY, RATE, Samples, energy
from max3.perception.echo.path import TAPS, Learned
from max3.perception.vad import FRAME

FURTHEST = RATE // 4  # samples, either way
RECENT = 3  # the frames that must show a slip
FITS = 0.1  # the right echo leaves no more than this share of their energy


class Slips:
    def __init__(self) -> None:
        self._played = np.zeros((TAPS + RECENT) * FRAME + FURTHEST, np.float32)
        self._heard = self._left = np.zeros(RECENT * FRAME, np.float32)

    def add(self, heard: Samples, played: Samples, left: Samples) -> None:
        """A frame of each. `left` is what the filter left of `heard`."""
        self._heard, self._played, self._left = map(
            _after, (self._heard, self._played, self._left), (heard, played, left)
        )

    def moved(self, learned: Learned) -> Learned | None:
        """With its echo earlier or later, if that explains the last frames and the filter does not."""
        heard, left = energy(self._heard), energy(self._left)
        if heard < AUDIBLE_ENERGY or left < FITS * heard or not self._played.any():
            return None
        delay, would_leave = self._best_delay(learned.response)
        if would_leave > FITS * min(heard, left):
            return None
        self._left = np.zeros_like(self._left)
        return learned._replace(response=_delayed(learned.response, delay))

    def _best_delay(self, response: Samples) -> tuple[float, float]:
        """In samples, and the energy that it leaves."""
        heard, end = self._heard.astype(float), len(self._played)
        echo = fftconvolve(self._played, response)[end - len(heard) - FURTHEST : end + FURTHEST].astype(float)
        sums = np.cumsum(np.pad(echo**2, (1, 0)))
        lefts = heard @ heard - 2 * correlate(echo, heard, "valid", "fft") + sums[len(heard) :] - sums[: -len(heard)]
        best = 1 + int(np.argmin(lefts[1:-1]))
        # A device's samples are shorter than ours, so the least lies between two: take that of a parabola.
        before, least, after = lefts[best - 1 : best + 2]
        part = np.clip((before - after) / (2 * max(before - 2 * least + after, 1e-12)), -0.5, 0.5)
        return float(FURTHEST - best - part), float(least - (before - after) * part / 4)


def _after(sound: Samples, frame: Samples) -> Samples:
    return np.concatenate([sound[FRAME:], frame])


def _delayed(response: Samples, samples: float) -> Samples:
    size = len(response) + FURTHEST  # so that what moves past either end is dropped
    turned = np.fft.rfft(response, size) * np.exp(-2j * np.pi * samples * np.fft.rfftfreq(size))
    return np.fft.irfft(turned, size)[: len(response)].astype(np.float32)
