import socket
from contextlib import ExitStack

import pytest

from tests.actors.router.routed import BLUE, RED, Routed
from tests.stand_ins.models import Scripted


@pytest.fixture
def stack():
    with ExitStack() as made:
        yield made


@pytest.fixture
def routed(tmp_path, stack):
    def make(cloud=None, **llm):
        household = Routed(tmp_path / "home", embed=False, llm={"timeout_s": 120, **llm}, cloud=cloud or {})
        stack.callback(household.stop)
        return household

    return make


@pytest.fixture
def server(stack):
    return stack.enter_context(Scripted(lambda _: RED))


@pytest.fixture
def other(stack):
    return stack.enter_context(Scripted(lambda _: BLUE, models=("other",)))


@pytest.fixture
def dead(stack):
    """A port of our own, where nothing listens."""
    held = stack.enter_context(socket.socket())
    held.bind(("127.0.0.1", 0))
    return f"127.0.0.1:{held.getsockname()[1]}"
