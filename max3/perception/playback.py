"""Sound on its way to the loudspeaker. One thread adds to it, one holds or drops it, and the device drains it."""

import threading

import numpy as np

from max3.perception.audio import Samples, Sound

AHEAD_S = 4  # enough to make the next sentence in; making more would only be wasted if MAX is interrupted


class Playback:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.round = 0  # each `clear` ends one
        self._waiting, self._is_held = np.zeros(0, np.float32), False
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
            if len(self._waiting) and not self._is_held:
                head, self._waiting = self._waiting[:count], self._waiting[count:]
                taken[: len(head)] = head
                self._changed.notify_all()
        return taken
