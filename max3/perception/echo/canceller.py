"""Two cancellers in a row, and whether what they leave is someone else.

WebRTC's canceller leaves no echo, but while a loudspeaker is loud it also mutes whoever speaks over it. So a linear
filter goes first. It removes less and harms nothing, and what it leaves shows when someone else is speaking.
"""

from typing import NamedTuple

import numpy as np
from pywebrtc_audio import EchoCanceller

from max3.perception.audio import AUDIBLE_ENERGY, RATE, Samples, energy
from max3.perception.echo.path import TAPS, EchoPath, Learned
from max3.perception.echo.slips import FITS, Slips
from max3.perception.vad import FRAME

WEBRTC_FRAME = RATE // 100
OVER_LEAK = 10  # times the echo that usually gets through: more than that is someone else
FAINT = 0.03  # of the echo: any less is taken for its remains, which Silero hears as speech however soft
RING = 0.7  # of an echo's energy is still expected a frame later
LATELY, WRONG = 0.05, 1.2  # the weight of each frame in an average, and the share left that shows a wrong filter
FLOOR = 1e-5  # of a frame's energy: far below any microphone's own noise


class Cleaned(NamedTuple):
    whole: Samples  # the speaker's words are intact, and a faint echo may remain
    strict: Samples  # no echo remains, to tell whether anyone is speaking
    is_overlaid: bool = False  # some other sound stands out over MAX's, which shows sooner than that it is speech
    has_slipped: bool = False  # so what stood out in the last few frames was MAX's own voice after all


class Echo:
    def __init__(self) -> None:
        self._path, self._slips, self._webrtc = EchoPath(), Slips(), EchoCanceller(RATE)
        self._trusted: tuple[Learned, float] | None = None  # the filter when it last did well, and the share it left
        self._waiting = np.zeros((2, 0), np.float32)  # WebRTC's frames are shorter than ours
        self._ready = np.zeros(WEBRTC_FRAME, np.float32)
        self._expected = 0.0  # the echo's energy
        self._lately = np.ones(2)  # the energy that was heard, and that the filter left
        self._since_played = TAPS

    def cancel(self, heard: Samples, played: Samples) -> Cleaned:
        """A frame from the microphone, and the frame that went to the loudspeaker meanwhile."""
        echo, has_slipped = self._echo_in(heard, played)
        whole = min(heard - echo, heard, key=energy)  # in a silence, the filter's error is all that there is
        strict = self._suppressed(whole, played)
        self._since_played = 0 if played.any() else self._since_played + 1
        self._expected = max(energy(echo), RING * self._expected)
        is_other = self._since_played >= TAPS or self._is_someone_else(energy(whole))
        # Another voice must not count against the filter, unless the filter is adding to the sound.
        if self._since_played < TAPS // 2 and (not is_other or energy(heard - echo) > WRONG * energy(heard)):
            self._judge(energy(heard), energy(heard - echo))
        if is_other:
            return Cleaned(whole, whole, self._since_played < TAPS and energy(whole) > AUDIBLE_ENERGY, has_slipped)
        is_faint = energy(strict) <= FAINT * self._expected
        return Cleaned(whole, np.zeros_like(strict) if is_faint else strict, has_slipped=has_slipped)

    def _echo_in(self, heard: Samples, played: Samples) -> tuple[Samples, bool]:
        """And whether the filter had to be moved to find it."""
        self._path.play(played)
        echo, has_slipped = self._path.echo(), False
        self._slips.add(heard, played, heard - echo)
        if self._trusted and (moved := self._slips.moved(self._trusted[0])):
            self._path.restore(moved)
            echo, self._lately[1], has_slipped = self._path.echo(), self._trusted[1] * self._lately[0], True
        self._path.learn(heard - echo)
        return echo, has_slipped

    def _is_someone_else(self, left: float) -> bool:
        heard_lately, left_lately = self._lately
        leak = left_lately * max(1, self._expected / heard_lately)
        return bool(left > max(FAINT * self._expected, OVER_LEAK * leak))

    def _judge(self, heard: float, left: float) -> None:
        """A filter that adds to the sound has lost the room, as when a device is moved, and starts afresh."""
        self._lately += LATELY * (np.array([heard, left]) + FLOOR - self._lately)
        if self._lately[1] > WRONG * self._lately[0]:
            self._path.forget()
            self._lately[1] = self._lately[0]
        elif (share := self._lately[1] / self._lately[0]) < FITS and left < FITS * heard:
            self._trusted = self._path.learned(), share

    def _suppressed(self, heard: Samples, played: Samples) -> Samples:
        both = np.hstack([self._waiting, [heard, played]])
        count = both.shape[1] // WEBRTC_FRAME * WEBRTC_FRAME
        done = np.concatenate([self._ready, self._webrtc.process(both[0, :count], both[1, :count])])
        self._waiting, self._ready = both[:, count:], done[FRAME:]
        return np.asarray(done[:FRAME])
