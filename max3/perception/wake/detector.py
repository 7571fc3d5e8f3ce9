"""Listen to a stream for one phrase."""

from typing import NamedTuple

import numpy as np

from max3.perception.audio import RATE, Samples, silence
from max3.perception.transcriber import Transcriber
from max3.perception.wake.features import HOP, HOP_S, SPAN, embed
from max3.perception.wake.head import find_head
from max3.perception.wake.verifier import Verifier

THRESHOLD = 0.5
HEAD_WEIGHT = 0.45  # of its log-odds, beside Whisper's: having heard no real voice, it is too sure
SOFTNESS = 2  # spreads clear sayings below 1, so that a stricter threshold has something to choose between
SLOWEST = 1.5  # times the usual length of the phrase
LATEST_S = 0.55  # after the phrase, that the head has peaked
LONGEST_CLIMB = 6  # hops to wait for a better score
REST_HOPS = 10  # after a candidate, while it is still in the head's view
RETRY = 2  # higher log-odds that earn a refused one another try: the head may have fired early, on a part of it


class Detection(NamedTuple):
    score: float
    began_s: float  # before the last sample heard; it errs early


class WakeWord:
    def __init__(self, phrase: str, transcriber: Transcriber) -> None:
        self._head = find_head(phrase)
        self._verifier = Verifier(self._head.phrase, transcriber.model)
        self._reach = round((SLOWEST * self._head.phrase_s + LATEST_S) * RATE)
        self.threshold = THRESHOLD
        self.reset()

    def reset(self) -> None:
        """Forgets all audio."""
        self._unheard, self._fresh = silence(0), self._reach  # how many samples belong to no earlier detection
        self._recent = np.zeros(max(SPAN, self._reach), np.float32)
        self._window = np.tile(embed(self._recent[:SPAN]), (self._head.embeddings, 1))
        self._bar, self._climb, self._rest = self._head.gate, 0, 0

    def hear(self, samples: Samples) -> Detection | None:
        """Chunks may have any length. What follows a detection in its chunk is kept for the next call."""
        self._unheard = np.concatenate([self._unheard, samples], dtype=np.float32)
        while len(self._unheard) >= HOP:
            hop, self._unheard = self._unheard[:HOP], self._unheard[HOP:]
            self._fresh = min(self._fresh + HOP, self._reach)
            if self._has_peaked(self._log_odds(hop)):
                odds = HEAD_WEIGHT * self._bar + self._verifier.log_odds(self._recent[-self._fresh :])
                score = float(1 / (1 + np.exp(-odds / SOFTNESS)))
                self._climb, self._rest = 0, REST_HOPS
                self._bar += np.inf if score >= self.threshold else RETRY
                if score >= self.threshold:
                    self._fresh = 0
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
        """The bar follows the odds up, and drops back to the gate after a rest."""
        if odds > self._bar:
            self._bar, self._climb = odds, self._climb + 1
            return self._climb >= LONGEST_CLIMB
        if self._climb:
            return True
        self._rest = max(0, self._rest - 1)
        self._bar = self._bar if self._rest else self._head.gate
        return False
