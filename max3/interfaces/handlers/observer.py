"""The resident's answers to `Resident().observer`, and its rounds for the observer."""

import inspect
import threading
import time
from contextlib import suppress
from typing import Any

from max3.actors.manager import Manager, Runtime, peer
from max3.actors.observer.manager import Observer
from max3.actors.observer.report import Choose, Node, Topology, Trace
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.runtime.supervisor import Supervisor
from max3.actors.wiring import wanted
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.settings import Settings
from max3.events.registry import REGISTRY
from max3.interfaces.protocol import unknown
from max3.storage.log.reader import LogReader

ROUNDS_S = 30


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    observer, orchestrator = peer(runtime, Observer), peer(runtime, Orchestrator)
    match op:
        case "observer.proposals":
            return observer.proposals()
        case "observer.cancel":
            choice = Choose.parse(fields)
            return observer.cancel(choice.id, choice.correlation_id)
        case "observer.approve":
            choice = Choose.parse(fields)
            if any(member.name == choice.user and member.child for member in orchestrator.roster.members()):
                raise MaxError("A child can't approve a proposal. Ask an adult.")
            return observer.approve(choice.id, choice.correlation_id)
        case "observer.turn":
            return orchestrator.waterfall(Trace.parse(fields))
        case "observer.topology":
            return Topology(actors=list(map(_node, wanted(settings))), events=sorted(REGISTRY))
    raise unknown(op)


def _node(kind: type[Manager]) -> Node:
    about = (inspect.getdoc(inspect.getmodule(kind)) or "").partition("\n")[0]
    folds, reacts_to = ({each.type for each in some} for some in (kind.folds + kind.folds_recent, kind.reacts_to))
    return Node(name=kind.name, about=about, folds=sorted(folds), reacts_to=sorted(reacts_to))


def start_rounds(supervisor: Supervisor, home: Home) -> None:
    threading.Thread(target=_make_rounds, args=(supervisor, LogReader(home)), daemon=True).start()


def _make_rounds(supervisor: Supervisor, log: LogReader) -> None:
    """Tell the observer of lag, for as long as the resident lives. An ill actor is the watchdog's, and no lag."""
    while True:
        time.sleep(ROUNDS_S)
        with suppress(MaxError, OSError):
            end = log.position()
            positions = [each.position for each in supervisor.actors() if each.healthy and each.position is not None]
            peer(supervisor.runtime, Observer).note_lag(max(0, end - min(positions, default=end)))
