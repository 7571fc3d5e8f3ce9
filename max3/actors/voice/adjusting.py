"""Change how MAX sounds by telling it so, or have it forget a voice."""

from pydantic import ValidationError

from max3.actors.turn import Forgetting, Outcome, Turn
from max3.actors.voice.report import Profile
from max3.events.conversation import Answer
from max3.events.voice import Tuning, VoiceTuned
from max3.language.patterns import Templates
from max3.language.words import words_of

TEMPLATES = Templates("voice")
REPLIES, STEPS = TEMPLATES.data["replies"], TEMPLATES.data["steps"]
UNENROLL = "unenroll"
SPEECH = frozenset({"speak", "speaking", "talk", "talking", "voice"})


def wish_in(turn: Turn) -> str | None:
    """Typed, "slow down" is about something else, but "speak more slowly" is not."""
    match = next(TEMPLATES.read("wishes", words := words_of(turn.text)), None)
    return match.name if match and (turn.is_aloud or match.name == UNENROLL or SPEECH.intersection(words)) else None


def unenrolled(ids: list[str]) -> Outcome:
    answer = Answer(text=REPLIES["unenrolled" if ids else "no_prints"], kind="ack", intent="voice.forget", confidence=1)
    return Outcome(answer, forget=Forgetting(ids=tuple(ids)))


def adjusted(turn: Turn, wish: str, profile: Profile) -> Outcome:
    if not turn.is_aloud:
        return Outcome(Answer(text=REPLIES["typed"], kind="refusal", intent="voice.tune"))
    now = profile.tuning.model_dump()
    changes = {knob: round(now[knob] + step, 2) for knob, step in STEPS.get(wish, {}).items()}
    try:
        tuning = Tuning(**now | changes) if changes else Tuning()
    except ValidationError:
        return Outcome(Answer(text=REPLIES["limit"], kind="refusal", intent="voice.tune"))
    tuned = VoiceTuned(tuning=tuning, wake_threshold=profile.wake_threshold)
    return Outcome(Answer(text=REPLIES["done"], kind="ack", intent="voice.tune", confidence=1), (turn.draft(tuned),))
