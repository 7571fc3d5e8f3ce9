"""Voiceprints from recordings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from max3.config.errors import MaxError
from max3.events.voice import Vector
from max3.perception.audio import RATE, Samples, Sound
from max3.perception.speakers.encoder import SHORTEST, Embedding, Encoder, Prints, likeness, speech_in, unit

LEAST_S = 2  # of speech in all
PIECE, MOST_PIECES = 4 * RATE, 16  # a minute's speech makes as good a print as an hour's
NOISE = 10 ** (-12 / 20)  # of the speech's level
TELEPHONE_RATE = 8000
HANDICAP = 0.98  # the length of a degraded print: voices are more alike through noise or a telephone
DECIMALS = 4


class Piece(NamedTuple):
    label: str
    speech: Samples
    heard: Embedding


def enrolment(encoder: Encoder, clips: Mapping[str, Samples], others: Prints, own: Sequence[Vector]) -> list[Vector]:
    """Three prints: the voice as it was recorded, as it would be in noise, and as it would be at 8 kHz."""
    pieces = _pieces(encoder, clips)
    _require_one_voice(encoder, pieces)
    limits, voice, length = encoder.calibration, _voice(pieces), _length(pieces)
    for name, prints in others.items():
        # A voice that is merely like a member's must get in, or it could pass for theirs.
        if limits.is_same(likeness(voice, prints) - limits.margin, length):
            raise MaxError(f"That sounds like {name}, who is already enrolled. Give recordings of the right person.")
    if any(len(each) == len(voice) for each in own) and limits.is_other(likeness(voice, own), length):
        remedy = "To replace it, run `max3 voice forget` with their name first"
        raise MaxError(f"That doesn't sound like the voice that this member has enrolled. {remedy}.")
    degraded = (
        HANDICAP * _voice([piece._replace(heard=encoder.embed(degrade(piece.speech))) for piece in pieces])
        for degrade in (_in_noise, _by_telephone)
    )
    return [tuple(round(float(number), DECIMALS) for number in each) for each in (voice, *degraded)]


def _pieces(encoder: Encoder, clips: Mapping[str, Samples]) -> list[Piece]:
    cut: list[tuple[str, Samples]] = []
    for label, clip in clips.items():
        if len(speech := speech_in(clip)) < SHORTEST:
            raise MaxError(f"There is too little speech in {label}. Give a recording of a sentence or two.")
        cut += [(label, part) for part in np.array_split(speech, max(1, round(len(speech) / PIECE)))]
    if (seconds := sum(len(part) for _, part in cut) / RATE) < LEAST_S:
        raise MaxError(f"That is too little speech ({seconds:.1f} s). Give a few sentences: 10 seconds is ample.")
    spread = np.linspace(0, len(cut) - 1, min(len(cut), MOST_PIECES)).round().astype(int)
    return [Piece(*cut[at], encoder.embed(cut[at][1])) for at in spread]


def _require_one_voice(encoder: Encoder, pieces: Sequence[Piece]) -> None:
    """Each piece sides with one of the two that are least alike, and then the sides are compared."""
    heard = np.array([piece.heard for piece in pieces])
    alike = heard @ heard.T
    one, other = np.unravel_index(alike.argmin(), alike.shape)
    sides: tuple[list[Piece], list[Piece]] = ([], [])
    for piece, is_nearer_other in zip(pieces, alike[other] > alike[one], strict=True):
        sides[int(is_nearer_other)].append(piece)
    fewer, more = sorted(sides, key=_length)
    if fewer and encoder.calibration.is_other(float(_voice(fewer) @ _voice(more)), _length(fewer)):
        raise MaxError(f"There seems to be a second voice in {fewer[0].label}. Give recordings of one person alone.")


def _length(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.speech) for piece in pieces)


def _voice(pieces: Sequence[Piece]) -> Embedding:
    return unit(np.sum([piece.heard * len(piece.speech) for piece in pieces], axis=0))


def _in_noise(speech: Samples) -> Samples:
    noise = lfilter([1], [1, -0.9], np.random.default_rng(0).standard_normal(len(speech)))  # low, like a room's
    return np.asarray(speech + noise * (NOISE * speech.std() / noise.std()), np.float32)


def _by_telephone(speech: Samples) -> Samples:
    return Sound(Sound(speech, RATE).at(TELEPHONE_RATE), TELEPHONE_RATE).at()
