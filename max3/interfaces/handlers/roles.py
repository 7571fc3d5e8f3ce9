"""The resident's side of the speak role. It decides what may leave, whatever the client thinks."""

from base64 import b64encode
from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.runtime.roles import speaking
from max3.actors.runtime.roles.report import Voicing
from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], home: Home, settings: Settings, runtime: Runtime) -> object:
    if op != "roles.voice":
        raise unknown(op)
    found = speaking.voiced(home, settings, Voicing.parse(fields), peer(runtime, Orchestrator).roster.members())
    return found and {"rate": found[0], "samples": b64encode(found[1]).decode()}
