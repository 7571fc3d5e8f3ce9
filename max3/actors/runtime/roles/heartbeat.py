"""Whether a node answers. Ray takes a minute to notice a cut link, so MAX asks for itself."""

import time
from collections.abc import Callable
from importlib.metadata import version

from max3.actors.runtime.roles.outpost import GoneError, Outpost
from max3.actors.runtime.roles.report import NodeStatus

SILENT_S = 5  # far more than a busy node takes, and about as long as anyone waits for a reply
FIRST_ANSWER_S = 60  # which must start a process
RETRY_S = 5  # so that a node without MAX isn't made to start one every second
UNFIT = "MAX does not start there. Install the same MAX on it, and run `max3 node join`."


class Pulse:
    """It has a process of its own, so that no work can hold up its answer."""

    def beat(self) -> str:
        return version("max3")


class Heartbeat:
    def __init__(self, node: NodeStatus, clock: Callable[[], float] = time.monotonic) -> None:
        self._node, self._clock = node, clock
        self._outpost: Outpost | None = None
        self._asked_at, self._retry_at = clock(), 0.0
        self._version: object = None
        self._own_version = Pulse().beat()

    def check(self) -> NodeStatus:
        """It never waits: each check collects the answer to the last."""
        now = self._clock()
        try:
            if not self._outpost and now >= self._retry_at:
                self._outpost = Outpost(self._node.id, Pulse)
                self._outpost.send("beat")
            elif self._outpost and (answer := self._outpost.receive(0.02)):
                self._version, self._asked_at = answer.value, now
                self._outpost.send("beat")
        except GoneError:
            self.close()
            self._retry_at = now + (0 if self._version else RETRY_S)
        return self._node.model_copy(update=self._verdict(now - self._asked_at))

    def _verdict(self, silent_s: float) -> dict[str, str]:
        if self._version is None:
            is_unfit = self._retry_at or silent_s > FIRST_ANSWER_S
            return {"state": "refused", "problem": UNFIT} if is_unfit else {"state": "joining"}
        if self._version != self._own_version:
            return {"state": "refused", "problem": f"It has another version of MAX. Install {self._own_version} there."}
        if silent_s > SILENT_S:
            return {"state": "lost", "problem": "It does not answer. Check the machine and its link."}
        return {"state": "up"}

    def close(self) -> None:
        if self._outpost:
            self._outpost.close()
        self._outpost = None
