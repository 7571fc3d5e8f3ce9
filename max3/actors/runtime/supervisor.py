"""Start the managers, watch them and stop them. Ray itself restarts one that dies, or that the watchdog kills."""

import threading
import time
from contextlib import suppress
from typing import Any

import psutil

from max3.actors.knowledge.manager import Knowledge
from max3.actors.learner.pace import Desk
from max3.actors.machine.meter import enlist
from max3.actors.manager import WRITER, Manager, Setup, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.reports import SILENT, ActorStatus, Progress, Replayed, Retried
from max3.actors.runtime import cluster, shell
from max3.actors.runtime.failures import unwrapped
from max3.actors.runtime.roles.board import Board
from max3.actors.runtime.roles.placing import Placer
from max3.actors.runtime.upkeep.watching.rounds import Rounds
from max3.actors.wiring import EARLY, LATE, wanted
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.liveness import is_alive, wait_gone
from max3.storage.log.reader import LogReader

HEALTH_TIMEOUT_S, WIND_DOWN_TIMEOUT_S, LATE_START_S = 2, 8, 20
FAR_BEHIND = 10_000  # events; fewer are read before anyone could read about it


class Supervisor:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.runtime = shell.RayRuntime(home)
        self.orchestrator = peer(self.runtime, Orchestrator)
        self._late: dict[str, threading.Thread] = {}  # each ends when its manager has first caught up
        self._late_by = 0.0
        self._is_launched = self._is_guest = False
        self._placer: Placer | None = None
        self._daemons: list[psutil.Process] = []
        self._rounds: Rounds | None = None

    def launch(self, setup: Setup, ray_address: str | None) -> None:
        enlist(self._home)
        self._rounds = Rounds(setup, self.runtime, lambda: list(self.runtime.handles))
        Board(self._home).clear()  # of a resident that was killed
        if ray_address:
            cluster.join(self._home, ray_address)
            if not self._home.read_only:
                self._placer = cluster.placer(setup, self.runtime)
                self._placer.start()
            self._is_guest = True
        else:
            self._daemons = cluster.start_private(self._home.ray)
        late = [kind.name for kind in wanted(setup.settings, LATE)]
        for kind in EARLY:
            peers = [*self.runtime.handles, *(late if kind is Orchestrator else ())]
            self.runtime.handles[kind.name] = shell.launch(kind, setup, peers)
        self._is_launched = True

    def launch_late(self, setup: Setup) -> None:
        """Returns at once. A call that needs one of them waits for it."""
        self._late_by = time.monotonic() + LATE_START_S
        for kind in wanted(setup.settings, LATE):
            handle = shell.launch(kind, setup, [WRITER])
            self._late = self._late | {kind.name: threading.Thread(target=self._await, args=[kind], daemon=True)}
            self.runtime.handles = self.runtime.handles | {kind.name: handle}  # other threads are reading it
            self._late[kind.name].start()

    def _await(self, kind: type[Manager]) -> None:
        with suppress(MaxError):  # its health will say why
            peer(self.runtime, kind).caught_up()

    def _started(self) -> shell.Handles:
        starting = {name for name, thread in self._late.items() if thread.is_alive()}
        return {name: handle for name, handle in self.runtime.handles.items() if name not in starting}

    def await_ready(self) -> list[str]:
        """Returns once every early manager has caught up, with whatever they have to tell the household."""
        peer(self.runtime, Knowledge).resume()
        return [notice for kind in EARLY for notice in peer(self.runtime, kind).notices()]

    def _health(self, handles: shell.Handles | None = None) -> dict[str, Any]:
        return shell.gather(handles or self._started(), "health", HEALTH_TIMEOUT_S) if self._is_launched else {}

    def actors(self) -> list[ActorStatus]:
        """Just after a start this waits for the late ones, which would otherwise seem ill."""
        for thread in filter(threading.Thread.is_alive, self._late.values()):
            thread.join(max(0, self._late_by - time.monotonic()))
        return [
            ActorStatus(
                name=name,
                pid=found.pid,
                position=found.position,
                healthy=not found.problem,
                problem=found.problem,
                set_aside=found.set_aside,
            )
            if isinstance(found, shell.Health)
            else ActorStatus(name=name, pid=None, position=None, healthy=False, problem=SILENT)
            for name, found in self._health(self.runtime.handles).items()
        ]

    def progress(self) -> Progress | None:
        """A manager's own report or, failing that, how far one that is behind has come."""
        healths = {name: found for name, found in self._health().items() if isinstance(found, shell.Health)}
        reports = [found.progress for found in healths.values() if found.progress]
        end = LogReader(self._home).position()
        reports += [
            Progress(f"Bringing {name} up to date", found.position / end)
            for name, found in healths.items()
            if found.problem and 0 < found.position < end - FAR_BEHIND
        ]
        return reports[0] if reports else None

    def is_lost(self) -> bool:
        """Whether the cluster itself has gone. The resident then exits, and the next command starts a new one."""
        if self._has_lost_a_daemon():
            return True
        if not self._rounds or not self._rounds.watchdog.is_anyone_absent():
            return False
        return self._rounds.watchdog.has_given_up() or any(map(shell.is_gone, self._health().values()))

    def _has_lost_a_daemon(self) -> bool:
        """Ray takes up to a minute to notice."""
        return not all(map(is_alive, self._daemons))

    def replay(self) -> Replayed:
        began = time.monotonic()
        for name, outcome in shell.gather(self._started(), "rebuild", None).items():
            if isinstance(outcome, Exception):
                raise MaxError(f"The {name} manager died while it was rebuilding. Run `max3 replay` again.")
            unwrapped(outcome)
        digest = self.orchestrator.digest()
        return Replayed(
            events=LogReader(self._home).position(), digest=digest, seconds=round(time.monotonic() - began, 3)
        )

    def retry(self) -> list[Retried]:
        """Give each manager the events that it has set aside."""
        self._home.require_writable()
        tried = []
        for name, handle in self.runtime.handles.items():
            if positions := sorted(self.runtime.call(WRITER, "set_aside", name)):
                # If it dies on one, or restarts to be rid of its old state, the next call waits for it.
                unwrapped(shell.gather({name: handle}, "retry", None)[name])
                self.runtime.call(name, "caught_up")
                left = self.runtime.call(WRITER, "set_aside", name)
                tried += [Retried(manager=name, position=each, is_taken=each not in left) for each in positions]
        return tried

    def stop(self) -> None:
        """Winding down only saves the next start some work: everything acknowledged is already in the log.

        A private cluster is left for the caller to kill, since Ray's own shutdown hangs if part of it has died.
        """
        if self._rounds:
            self._rounds.end()
        if self._is_launched and not self._has_lost_a_daemon():
            shell.gather(self._started(), "wind_down", WIND_DOWN_TIMEOUT_S)
        if self._placer:
            self._placer.stop()
        if self._is_guest:
            healths = self._health(self.runtime.handles)
            processes = [psutil.Process(found.pid) for found in healths.values() if isinstance(found, shell.Health)]
            shell.end(self.runtime.handles)
            wait_gone(processes, WIND_DOWN_TIMEOUT_S)
            Desk(self._home).await_vacancy(WIND_DOWN_TIMEOUT_S)  # Ray ends a job once its actor has gone
            cluster.leave()
