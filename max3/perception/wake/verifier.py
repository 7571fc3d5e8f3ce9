"""Ask Whisper how likely it is that the phrase was said.

A transcript alone is too brittle: a word out of context is often misspelt. So Whisper is also made to write the phrase,
and the chance that it gives it is the evidence.
"""

import math
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from max3.perception.audio import RATE, Samples, silence
from max3.perception.wake.phrase import places, plain

# On a CPU, Whisper's usual window is ten times the work. In a short one it repeats itself, which does no harm here.
WINDOW_S, FULL_WINDOW_S = 3, 30
MOST_TOKENS, MOST_WORDS_BEFORE = 12, 5
# The weights are the same for every phrase. They are logistic fits with openai/whisper-base on fifteen other words,
# adjusted on synthetic sayings of "hey max" and "view glass" and on real talk without them. The real speech came from
# LibriSpeech and from the recorded words of KTuberling and Asterisk.
WRITTEN = 0.8  # of the log-chance of the phrase
MISSPELLING = 25  # taken from the log-chance of Whisper's own spelling, for each unit of its distance in sound
RIVAL, VAGUEST = 0.6, -2.5  # the surer Whisper is of its own words, the less a small chance for the phrase means
RARITY, USUAL, RAREST = 0.4, -14, -24  # a rare phrase has a lower log-chance whatever was said, even in silence
BIAS = 2.2
ANOTHER_WORD = 0.25  # "hey Maxine" starts with the phrase, and sounds this much longer


class Verifier:
    def __init__(self, phrase: str, whisper: WhisperModel) -> None:
        self._phrase, self._whisper = phrase, whisper
        self._tokenizer = Tokenizer(whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", "en")
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])
        self._spellings = (phrase.title(), phrase)
        nothing = self._encoded(silence(0))
        in_silence = max(self._log_chance(nothing, "", each) for each in self._spellings)
        self._bias = BIAS + RARITY * (USUAL - max(in_silence, RAREST))

    def log_odds(self, audio: Samples) -> float:
        """Whisper's part of the score. The phrase is near the end of `audio`, perhaps after other words."""
        encoded = self._encoded(audio)
        heard = self._transcript(encoded)
        if not (found := places(heard, self._phrase, MOST_WORDS_BEFORE)):
            return -math.inf
        distance, start, end = min(found)
        before, likeness = heard[:start].rstrip(), heard[start:end]
        if distance >= ANOTHER_WORD and plain(likeness).startswith(self._phrase):
            return -math.inf
        own = self._log_chance(encoded, before, likeness)
        tries = {("", each) for each in self._spellings} | {(before, self._spellings[likeness[0].islower()])}
        chances = [self._log_chance(encoded, *each) for each in tries] if distance else []
        written = max([own - MISSPELLING * distance, *chances])
        return WRITTEN * written - RIVAL * max(own, VAGUEST) + self._bias

    def _encoded(self, audio: Samples) -> Any:
        seconds = max(WINDOW_S, math.ceil(len(audio) / RATE) + 1)
        window = (seconds if self._whisper.model.device == "cpu" else FULL_WINDOW_S) * RATE
        return self._whisper.encode(self._whisper.feature_extractor(np.pad(audio, (0, window - len(audio))), padding=0))

    def _transcript(self, encoded: Any) -> str:
        prompt = [*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        most = 2 * MOST_TOKENS  # CTranslate2 writes half of what it is allowed
        (result,) = self._whisper.model.generate(
            encoded, [prompt], beam_size=1, max_length=most, suppress_tokens=self._suppressed
        )
        return str(self._tokenizer.decode(result.sequences_ids[0]))

    def _log_chance(self, encoded: Any, before: str, words: str) -> float:
        """That Whisper writes `words` next."""
        given, asked = self._tokenizer.encode(before), self._tokenizer.encode(f" {words}")
        (aligned,) = self._whisper.model.align(encoded, self._tokenizer.sot_sequence, [given + asked], WINDOW_S * 100)
        return float(np.log(np.maximum(aligned.text_token_probs[len(given) :], 1e-12)).sum())
