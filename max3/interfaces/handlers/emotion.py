"""The resident's answers to `Resident().emotion`."""

from typing import Any

from max3.actors.emotion.manager import Emotion
from max3.actors.emotion.report import Correct, Feelings
from max3.actors.emotion.shades import shade_named
from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.config.settings import Settings
from max3.events.emotion import FeelingCorrected
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    orchestrator, emotion = peer(runtime, Orchestrator), peer(runtime, Emotion)
    match op:
        case "emotion.feel":
            asked = Feelings.parse(fields).requests
            members = {name: orchestrator.roster.id_of(name) for name in {one.user for one in asked}}
            return emotion.read_all([(one.text, members[one.user]) for one in asked])
        case "emotion.correct":
            told = Correct.parse(fields)
            correction = FeelingCorrected(text=told.text, feeling=shade_named(told.feeling))
            orchestrator.usher.record(told.user, told.correlation_id, correction)
            return emotion.read(told.text, orchestrator.roster.id_of(told.user))
    raise unknown(op)
