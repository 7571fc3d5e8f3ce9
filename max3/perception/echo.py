"""Take MAX's own voice out of what the microphone hears.

WebRTC's canceller leaves no echo, but while a loudspeaker is loud it also mutes whoever speaks over it. So a linear
filter goes first. It removes less and harms nothing, and what it leaves shows when someone else is speaking.
"""

from typing import NamedTuple

import numpy as np
from pywebrtc_audio import EchoCanceller

from max3.perception.audio import RATE, Samples
from max3.perception.vad import FRAME

TAPS = 16  # frames: half a second covers the devices' delay and a room's ring
UNSURE, MEMORY = 0.3, 0.9995  # the filter's first variance, and how slowly a room is taken to change
WEBRTC_FRAME = RATE // 100
OVER_LEAK = 8  # times the echo that usually gets through: more than that is someone else
FAINT = 0.03  # of the echo: any less is taken for its remains, which Silero hears as speech however soft
RING = 0.7  # of an echo's energy is still expected a frame later
WRONG_FOR = 6  # frames in which the filter adds to the sound, as after a gap in the stream, before it starts afresh
FLOOR = 1e-5  # of a frame's energy: far below any microphone's own noise


def _energy(sound: Samples) -> float:
    return float(sound @ sound)


class Cleaned(NamedTuple):
    whole: Samples  # the speaker's words are intact, and a faint echo may remain
    strict: Samples  # no echo remains, to tell whether anyone is speaking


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

    def echo_in(self, heard: Samples, played: Samples) -> Samples:
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0], self._last = np.fft.rfft(np.concatenate([self._last, played])), played
        if not self._played.any():
            return np.zeros_like(heard)
        echo: Samples = np.fft.irfft((self._played * self._weights).sum(axis=0))[FRAME:].astype(np.float32)
        error, power = np.fft.rfft(np.pad(heard - echo, (FRAME, 0))), np.abs(self._played) ** 2
        self._noise = (self._noise + np.abs(error) ** 2) / 2
        gain = self._variance / ((self._variance * power).sum(axis=0) / 2 + self._noise + 1e-6)
        step = np.fft.irfft(gain * self._played.conj() * error)
        step[:, FRAME:] = 0  # or the convolution would wrap around
        self._weights += np.fft.rfft(step)
        drift = (1 - MEMORY) * (np.abs(self._weights) ** 2 + 1e-4)
        self._variance = MEMORY * (1 - 0.4 * gain * power) * self._variance + drift
        return echo


class Echo:
    def __init__(self) -> None:
        self._path, self._webrtc = EchoPath(), EchoCanceller(RATE)
        self._waiting = np.zeros((2, 0), np.float32)  # WebRTC's frames are shorter than ours
        self._ready = np.zeros(WEBRTC_FRAME, np.float32)
        self._expected, self._leak, self._wrong_for = 0.0, 1.0, 0
        self._since_played = TAPS

    def cancel(self, heard: Samples, played: Samples) -> Cleaned:
        """A frame from the microphone, and the frame that went to the loudspeaker meanwhile."""
        echo = self._path.echo_in(heard, played)
        whole = heard - echo
        strict = self._suppressed(whole, played)
        self._since_played = 0 if played.any() else self._since_played + 1
        if self._is_someone_else(*map(_energy, (heard, whole, echo))) or self._since_played >= TAPS:
            return Cleaned(whole, whole)
        return Cleaned(whole, strict if _energy(strict) > FAINT * self._expected else np.zeros_like(strict))

    def _is_someone_else(self, heard: float, left: float, echo: float) -> bool:
        self._expected = max(echo, RING * self._expected)
        if self._expected < FLOOR:
            return False
        is_wrong = left > 1.3 * heard + FLOOR
        self._wrong_for = self._wrong_for + 1 if is_wrong else max(0, self._wrong_for - 1)
        if self._wrong_for >= WRONG_FOR:
            self._path.forget()
            self._leak, self._wrong_for = 1.0, 0
        share = left / self._expected
        is_other = share > max(OVER_LEAK * self._leak, FAINT) and not self._wrong_for
        if echo > RING * self._expected:  # it follows the peaks of what leaks, and rises slowly under another voice
            rate = 0.2 if self._leak < share <= OVER_LEAK * self._leak else 0.05
            self._leak += rate * (min(share, OVER_LEAK * self._leak, 1) - self._leak)
        return is_other

    def _suppressed(self, heard: Samples, played: Samples) -> Samples:
        both = np.hstack([self._waiting, [heard, played]])
        count = both.shape[1] // WEBRTC_FRAME * WEBRTC_FRAME
        done = np.concatenate([self._ready, self._webrtc.process(both[0, :count], both[1, :count])])
        self._waiting, self._ready = both[:, count:], done[FRAME:]
        return done[:FRAME]
