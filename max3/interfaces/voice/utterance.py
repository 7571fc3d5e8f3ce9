"""One utterance as it is being said. It is recognised at each pause, so that the wait for its end is not wasted."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Literal

import numpy as np

from max3.interfaces.voice.addressing import trails_off
from max3.interfaces.voice.ear import Recognised
from max3.perception.audio import Samples
from max3.perception.vad import FRAME_S, SILENCE, SPEECH

PAUSE_S = 0.15  # longer than most gaps between words
THINKING_S = 1.2  # more, after words that can't end a sentence
LONGEST_S = 30

# After the wake word; in the window after a reply; over a reply or while it was being made; over an announcement.
Opening = Literal["wake", "follow_up", "reply", "announcement"]


class Utterance:
    def __init__(
        self,
        opening: Opening,
        before: Iterable[Samples],
        now: float,
        recognise: Callable[[Samples], Future[Recognised]],
    ) -> None:
        self.opening, self._recognise = opening, recognise
        self.speech_ended = now
        self.spoken_s = 0.0  # from when it was noticed to its last speech
        self._frames, self.elapsed_s = list(before), 0.0
        self._recognising: Future[Recognised] | None = None
        self._is_speech = opening != "wake"  # the wake word may be over already

    @property
    def is_too_long(self) -> bool:
        return self.elapsed_s >= LONGEST_S

    def add(self, frame: Samples, chance: float, now: float) -> None:
        if self.is_too_long:
            return
        self._frames.append(frame)
        self.elapsed_s += FRAME_S
        self._is_speech = chance >= (SILENCE if self._is_speech else SPEECH)
        if self._is_speech:
            self.speech_ended, self.spoken_s = now, self.elapsed_s
            if self._recognising:
                self._recognising.cancel()
                self._recognising = None
        if not self._recognising and (self.elapsed_s - self.spoken_s >= PAUSE_S or self.is_too_long):
            self._recognising = self._recognise(np.concatenate(self._frames))

    def result(self, silence_s: float) -> Recognised | None:
        """None until it has ended and been recognised."""
        quiet_s = np.inf if self.is_too_long else self.elapsed_s - self.spoken_s
        if not self._recognising or not self._recognising.done() or quiet_s < silence_s:
            return None
        found = self._recognising.result()
        return None if quiet_s < silence_s + THINKING_S and trails_off(found.text) else found
