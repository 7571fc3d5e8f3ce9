"""What `max3 node` refuses before it starts Ray. test_machines.py runs it."""

import os
import socket
import subprocess
import sys

import pytest

from max3.actors.runtime.forking import worker
from max3.actors.runtime.roles import membership
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.interfaces import nodes, rejoining


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv(membership.TOKEN, raising=False)
    monkeypatch.setenv(membership.TOKEN_PATH, str(tmp_path / "token"))
    monkeypatch.setattr("max3.config.home.runtime_root", lambda: tmp_path / "sockets")
    (made := Home(tmp_path / "home")).create()
    return made


@pytest.mark.parametrize("address", ["", "6379", ":6379", "0.0.0.0:6379", "127.0.0.1:0", "127.0.0.1:99999"])
def test_an_address_must_be_one_machines(home, address):
    with pytest.raises(MaxError, match="no HOST:PORT"):
        nodes.head(home, address, print)


def test_a_head_needs_a_free_port_and_a_node_needs_a_token(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        with pytest.raises(MaxError, match="free port"):
            nodes.head(home, address, print)
        with pytest.raises(MaxError, match="no token at"):
            nodes.join(home, address, ["think"], print)


def test_a_cluster_that_admits_anyone_is_neither_joined_nor_rejoined(home, monkeypatch):
    membership.token_path().write_text("0" * 64)
    membership.remember(home, "127.0.0.1:1")
    for module in (nodes, rejoining):
        monkeypatch.setattr(module, "require_cluster", lambda address: None)
    for module in (membership, rejoining):
        monkeypatch.setattr(module, "knock", lambda *_: "admitted")
    with pytest.raises(MaxError, match="asks for no token"):
        nodes.join(home, "127.0.0.1:1", ["think"], print)
    assert rejoining.last_cluster(home, []) is None


def test_a_worker_has_the_accounts_home_and_not_rays(tmp_path):
    (script := tmp_path / "script.py").write_text("import os; print(os.path.expanduser('~'))")
    told = {"MAX_RAY_WORKER": str(script), "MAX_RAY_TEMPLATE": str(tmp_path / "none"), "MAX_RAY_WORKERS_HOME": "/ana"}
    assert subprocess.check_output([sys.executable, worker.__file__], env=os.environ | told) == b"/ana\n"
