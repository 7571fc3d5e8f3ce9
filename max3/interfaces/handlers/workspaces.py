"""The resident's answers to `Resident().workspace(name)`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.workspaces.report import Work
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    if op != "workspaces.work":
        raise unknown(op)
    return peer(runtime, Orchestrator).agents.work(Work.parse(fields))
