"""Let requests in. A member's go one at a time, and one that erases waits until nobody else's is at work."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from max3.actors.manager import Manager, concurrent
from max3.actors.orchestrator.admission.gate import Gate
from max3.actors.orchestrator.admission.roster import Roster
from max3.events.envelope import Draft
from max3.events.registry import Payload


class Usher:
    """A name's lock is always taken before the gate, and never inside it. While it is held, that member stays."""

    def __init__(self, manager: Manager) -> None:
        self._manager, self.roster, self.gate = manager, Roster(manager), Gate()
        self._speaking: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def speaking(self, name: str) -> threading.Lock:
        return self._speaking[name]

    @contextmanager
    def entered(self, name: str, is_erasing: bool = False) -> Iterator[None]:
        with self.speaking(name), self.gate.alone() if is_erasing else self.gate.together():
            yield

    def admit(self, name: str) -> str:
        """A member's ID, for work that goes on without their lock. A new name makes a member."""
        with self.speaking(name):
            return self.roster.admit(name)

    @concurrent
    def record(self, name: str, key: str, payload: Payload, joins: bool = True) -> None:
        """Log one personal event outside any turn. A new name makes a member if it `joins`, or else nothing is kept."""
        self._manager.setup.home.require_writable()
        with self.entered(name):
            if member := self.roster.admit(name) if joins else self.roster.id_of(name):
                self._manager.append([Draft(payload, key, owner=member, once=f"{member}/{key}/{payload.type}")])
