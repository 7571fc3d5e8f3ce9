"""The real client, and the server's real dispatch, over a `Household`: no socket, no other process and no Ray."""

import json
from contextlib import contextmanager
from types import SimpleNamespace

from pydantic_core import to_jsonable_python

from max3.actors.manager import peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.interfaces.client import Resident
from tests.household import Household


@contextmanager
def opened(folder, **options):
    household = Household(folder, **options)
    try:
        yield household
    finally:
        household.stop()


def resident_of(household, user=None, *, repeats=False):
    """If it `repeats`, each first answer is lost in a crash, so that the client sends its request again."""
    from max3.interfaces.server import Server

    server = Server(household.home, None, None)
    server.supervisor = SimpleNamespace(orchestrator=peer(household, Orchestrator), runtime=household)

    def exchange(op, fields):
        if op == "notices":  # the server answers it before its dispatch, even while it starts
            return server.supervisor.orchestrator.news.collect(fields["user"])
        return to_jsonable_python(server._run(op, json.loads(json.dumps(fields, default=str))), fallback=str)

    def twice(op, fields):
        exchange(op, fields)
        return exchange(op, fields)

    resident = Resident(household.home.root, user)
    resident._connection._connect, resident._connection._exchange = lambda: True, twice if repeats else exchange
    return resident
