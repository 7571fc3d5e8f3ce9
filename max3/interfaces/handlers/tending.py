"""The resident's answers to `Resident().memory` and `Resident().agenda`."""

from typing import Any

from max3.actors.exchange.tending import report
from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.requests import Personal
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown

ACTS: dict[str, type[report.Act]] = {
    "memory.correct": report.Correct,
    "memory.share": report.Share,
    "memory.unshare": report.Unshare,
    "memory.forget": report.Forget,
    "agenda.set": report.Schedule,
    "agenda.cancel": report.Cancel,
    "agenda.add": report.AddItem,
    "agenda.tick": report.Tick,
    "agenda.delete": report.DeleteList,
}


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    orchestrator = peer(runtime, Orchestrator)
    match op:
        case "memory.browse":
            return orchestrator.memories.browse(report.Browse.parse(fields))
        case "memory.loss":
            return orchestrator.memories.loss(report.Forget.parse(fields))
        case "agenda.plans":
            return orchestrator.memories.plans(Personal.parse(fields))
        case _ if op in ACTS:
            return orchestrator.memories.act(ACTS[op].parse(fields))
    raise unknown(op)
