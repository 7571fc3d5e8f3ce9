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
OVER_LEAK = 10  # times the echo that usually gets through: more than that is someone else
FAINT = 0.03  # of the echo: any less is taken for its remains, which Silero hears as speech however soft
RING = 0.7  # of an echo's energy is still expected a frame later
LATELY, WRONG = 0.05, 1.2  # the weight of each frame in an average, and the share left that shows a wrong filter
AUDIBLE = 0.02  # a frame's energy: 44 dB below full scale
FLOOR = 1e-5  # of a frame's energy: far below any microphone's own noise


def _energy(sound: Samples) -> float:
    return float(sound @ sound)


class Cleaned(NamedTuple):
    whole: Samples  # the speaker's words are intact, and a faint echo may remain
    strict: Samples  # no echo remains, to tell whether anyone is speaking
    is_overlaid: bool = False  # some other sound stands out over MAX's, which shows sooner than that it is speech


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
        self._expected = 0.0  # the echo's energy
        self._lately = np.ones(2)  # the energy that was heard, and that the filter left
        self._since_played = TAPS

    def cancel(self, heard: Samples, played: Samples) -> Cleaned:
        """A frame from the microphone, and the frame that went to the loudspeaker meanwhile."""
        echo = self._path.echo_in(heard, played)
        whole = min(heard - echo, heard, key=_energy)  # in a silence, the filter's error is all that there is
        strict = self._suppressed(whole, played)
        self._since_played = 0 if played.any() else self._since_played + 1
        self._expected = max(_energy(echo), RING * self._expected)
        is_other = self._since_played >= TAPS or self._is_someone_else(_energy(whole))
        # Another voice must not count against the filter, unless the filter is adding to the sound.
        if self._since_played < TAPS // 2 and (not is_other or _energy(heard - echo) > WRONG * _energy(heard)):
            self._judge(_energy(heard), _energy(heard - echo))
        if is_other:
            return Cleaned(whole, whole, self._since_played < TAPS and _energy(whole) > AUDIBLE)
        return Cleaned(whole, strict if _energy(strict) > FAINT * self._expected else np.zeros_like(strict))

    def _is_someone_else(self, left: float) -> bool:
        heard_lately, left_lately = self._lately
        leak = left_lately * max(1, self._expected / heard_lately)
        return bool(left > max(FAINT * self._expected, OVER_LEAK * leak))

    def _judge(self, heard: float, left: float) -> None:
        """A filter that adds to the sound has lost the room, as after a gap in the stream, and starts afresh."""
        self._lately += LATELY * (np.array([heard, left]) + FLOOR - self._lately)
        if self._lately[1] > WRONG * self._lately[0]:
            self._path.forget()
            self._lately[1] = self._lately[0]

    def _suppressed(self, heard: Samples, played: Samples) -> Samples:
        both = np.hstack([self._waiting, [heard, played]])
        count = both.shape[1] // WEBRTC_FRAME * WEBRTC_FRAME
        done = np.concatenate([self._ready, self._webrtc.process(both[0, :count], both[1, :count])])
        self._waiting, self._ready = both[:, count:], done[FRAME:]
        return np.asarray(done[:FRAME])
