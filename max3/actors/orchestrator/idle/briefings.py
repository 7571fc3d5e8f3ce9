"""Prepare for an agent's next instance, while nobody waits."""

import time
from datetime import UTC, datetime
from threading import Thread
from typing import Any

from pydantic import Field

from max3.actors.machine.quiet import is_resting, quiet_for
from max3.actors.manager import Manager, peer
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.runtime.failures import reported
from max3.actors.skills.fluency.asking import Asking
from max3.actors.skills.fluency.summarising import LOOKS_APART_S, MOST_TRIES
from max3.actors.turn import Turn
from max3.actors.workspaces.continuity.digests import MOST_HIGHLIGHTS
from max3.actors.workspaces.continuity.preparing import KeepChoice, NextReading, Prepare, Reading
from max3.actors.workspaces.desk import Seat
from max3.actors.workspaces.manager import Workspaces
from max3.actors.workspaces.operation import Operation
from max3.events.envelope import new_id
from max3.events.registry import REGISTRY, Record
from max3.events.workspaces.records import Entry
from max3.storage.log.reader import LogReader, of_types

RECORDS = [kind for kind in REGISTRY.values() if issubclass(kind, Entry)]


class Highlights(Record):
    numbers: list[int] = Field(max_length=MOST_HIGHLIGHTS)


class Briefings:
    """A model only chooses notes, which are quoted whole: reworded, "don't use the cache" may lose its "don't"."""

    def __init__(self, manager: Manager, usher: Usher) -> None:
        self._manager, self._roster, self._gate = manager, usher.roster, usher.gate
        self._workspaces, self._log = peer(manager.runtime, Workspaces), LogReader(manager.setup.home)
        self._position: int | None = None
        self._undigested: set[str] = set()  # members, as are these
        self._unread: set[str] = set()
        self._looked_at, self._tries, self._worker = time.monotonic(), 0, Thread()

    def idle(self) -> None:
        home = self._manager.setup.home
        if is_resting(home):
            return
        self._notice_records()
        for member in self._undigested.copy():
            with self._gate.together():
                if self._serve(member, Prepare())["is_done"]:
                    self._undigested.discard(member)
        is_due = min(time.monotonic() - self._looked_at, quiet_for(home)) >= LOOKS_APART_S
        if self._unread and is_due and not self._worker.is_alive():
            self._looked_at, self._worker = time.monotonic(), Thread(target=self._work, daemon=True)
            self._worker.start()

    def _notice_records(self) -> None:
        """From the log, since a query would keep the workspaces manager from ever being idle itself."""
        position = self._log.position()
        if self._position is None:
            members = set(self._roster.names)
        else:
            tables = self._log.stored(self._position, position)
            members = {owner for table in tables for owner in of_types(table, RECORDS)["owner"].to_pylist()}
        self._position = position
        self._undigested |= members
        self._unread |= members

    def _work(self) -> None:
        try:
            for member in self._unread.copy():
                self._unread.discard(member)
                if self.step(member):
                    self._unread.add(member)
        except Exception as error:
            reported(self._manager.setup.home, error)

    def step(self, member: str) -> bool:
        """Have a model read one ended instance's notes. It says whether there may be more to do."""
        turn = Turn(new_id(), "", member, "", datetime.now(UTC), None, False, {})
        asking = Asking(self._manager, turn._replace(is_child=member in self._roster.children), is_background=True)
        if not asking.may("summarise"):
            return True  # a model may be served later
        if not (found := Reading(**self._serve(member, NextReading()))).notes:
            return False
        ids = dict(enumerate(found.notes, 1))
        shown = {str(number): found.notes[id] for number, id in ids.items()}
        given = asking.ask("brief", Highlights, {"notes": shown}, tuple(found.notes))
        self._tries = 0 if given else (self._tries + 1) % MOST_TRIES
        if self._tries:  # in the end it is left without, so that others get their turn
            return True
        chosen = set(given.reply.numbers if given else ())
        is_sound = asking.passes("brief", None if chosen <= ids.keys() else "number")
        choice = KeepChoice(instance=found.instance, notes=tuple(ids[n] for n in sorted(chosen)) if is_sound else ())
        with self._gate.together():
            if self._serve(member, choice, found.workspace)["is_done"] and asking.refusals:
                self._manager.append(asking.refusals)
        return True

    def _serve(self, member: str, operation: Operation, workspace: str = "") -> dict[str, Any]:
        return self._workspaces.serve(Seat(member, workspace, None, new_id()), operation).result
