"""The resident's answers to `Resident().reflection`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.reflection.manager import Reflection
from max3.actors.reflection.report import Day, Pause, Reader
from max3.actors.requests import Keyed, Personal
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    reflection, orchestrator = peer(runtime, Reflection), peer(runtime, Orchestrator)
    match op:
        case "reflection.state":
            return reflection.own_state(orchestrator.roster.id_of(Reader.parse(fields).user))
        case "reflection.pause":
            return reflection.pause(Pause.parse(fields))
        case "reflection.resume":
            return reflection.resume(Keyed.parse(fields).correlation_id)
        case "reflection.journal":
            return reflection.journal(Day.parse(fields).day)
        case "reflection.write":
            return reflection.write()
        case "reflection.dreams":
            return reflection.dreams()
        case "reflection.dream":
            return reflection.dream(Keyed.parse(fields).correlation_id)
        case "reflection.lessons":
            member = orchestrator.roster.id_of(Personal.parse(fields).user)
            return reflection.lessons(member) if member else []
    raise unknown(op)
