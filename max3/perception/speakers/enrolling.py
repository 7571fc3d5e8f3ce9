"""Voiceprints from recordings."""

from collections.abc import Mapping, Sequence

from max3.config.errors import MaxError
from max3.events.voice import Vector
from max3.perception.audio import RATE, Samples
from max3.perception.speakers.encoder import Encoder, Prints, speech_in


def enrolment(encoder: Encoder, clips: Mapping[str, Samples], others: Prints, own: Sequence[Vector]) -> list[Vector]:
    speech = {label: speech_in(clip) for label, clip in clips.items()}
    for label, said in speech.items():
        if len(said) < RATE // 2:
            raise MaxError(f"There is too little speech in {label}. Give a recording of a sentence or two.")
    return [tuple(round(float(x), 4) for x in encoder.embed(said)) for said in speech.values()]
