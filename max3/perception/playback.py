"""Sound on its way to the loudspeaker. One thread adds to it, one holds or drops it, and the device drains it."""

import threading

import numpy as np

from max3.perception.audio import Samples, Sound

AHEAD_S = 4  # enough to make the next sentence in; making more would only be wasted if MAX is interrupted
FADE_S = 0.005  # or stopping would click


class Playback:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.round = 0  # each `clear` ends one
        self._waiting, self._is_held, self._was_held = np.zeros(0, np.float32), False, False
        self._changed = threading.Condition()

    @property
    def is_empty(self) -> bool:
        return not len(self._waiting)

    def add(self, sound: Sound, round_: int | None = None) -> bool:
        """False if that round is over, and the sound is not wanted."""
        samples = sound.at(self.rate)
        with self._changed:
            if round_ not in (None, self.round):
                return False
            self._waiting = np.concatenate([self._waiting, samples])
            return True

    def await_room(self, round_: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: round_ != self.round or len(self._waiting) <= AHEAD_S * self.rate)

    def hold(self) -> None:
        self._is_held = True

    def release(self) -> None:
        self._is_held = False

    def clear(self) -> None:
        with self._changed:
            self._waiting, self._is_held, self.round = self._waiting[:0], False, self.round + 1
            self._changed.notify_all()

    def take(self, count: int) -> Samples:
        """Always `count` samples: silence makes up the rest."""
        taken = np.zeros(count, np.float32)
        with self._changed:
            is_held, was_held = self._is_held, self._was_held
            fade = np.linspace(0, 1, min(count, round(FADE_S * self.rate)))
            size = count if not is_held else 0 if was_held else len(fade)
            head, self._waiting, self._was_held = self._waiting[:size], self._waiting[size:], is_held
            taken[: len(head)] = head
            if is_held != was_held:
                taken[: len(fade)] *= fade[::-1] if is_held else fade
            self._changed.notify_all()
        return taken
