"""An object on another node, as a Ray actor that ends with the process that made it. It is given no home."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import ray
from ray.exceptions import GetTimeoutError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from max3.actors.runtime.failures import Failure
from max3.actors.runtime.roles.report import ROLES, NodeStatus
from max3.config.errors import explain
from max3.config.offline import stay_offline


class Answer(NamedTuple):
    value: Any


class GoneError(Exception):
    """Its process has ended, or can't be reached."""


class _Host:
    def __init__(self) -> None:
        stay_offline()
        os.umask(0o077)
        self._guest: Any = None

    def call(self, make: Callable[[], object], method: str, args: tuple[Any, ...]) -> Any:
        """Nothing is raised, since Ray would log the message on that node."""
        try:
            self._guest = self._guest or make()
            return getattr(self._guest, method)(*args)
        except Exception as error:
            return Failure(explain(error))


class Outpost:
    """It takes one call at a time. Nothing here waits for the node for longer than it is told to."""

    def __init__(self, node_id: str, make: Callable[[], object]) -> None:
        self.node_id, self._make = node_id, make
        there = NodeAffinitySchedulingStrategy(node_id, soft=False)
        self._actor: Any = (
            ray.remote(_Host).options(num_cpus=0, enable_task_events=False, scheduling_strategy=there).remote()
        )
        self._pending: Any = None

    def send(self, method: str, *args: Any) -> None:
        self._pending = self._actor.call.remote(self._make, method, args)

    def receive(self, wait_s: float) -> Answer | None:
        """None if the call is still under way."""
        try:
            answer = Answer(ray.get(self._pending, timeout=wait_s))
        except GetTimeoutError:
            return None
        except RayError:
            raise GoneError from None
        self._pending = None  # or Ray would hold the answer until the next
        return answer

    def close(self) -> None:
        threading.Thread(target=self._kill, daemon=True).start()

    def _kill(self) -> None:
        with suppress(RayError):
            ray.kill(self._actor)


def living_nodes() -> list[NodeStatus]:
    """As Ray believes, which is for a minute after a link is cut."""
    here = ray.get_runtime_context().get_node_id()
    return [
        NodeStatus(
            id=node["NodeID"],
            address=node["NodeManagerAddress"],
            state="home" if node["NodeID"] == here else "joining",
            roles=tuple(role for role in ROLES if node["Resources"].get(role)),
        )
        for node in ray.nodes()
        if node["Alive"]
    ]
