from types import SimpleNamespace

import pytest

from max3.actors.runtime.roles import heartbeat, membership
from max3.actors.runtime.roles.away import Away, AwayError
from max3.actors.runtime.roles.board import Board
from max3.actors.runtime.roles.placing import Placer
from max3.actors.runtime.roles.report import NodeStatus
from max3.config.home import Home
from max3.interfaces.processes import stop
from max3.interfaces.rejoining import last_cluster

HERE = NodeStatus(id="h", address="10.0.0.1", state="home")


def offering(name, address, *roles):
    return NodeStatus(id=name, address=address, state="joining", roles=roles)


@pytest.fixture
def home(tmp_path):
    (made := Home(tmp_path)).create()
    yield made
    Board(made).clear()


class Cluster:
    def __init__(self, home, *nodes, is_guarded=True):
        self.board, self.nodes, self.now, self.logged = Board(home), [HERE, *nodes], 0.0, []
        writer = SimpleNamespace(call=lambda _, __, drafts: self.logged.extend(draft.payload for draft in drafts))
        self.placer = Placer(home, writer, lambda: self.nodes, self._heartbeat, is_guarded, {})

    def _heartbeat(self, node):
        return heartbeat.Heartbeat(node, lambda: self.now)

    def after(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.placer.place()
        self.placer.log()
        return {role.role: role.node for role in self.board.roles() if role.node}


def test_a_silent_node_loses_its_roles_and_gets_them_back(home, node):
    cluster = Cluster(home, offering("a", "10.0.0.2", "speak"))
    assert cluster.after(2) == {"speak": "10.0.0.2"}
    node.is_silent = True
    assert cluster.after(3)
    assert cluster.logged == []
    assert cluster.after(60) == {}
    node.is_silent = False
    assert cluster.after(1) == {"speak": "10.0.0.2"}
    assert [(each.subject, each.outcome) for each in cluster.logged] == [("speak", "contained"), ("speak", "repaired")]


def test_a_role_moves_to_a_node_that_stood_by_and_stays_there(home, node):
    cluster = Cluster(home, offering("a", "10.0.0.2", "think"), offering("b", "10.0.0.3", "think"))
    assert cluster.after(2) == {"think": "10.0.0.2"}
    del cluster.nodes[1]
    assert cluster.after(1) == {"think": "10.0.0.3"}
    assert [each.state for each in cluster.board.placement().nodes] == ["home", "lost", "up"]
    cluster.nodes.append(offering("c", "10.0.0.2", "think"))
    assert cluster.after(2) == {"think": "10.0.0.3"}
    assert [each.state for each in cluster.board.placement().nodes] == ["home", "up", "up"]
    assert [each.outcome for each in cluster.logged] == ["repaired"]


def test_nothing_is_sent_in_a_cluster_that_asks_for_no_token(home, node):
    cluster = Cluster(home, offering("a", "10.0.0.2", "think"), is_guarded=False)
    assert cluster.after(3) == {}
    assert "RAY_AUTH_MODE" in cluster.board.placement().nodes[1].problem
    assert node.received == []


def test_a_node_without_this_max_gets_no_role(home, node, monkeypatch):
    cluster, node.is_dead = Cluster(home, offering("a", "10.0.0.2", "think")), True
    assert cluster.after(3) == {}
    assert "does not start" in cluster.board.placement().nodes[1].problem
    node.is_dead = False
    monkeypatch.setattr(heartbeat, "version", lambda _: "0.0.0")
    assert cluster.after(10) == {}
    assert "another version" in cluster.board.placement().nodes[1].problem


def test_a_call_gives_up_when_its_role_is_taken_from_the_node(home, node):
    node.place(home, "think")
    node.is_silent = True
    with pytest.raises(AwayError, match="lost"):
        Away(home, "think", dict).call("keys", within_s=1e6, meanwhile=lambda: node.place(home))


def test_no_call_queues_behind_a_late_one_or_gets_its_answer(home, node):
    node.place(home, "speak")
    away, node.is_silent = Away(home, "speak", dict), True
    for _ in range(3):
        with pytest.raises(AwayError, match="in time"):
            away.call("get", "key", "stale", within_s=0)
    assert len(node.received) == 1
    node.is_silent = False
    assert away.call("get", "key", "fresh", within_s=0) == "fresh"


def test_a_failure_there_is_shown_without_its_message(home, node):
    node.place(home, "watch")
    with pytest.raises(AwayError):
        Away(home, "watch", dict).call("pop", "zanzibar", within_s=1)
    assert "KeyError" in (problem := Board(home).roles()[2].problem)
    assert "zanzibar" not in problem


def test_a_cluster_that_has_gone_is_mentioned_until_max_is_stopped(home):
    membership.remember(home, "no address")
    assert last_cluster(home, notices := []) is None
    assert "could not rejoin" in notices[0]
    stop(home)
    assert last_cluster(home, notices := []) is None
    assert notices == []
