"""The resident's answers to `Resident().books`."""

from pathlib import Path
from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.skills.library.report import Discard, Shelve, Show, Study, Suggest
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    library = peer(runtime, Orchestrator).library
    match op:
        case "books.study":
            return library.study(Path(Study.parse(fields).path))
        case "books.list":
            return library.catalogue()
        case "books.show":
            return library.book(Show.parse(fields).book)
        case "books.remove":
            return library.discard(Discard.parse(fields))
        case "books.shelf":
            return library.shelve(Shelve.parse(fields).folder)
        case "books.next":
            return library.suggest(Suggest.parse(fields))
    raise unknown(op)
