"""The resident's answers to `Resident().review`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.requests import Decide, Personal
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    orchestrator = peer(runtime, Orchestrator)
    match op:
        case "review.pending":
            return orchestrator.review.pending(Personal.parse(fields))
        case "review.decide":
            orchestrator.review.decide(Decide.parse(fields))
            return None
    raise unknown(op)
