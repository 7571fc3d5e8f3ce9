"""The running resident, its actors and its model server."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from max3.actors.reports import SILENT, Status
from max3.actors.router.served import Served
from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.connection import Connection
from max3.interfaces.doctor.permissions import has_runtime
from max3.interfaces.doctor.signs import Sign, failure, note, ok
from max3.interfaces.processes import resident_process

RESTART = "max3 down && max3 up"
ANSWER_S = 8
STARTING_S = 120  # a resident that is younger may still be starting its actors
CATCHING_UP = "catching up"


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    if not has_runtime() or not (resident := resident_process(home)):
        yield ok("MAX is not running. Any command that needs it starts it.")
    elif status := _status(home):
        yield from _of_the_actors(status)
        yield from lost_nodes(status)
    elif time.time() - resident.create_time() < STARTING_S and resident.status() != "stopped":
        yield note("MAX is still starting.", "max3 status")
    else:
        yield failure(f"MAX is running (pid {resident.pid}), but gave no answer in {ANSWER_S} s.", RESTART)
    if has_runtime() and (served := Served.read(home)):
        yield _of_the_server(served)


def _status(home: Home) -> Status | None:
    """On a thread that nothing waits for, since a resident that hangs never answers."""
    answer: Future[Any] = Future()

    def ask() -> None:
        connection = Connection(home, "", lambda progress: None, lambda notice: None)
        try:
            answer.set_result(connection.call_if_running("status", {}))
        except Exception as error:
            answer.set_exception(error)
        finally:
            connection.close()

    threading.Thread(target=ask, daemon=True).start()
    try:
        return Status(**found) if (found := answer.result(ANSWER_S)) else None
    except TimeoutError:
        return None


def _of_the_actors(status: Status) -> Iterator[Sign]:
    if not (ill := [actor for actor in status.actors if not actor.healthy]):
        yield ok(f"MAX is running, and all {len(status.actors)} actors are healthy.")
    for actor in ill:
        found = f"{actor.name}: {(actor.problem or '').rstrip('.')}."
        if actor.problem == SILENT:
            yield failure(f"{found} The watchdog restarts such an actor.", "sleep 30 && max3 repairs")
        else:
            yield note(found, "max3 status") if CATCHING_UP in found else failure(found, RESTART)
    for actor in status.actors:
        yield from (note(f"Event {at} crashed {actor.name}, and is set aside.", "max3 retry") for at in actor.set_aside)
    yield from (note(notice, "max3 repairs") for notice in status.notices)


def lost_nodes(status: Status) -> Iterator[Sign]:
    """No failure, since home does their work."""
    for node in status.nodes:
        if node.problem:
            yield note(f"The node {node.address} is {node.state}. {node.problem}", "max3 status")
    yield from (note(f"The {role.role} role: {role.problem}", "max3 status") for role in status.roles if role.problem)


def _of_the_server(served: Served) -> Sign:
    if served.state == "failed":
        return failure(f"The model server could not start: {served.problem}.", "max3 llm serve")
    if not served.supervisor.find():
        is_up = bool(served.server and served.server.find())
        return note(f"The model server {'has lost its supervisor' if is_up else 'is gone'}.", "max3 llm serve")
    return ok(f"The model server is {served.state}.")
