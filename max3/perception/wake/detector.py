"""Listen to a stream for one phrase."""

from typing import NamedTuple

import numpy as np

from max3.perception.audio import RATE, Samples, silence
from max3.perception.transcriber import Transcriber
from max3.perception.wake.features import HOP, HOP_S, SPAN, embed
from max3.perception.wake.head import find_head
from max3.perception.wake.verifier import Verifier

THRESHOLD = 0.5
SLOWEST = 1.3  # times the usual length of the phrase
LATEST_S = 0.5  # after the phrase, that the head peaks
LONGEST_CLIMB = 3  # hops to wait for a better score
REST_HOPS = 10  # after a detection, while the phrase is still in the head's view
RETRY_HOPS = 5  # after a refusal: the head may have fired early, on a part of the phrase


class Detection(NamedTuple):
    score: float
    began_s: float  # before the last sample heard; it errs early


class WakeWord:
    def __init__(self, phrase: str, transcriber: Transcriber) -> None:
        self._head = find_head(phrase)
        self._verifier = Verifier(self._head.phrase, transcriber)
        self._reach = round((SLOWEST * self._head.phrase_s + LATEST_S) * RATE)
        self.threshold = THRESHOLD
        self.reset()

    def reset(self) -> None:
        """Forgets all audio."""
        self._unheard = silence(0)
        self._recent = np.zeros(max(SPAN, self._reach), np.float32)
        self._window = np.tile(embed(self._recent[:SPAN]), (self._head.embeddings, 1))
        self._peak, self._climb, self._rest = -np.inf, 0, 0

    def hear(self, samples: Samples) -> Detection | None:
        """Chunks may have any length. What follows a detection in its chunk is kept for the next call."""
        self._unheard = np.concatenate([self._unheard, samples], dtype=np.float32)
        while len(self._unheard) >= HOP:
            hop, self._unheard = self._unheard[:HOP], self._unheard[HOP:]
            if self._has_peaked(self._log_odds(hop)):
                score = self._verifier.score(self._recent[-self._reach :])
                self._rest = REST_HOPS if score >= self.threshold else RETRY_HOPS
                if score >= self.threshold:
                    return Detection(score, (self._reach + len(self._unheard)) / RATE)
        return None

    def count(self, audio: Samples) -> int:
        """How often the phrase is said in a whole recording."""
        self.reset()
        found, heard = 0, self.hear(np.concatenate([audio, silence(LATEST_S + LONGEST_CLIMB * HOP_S)]))
        while heard:
            found, heard = found + 1, self.hear(silence(0))
        return found

    def _log_odds(self, hop: Samples) -> float:
        self._recent = np.concatenate([self._recent[HOP:], hop])
        self._window = np.concatenate([self._window[1:], embed(self._recent[-SPAN:])])
        return float(self._head.log_odds(self._window.ravel()))

    def _has_peaked(self, odds: float) -> bool:
        if self._rest:
            self._rest -= 1
        elif odds > max(self._peak, self._head.gate) and self._climb < LONGEST_CLIMB:
            self._peak, self._climb = odds, self._climb + 1
        elif self._climb:
            self._peak, self._climb = -np.inf, 0
            return True
        return False
