"""A voice beside its own usual. One person's shout is another's murmur, so there is no scale for everyone."""

import math
from collections.abc import Sequence
from statistics import median

from max3.actors.emotion.report import Manner
from max3.events.emotion import Prosody

FEWEST, LATEST = 3, 30  # turns that make up the usual
# Both must change, since energy also follows the distance from the microphone, and pitch rises in any question.
DECIBELS, SEMITONES = 4.0, 1.5


def manner_of(now: Prosody | None, earlier: Sequence[Prosody]) -> Manner:
    if not now or len(earlier := earlier[-LATEST:]) < FEWEST:
        return "usual"
    louder = now.energy_db - median(one.energy_db for one in earlier)
    higher = 12 * math.log2(now.pitch_hz / median(one.pitch_hz for one in earlier))
    if louder >= DECIBELS and higher >= SEMITONES:
        return "heated"
    return "subdued" if louder <= -DECIBELS and higher <= -SEMITONES else "usual"
