"""Whose voice an utterance is in. In doubt it is a guest's, since a member's name opens their memory."""

from typing import NamedTuple

from max3.perception.audio import RATE, Samples
from max3.perception.speakers.encoder import Encoder, Prints, centre, speech_in

SHORTEST_S = 0.6
NOBODY = "Nobody has enrolled a voice yet, so I'm treating you as a guest."
TOO_SHORT = "That was too short for me to tell who you are. Please say a few more words."
UNKNOWN = "I don't recognise your voice, so I'm treating you as a guest."
ALIKE = "I can't tell which of you is speaking, so I'm treating you as a guest."


class Verdict(NamedTuple):
    speaker: str | None
    why: str | None = None  # a sentence to say to a guest
    score: float = 0  # the best cosine
    close: tuple[str, ...] = ()  # who passed the threshold, when only the margin failed


def identify(encoder: Encoder, audio: Samples, prints: Prints) -> Verdict:
    if not (voices := {name: centre(vectors) for name, vectors in prints.items() if vectors}):
        return Verdict(None, NOBODY)
    if len(speech := speech_in(audio)) < SHORTEST_S * RATE:
        return Verdict(None, TOO_SHORT)
    heard, threshold = encoder.embed(speech), encoder.calibration.threshold(speech)
    (best, name), *rest = scores = sorted(
        ((float(heard @ voice), name) for name, voice in voices.items()), reverse=True
    )
    if best < threshold:
        return Verdict(None, UNKNOWN, best)
    if rest and best - rest[0][0] < encoder.calibration.margin:
        return Verdict(None, ALIKE, best, tuple(name for score, name in scores if score >= threshold))
    return Verdict(name, None, best)
