"""Change how MAX sounds by telling it so: "speak more slowly"."""

from pydantic import ValidationError

from max3.actors.turn import Outcome, Turn
from max3.actors.voice.report import Profile
from max3.events.conversation import Answer
from max3.events.voice import Tuning, VoiceTuned
from max3.language.patterns import Templates
from max3.language.words import words_of

TEMPLATES = Templates("voice")
REPLIES, STEPS = TEMPLATES.data["replies"], TEMPLATES.data["steps"]


def wish_in(turn: Turn) -> str | None:
    """Typed, "slow down" is about something else."""
    match = next(TEMPLATES.read("wishes", words_of(turn.text)), None) if turn.is_aloud else None
    return match.name if match else None


def adjusted(turn: Turn, wish: str, profile: Profile) -> Outcome:
    now = profile.tuning.model_dump()
    changes = {knob: round(now[knob] + step, 2) for knob, step in STEPS.get(wish, {}).items()}
    try:
        tuning = Tuning(**now | changes) if changes else Tuning()
    except ValidationError:
        return Outcome(Answer(text=REPLIES["limit"], kind="refusal", intent="voice.tune"))
    tuned = VoiceTuned(tuning=tuning, wake_threshold=profile.wake_threshold)
    return Outcome(Answer(text=REPLIES["done"], kind="ack", intent="voice.tune", confidence=1), (turn.draft(tuned),))
