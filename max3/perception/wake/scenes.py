"""String takes into scenes, and mark the moments at which the head should fire."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from max3.perception.audio import RATE, silence
from max3.perception.wake.cast import Take
from max3.perception.wake.features import HOP, SPAN, Floats, embed
from max3.perception.wake.rooms import in_a_room, warped

TAKES = 8  # in a scene
SAYINGS, NEAR_MISSES = 0.35, 0.2  # shares of the takes; the rest is talk
# Seconds after the phrase ends. An embedding says most about its middle, so the last sound needs a moment to get there.
FIRE_S = (0.12, 0.38)
UNSURE_S = (-0.15, 0.9)  # around that, it may do as it likes
FIRE, REST, EITHER = 1, 0, -1


class Takes(NamedTuple):
    sayings: Sequence[Take]
    near_misses: Sequence[Take]
    talk: Sequence[Take]


class Scene(NamedTuple):
    embeddings: Floats
    marks: npt.NDArray[np.int8]  # for each embedding


def scene(takes: Takes, random: np.random.Generator) -> Scene:
    def draw(among: Sequence[Take]) -> Take:
        return warped(among[int(random.integers(len(among)))], random)

    parts, ends = [silence(random.uniform(1, 1.5))], []
    for kind in random.choice(3, TAKES, p=[SAYINGS, NEAR_MISSES, 1 - SAYINGS - NEAR_MISSES]):
        take = draw(takes[kind])
        if kind == 0:
            ends.append(sum(map(len, parts)) + take.end)
        # Backwards, talk has runs of sounds that the few sentences lack.
        parts.append(take.samples[::-1] if kind == 2 and random.random() < 0.15 else take.samples)
        parts.append(silence(random.uniform(0, 1.2) if random.random() < 0.6 else 0))
    speech = np.concatenate([*parts, silence(0.5)])
    babble = sum(np.resize(np.concatenate([draw(takes.talk).samples for _ in range(2)]), len(speech)) for _ in range(3))
    embeddings = embed(in_a_room(speech, np.asarray(babble), random))
    since = (np.arange(len(embeddings))[:, None] * HOP + SPAN - np.array(ends)) / RATE
    marks = np.full(len(embeddings), REST, np.int8)
    for mark, (first, last) in ((EITHER, UNSURE_S), (FIRE, FIRE_S)):
        marks[((first <= since) & (since <= last)).any(axis=1)] = mark
    return Scene(embeddings, marks)
