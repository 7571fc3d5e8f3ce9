"""The resident's answers to `Resident().books`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.requests import Request
from max3.actors.skills.library.report import Catalogue, Discard, Shelve, Show, Study, Suggest
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown

REQUESTS: dict[str, type[Request]] = {
    "books.study": Study,
    "books.list": Catalogue,
    "books.show": Show,
    "books.remove": Discard,
    "books.shelf": Shelve,
    "books.next": Suggest,
}


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    if op not in REQUESTS:
        raise unknown(op)
    return peer(runtime, Orchestrator).books(REQUESTS[op].parse(fields))
