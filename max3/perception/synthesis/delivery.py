"""How a reply's register shades the voice. The steps are small, so that it is still the voice that a member chose."""

from max3.events.emotion import Tone
from max3.events.voice import Tuning

STEPS: dict[Tone, dict[str, float]] = {
    "plain": {},
    "gentle": {"speed": -0.08, "pitch": -0.5, "softness": 0.25, "pause": 0.15},
    "calm": {"pitch": -0.5, "softness": 0.1},  # no slower: that would try a frustrated listener's patience
    "glad": {"speed": 0.04, "pitch": 1},
}


def shaded(tuning: Tuning, tone: Tone) -> Tuning:
    changes = {}
    for name, step in STEPS[tone].items():
        lowest, highest = Tuning.model_fields[name].metadata
        changes[name] = min(max(getattr(tuning, name) + step, lowest.ge), highest.le)
    return tuning.model_copy(update=changes)
