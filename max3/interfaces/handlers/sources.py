"""The resident's answers to `Resident().sources`."""

from typing import Any

from max3.actors.fetcher.manager import Fetcher
from max3.actors.fetcher.report import Retry, Switch, Whose
from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    fetcher, orchestrator = peer(runtime, Fetcher), peer(runtime, Orchestrator)
    match op:
        case "sources.overview":
            return fetcher.overview(orchestrator.roster.id_of(Whose.parse(fields).user))
        case "sources.switch":
            if (switch := Switch.parse(fields)).enabled:
                _refuse_a_child(switch.user, orchestrator)
            return fetcher.switch(switch)
        case "sources.retry":
            _refuse_a_child((retry := Retry.parse(fields)).user, orchestrator)
            return fetcher.retry(orchestrator.roster.id_of(retry.user), retry.id)
    raise unknown(op)


def _refuse_a_child(user: str, orchestrator: Orchestrator) -> None:
    if any(member.name == user and member.child for member in orchestrator.roster.members()):
        raise MaxError("A child can't have anything sent off this machine. Name an adult with --user.")
