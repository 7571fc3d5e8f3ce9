"""Ask a role's node to do some work, without ever hanging on it."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from max3.actors.runtime.failures import Failure
from max3.actors.runtime.roles.board import Board
from max3.actors.runtime.roles.report import NodeStatus, Role
from max3.config.errors import MaxError
from max3.config.home import Home

if TYPE_CHECKING:
    from max3.actors.runtime.roles.outpost import Outpost

LOOK_S = 0.2  # between looks at the board, while a call is under way
HUNG_S = 120  # a call that is this long overdue is no model's first load, and its process is replaced


class AwayError(MaxError):
    """The work was not done there. Whoever can do it at home does so."""


class Away:
    """`make` builds the object that does the work. It travels by value, so it must hold no path into the home.

    A new node, or a new process on it, gets a new object.
    """

    def __init__(self, home: Home, role: Role, make: Callable[[], object]) -> None:
        self._board, self._role, self._make = Board(home), role, make
        self._outpost: Outpost | None = None
        self._overdue_since: float | None = None
        self._turn = threading.Lock()

    @property
    def is_placed(self) -> bool:
        return self._board.node_of(self._role) is not None

    def call(self, method: str, *args: Any, within_s: float, meanwhile: Callable[[], None] = lambda: None) -> Any:
        """A call that takes longer goes on there, and until it ends the next ones fail at once."""
        if not self._turn.acquire(blocking=False):
            raise AwayError(f"The {self._role} node is busy. Try again.")
        try:
            if not (node := self._board.node_of(self._role)):
                self.close()
                raise AwayError(f"No node has the {self._role} role just now. See `max3 status`.")
            outcome = self._exchange(node, method, args, time.monotonic() + within_s, meanwhile)
        finally:
            self._turn.release()
        if isinstance(outcome, Failure):
            self._board.note(self._role, problem := f"On {node.address}: {outcome.message}")
            raise AwayError(problem)
        self._board.note(self._role)
        return outcome

    def _exchange(
        self, node: NodeStatus, method: str, args: tuple[Any, ...], deadline: float, meanwhile: Callable[[], None]
    ) -> Any:
        from max3.actors.runtime.roles.outpost import GoneError, Outpost

        late = Failure("it has not answered in time, as when it first loads a model. Try again.")
        is_hung = self._overdue_since is not None and time.monotonic() - self._overdue_since > HUNG_S
        if self._outpost and self._outpost.node_id != node.id:
            self.close()
        try:
            if self._outpost and self._overdue_since is not None and not self._outpost.receive(LOOK_S / 10):
                if not is_hung:
                    return late
                self.close()
            outpost = self._outpost = self._outpost or Outpost(node.id, self._make)
            outpost.send(method, *args)
            self._overdue_since = deadline
            while not (answer := outpost.receive(LOOK_S)):
                if self._board.node_of(self._role) != node:
                    raise GoneError
                if time.monotonic() > deadline:
                    return late
                meanwhile()
        except GoneError:
            self.close()
            return Failure("the node, or MAX's process on it, was lost. See `max3 status`.")
        self._overdue_since = None
        return answer.value

    def close(self) -> None:
        """End its process there, and so free its memory. The next call starts another."""
        if outpost := self._outpost:
            outpost.close()
        self._outpost = self._overdue_since = None
