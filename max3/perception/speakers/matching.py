"""Whose voice an utterance is in. In doubt it is a guest's, since a member's name opens their memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from max3.perception.audio import RATE, Samples
from max3.perception.speakers.encoder import SHORTEST, Encoder, Prints, likeness, speech_in

# In samples of speech.
AMPLE = round(1.5 * RATE)  # with less, a member often falls short of the threshold
LONGEST = 12 * RATE  # more adds time and no certainty
HEAD = 3 * RATE  # long, since it does no harm if somebody else only said the wake phrase

NOBODY = "Nobody has enrolled a voice yet, so I'm treating you as a guest."
TOO_SHORT = "That was too short for me to tell who you are. Please say a few more words."
UNKNOWN = "I don't recognise your voice, so I'm treating you as a guest."
ALIKE = "I can't tell which of you is speaking, so I'm treating you as a guest."
SEVERAL = "I heard more than one voice, so I'm treating you as a guest."


class Verdict(NamedTuple):
    speaker: str | None
    why: str | None = None  # a sentence to say to a guest
    score: float = 0  # the best member's
    close: tuple[str, ...] = ()  # who passed the threshold, when only the margin failed


def identify(encoder: Encoder, audio: Samples, prints: Prints) -> Verdict:
    if not any(prints.values()):
        return Verdict(None, NOBODY)
    if len(speech := speech_in(audio)) < SHORTEST:
        return Verdict(None, TOO_SHORT)
    if len(speech) > LONGEST:
        speech = np.concatenate([speech[: LONGEST // 2], speech[-LONGEST // 2 :]])
    limits, scores = encoder.calibration, _scores(encoder, speech, prints)
    best = max(scores.values())
    if not limits.is_same(best, len(speech)):
        return Verdict(None, UNKNOWN if len(speech) >= AMPLE else TOO_SHORT, best)
    rivals = sorted((name for name in scores if best - scores[name] < limits.margin), key=lambda name: -scores[name])
    for end in _ends(speech, limits.tails_s):
        there = _scores(encoder, end, prints)
        theirs, anyones = max(there[name] for name in rivals), max(there.values())
        is_anothers = anyones - theirs >= limits.margin and limits.is_same(anyones, len(end))
        if is_anothers or limits.is_other(theirs, len(end)):
            return Verdict(None, SEVERAL, best)
    if rivals[1:]:
        return Verdict(None, ALIKE, best, tuple(name for name in rivals if limits.is_same(scores[name], len(speech))))
    return Verdict(rivals[0], None, best)


def _scores(encoder: Encoder, speech: Samples, prints: Prints) -> dict[str, float]:
    heard = encoder.embed(speech)
    return {name: likeness(heard, own) for name, own in prints.items()}


def _ends(speech: Samples, tails_s: Sequence[float]) -> list[Samples]:
    """The whole can pass for a member's although somebody else began or finished it."""
    half = len(speech) // 2
    tails = [speech[-size:] for size in sorted({min(half, round(seconds * RATE)) for seconds in tails_s})]
    return [*tails, speech[: min(half, HEAD)]] if half >= SHORTEST else []
