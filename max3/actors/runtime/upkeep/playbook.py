"""Run the plays on one thread of the resident, and log what came of each."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from max3.actors.manager import WRITER, Runtime, Setup
from max3.actors.runtime.failures import reported
from max3.actors.runtime.upkeep.disk import Disk
from max3.actors.runtime.upkeep.fragments import Fragments
from max3.actors.runtime.upkeep.other_servers import OtherServers
from max3.actors.runtime.upkeep.own_server import OwnServer
from max3.actors.runtime.upkeep.play import Play
from max3.actors.runtime.upkeep.projections import Projections
from max3.actors.runtime.upkeep.sources import Sources
from max3.actors.runtime.upkeep.trail import Trail
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.envelope import Draft
from max3.events.upkeep import Repaired

ROUND_S = 2
AFTER_AN_ERROR_S = 60  # of a play itself, as when its actor is away


class Playbook:
    def __init__(self, setup: Setup, runtime: Runtime, relaunch: Callable[[Home], bool]) -> None:
        """`relaunch` starts the model server on record again, and says whether it did."""
        self._home, self._runtime = setup.home, runtime
        self.trail = Trail(setup.home)
        scene = setup, runtime, self.trail
        # The disk comes first, since the others need room, and those that may wait for an actor come last.
        plays = Disk(*scene), OwnServer(*scene, relaunch), OtherServers(*scene)
        self._plays: tuple[Play, ...] = (*plays, Projections(*scene), Sources(*scene), Fragments(*scene))
        self._due_at = dict.fromkeys(self._plays, 0.0)
        self._warned: set[str] = set()  # the members who have heard that the disk is nearly full
        self._is_stopped = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._keep_going, name="playbook", daemon=True).start()

    def stop(self) -> None:
        """It doesn't wait. What a stop cuts short is no failed repair, and is not logged."""
        self._is_stopped.set()

    def _keep_going(self) -> None:
        while not self._is_stopped.wait(ROUND_S):
            self.round(time.monotonic())

    def round(self, now: float) -> None:
        """Run each play that is due by this clock. A replayed home has no effects, so none is."""
        for play in self._plays:
            if self._home.read_only or self._is_stopped.is_set() or now < self._due_at[play]:
                continue
            self._due_at[play] = now + play.every_s
            try:
                self.trail.read()
                for made in play.run():
                    self.trail.note(made)
                    self._warned = set() if made.fault == Disk.fault else self._warned
                    self._log()
            except Exception as error:
                reported(self._home, error)
                self._due_at[play] = now + AFTER_AN_ERROR_S
        self._log()

    def _log(self) -> None:
        """What the log can't take, as on a full disk, waits for the next round."""
        if (waiting := self.trail.unlogged) and not self._is_stopped.is_set():
            fields = [(entry.id, entry.model_dump(exclude={"id", "time"})) for entry in waiting]
            with suppress(MaxError, OSError):
                self._runtime.call(WRITER, "append", [Draft(Repaired(**made), key, once=key) for key, made in fields])
                self.trail.read()
                self.trail.unlogged = []

    def needs(self) -> list[str]:
        """What is left for a person to do, for `max3 status`."""
        faults = dict.fromkeys(play.fault for play in self._plays)
        return [entry.remedy for fault in faults for entry in self.trail.unresolved(fault).values() if entry.remedy]

    def warnings(self, member: str) -> list[str]:
        """That the disk is nearly full: once for each member, each time that it happens."""
        found = [entry.remedy for entry in self.trail.unresolved(Disk.fault).values() if entry.remedy]
        if not found or member in self._warned:
            return []
        self._warned.add(member)
        return found
