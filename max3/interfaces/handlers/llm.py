"""The resident's answers to `Resident().llm`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.router.manager import Router
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    if op == "llm.status":
        return peer(runtime, Router).status()
    raise unknown(op)
