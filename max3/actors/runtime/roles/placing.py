"""Give each role to a node that offers it and answers, and log each loss and return."""

import threading
from collections.abc import Callable, Mapping
from typing import Protocol

from max3.actors.manager import WRITER, Runtime
from max3.actors.runtime.failures import reported
from max3.actors.runtime.roles.board import Board, Placement
from max3.actors.runtime.roles.membership import GUARD
from max3.actors.runtime.roles.report import ROLES, NodeStatus, Role
from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.upkeep import Repaired

ROUND_S = 1.0
LEFT = "It has left the cluster. Run `max3 node join` on it again."
OPEN = f"The cluster asks for no token. {GUARD}"


class Checker(Protocol):
    def check(self) -> NodeStatus: ...

    def close(self) -> None: ...


class Placer:
    def __init__(
        self,
        home: Home,
        runtime: Runtime,
        living: Callable[[], list[NodeStatus]],
        checker: Callable[[NodeStatus], Checker],
        is_guarded: bool,
        warm_ups: Mapping[Role, Callable[[], None]],
    ) -> None:
        self._home, self._runtime, self._board = home, runtime, Board(home)
        self._living, self._checker, self._is_guarded = living, checker, is_guarded
        self._warm_ups = warm_ups
        self._checkers: dict[str, Checker] = {}  # by node ID
        self._placement = Placement()
        self._displaced: set[Role] = set()
        self._unlogged: list[Draft] = []
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], daemon=True) for job in (self.place, self.log)
        ]

    def start(self) -> None:
        """The log has a thread of its own, so that a writer which is being restarted holds up no heartbeat."""
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join(ROUND_S)
        self._board.clear()

    def _repeat(self, job: Callable[[], None]) -> None:
        is_failing = False
        while not self._stopping.is_set():
            try:
                job()
                is_failing = False
            except Exception as error:
                if not is_failing:
                    reported(self._home, error)
                is_failing = True
            self._stopping.wait(ROUND_S)

    def place(self) -> None:
        nodes, before = self._survey(), self._placement.away
        away: dict[Role, NodeStatus] = {}
        for role in ROLES:
            able = [node for node in nodes if node.state == "up" and role in node.roles]
            if able:  # it stays where it is, as its models are loaded there
                away[role] = before[role] if before.get(role) in able else able[0]
        if (placement := Placement(nodes=tuple(nodes), away=away)) != self._placement:
            self._board.post(placement)
            self._placement = placement
        for role in ROLES:
            if repaired := self._change(role, before.get(role), away.get(role)):
                self._unlogged.append(Draft(repaired, new_id(), once=new_id()))
            if role in self._warm_ups and away.get(role) not in (None, before.get(role)):
                threading.Thread(target=self._warm_ups[role], daemon=True).start()

    def log(self) -> None:
        while self._unlogged:
            self._runtime.call(WRITER, "append", self._unlogged[:1])
            del self._unlogged[0]

    def _survey(self) -> list[NodeStatus]:
        """A node that has left is listed until another has its address."""
        nodes = [self._checked(node) for node in self._living()]
        for gone in self._checkers.keys() - {node.id for node in nodes}:
            self._checkers.pop(gone).close()
        addresses = {node.address for node in nodes}
        left = [node for node in self._placement.nodes if node.address not in addresses]
        nodes += [node.model_copy(update={"state": "lost", "problem": LEFT}) for node in left]
        return sorted(nodes, key=lambda node: (node.state != "home", node.address, node.id))

    def _checked(self, node: NodeStatus) -> NodeStatus:
        if node.state == "home":
            return node
        if not self._is_guarded:
            return node.model_copy(update={"state": "refused", "problem": OPEN})
        if not node.roles:
            return node.model_copy(update={"state": "up"})
        if node.id not in self._checkers:
            self._checkers[node.id] = self._checker(node)
        return self._checkers[node.id].check()

    def _change(self, role: Role, old: NodeStatus | None, new: NodeStatus | None) -> Repaired | None:
        was_displaced = role in self._displaced
        if old == new or not (old or was_displaced):
            return None
        diagnosis = f"The node {old.address} stopped answering." if old else "A node that offers it answers again."
        found = {"fault": "lost_node", "subject": role, "diagnosis": diagnosis}
        if new:
            self._displaced.discard(role)
            return Repaired.model_validate(found | {"repair": f"Moved it to {new.address}.", "outcome": "repaired"})
        self._displaced.add(role)
        remedy = "Check that machine and its link, and run `max3 node join` on it if that has stopped."
        return Repaired.model_validate(found | {"repair": "Brought it home.", "outcome": "contained", "remedy": remedy})
