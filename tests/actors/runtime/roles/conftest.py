"""A node in this process. Its work, and all that crosses to it by pickle, are real; Ray's part is left out."""

import pickle

import pytest

from max3.actors.runtime.roles import outpost, speaking
from max3.actors.runtime.roles.board import Board, Placement
from max3.actors.runtime.roles.report import ROLES, NodeStatus

NODE = NodeStatus(id="n1", address="10.0.0.2", state="up", roles=ROLES)


class Node:
    def __init__(self):
        self.received, self.is_silent, self.is_dead, self.on_call = [], False, False, lambda method: None

    def place(self, home, *roles):
        Board(home).post(Placement(nodes=(NODE,), away=dict.fromkeys(roles, NODE)))

    def methods(self):
        return [pickle.loads(call)[1] for call in self.received]


@pytest.fixture
def node(monkeypatch):
    made = Node()

    class Outpost:
        def __init__(self, node_id, make):
            self.node_id, self._make, self._host = node_id, make, object.__new__(outpost._Host)
            self._host._guest = None

        def send(self, method, *args):
            self._call = pickle.dumps((self._make, method, args))
            made.received.append(self._call)
            made.on_call(method)

        def receive(self, wait_s):
            if made.is_dead:
                raise outpost.GoneError
            return None if made.is_silent else outpost.Answer(self._host.call(*pickle.loads(self._call)))

        def close(self):
            pass

    monkeypatch.setattr(outpost, "Outpost", Outpost)
    monkeypatch.setattr("max3.actors.runtime.roles.heartbeat.Outpost", Outpost)
    yield made
    speaking._away.cache_clear()
