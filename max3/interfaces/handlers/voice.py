"""What the voice loop and the voice commands ask, besides turns."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.voice.report import Change, Enroll, Timed, Tune
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown

CHANGES: dict[str, type[Change]] = {
    "voice.enroll": Enroll,
    "voice.tune": Tune,
    "voice.timed": Timed,
    "voice.unenroll": Change,
}


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    orchestrator = peer(runtime, Orchestrator)
    match op:
        case "voice.profiles":
            return orchestrator.voices.profiles(fields["encoder"])
        case "voice.announce":
            return orchestrator.news.announce()
        case "voice.hints":
            return orchestrator.voices.hints(fields["user"])
        case _ if op in CHANGES:
            orchestrator.voices.change(CHANGES[op].parse(fields))
            return None
    raise unknown(op)
