"""Whose face a print is. This needs no engine."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from max3.config.errors import MaxError
from max3.config.settings import Vision

Print = NDArray[np.float32]  # of unit length
Gallery = Mapping[str, Print]  # each member's prints, as rows


class Match(NamedTuple):
    member: str | None
    score: float  # the cosine to the nearest member, whether or not that was enough


def likeness(face: Print, prints: Print) -> float:
    """To their mean, so that enrolling more pictures gives a stranger no more chances."""
    mean = prints.mean(axis=0)
    return float(face @ mean / np.linalg.norm(mean))


def recognised(faces: Sequence[Print], gallery: Gallery, vision: Vision) -> list[Match]:
    """For the faces of one frame, of which only one can be any one member's."""
    matches = [_match(face, gallery, vision) for face in faces]
    best = {match.member: match for match in sorted(matches, key=lambda match: match.score)}
    return [match if best[match.member] is match else Match(None, match.score) for match in matches]


def _match(face: Print, gallery: Gallery, vision: Vision) -> Match:
    ranked = sorted(((likeness(face, prints), member) for member, prints in gallery.items()), reverse=True)
    if not ranked:
        return Match(None, 0.0)
    score, member = ranked[0]
    is_clear = len(ranked) == 1 or score - ranked[1][0] >= vision.margin
    return Match(member if score >= vision.threshold and is_clear else None, score)


def check_enrolment(faces: Mapping[str, Print], member: str | None, gallery: Gallery, vision: Vision) -> None:
    """`faces` are by what to call each in a refusal. `member` is None for someone new."""
    for label, face in faces.items():
        scores = {other: likeness(face, prints) for other, prints in gallery.items()}
        if any(score >= vision.threshold for other, score in scores.items() if other != member):
            raise MaxError(f"The face in {label} is too like another member's, so nothing was enrolled. Check it.")
        if member in scores and scores[member] < vision.threshold:
            raise MaxError(
                f"The face in {label} is unlike the one enrolled for that member. To start afresh, run "
                "`max3 sight forget` for them first."
            )
    if len(faces) > 1:
        rows = np.stack(list(faces.values()))
        score, label = min((likeness(rows[n], np.delete(rows, n, axis=0)), label) for n, label in enumerate(faces))
        if score < vision.threshold:
            raise MaxError(
                f"The face in {label} is unlike the rest, so nothing was enrolled. Enrol one person at a time."
            )
