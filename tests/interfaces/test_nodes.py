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
from max3.interfaces import nodes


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


@pytest.mark.parametrize(("admits", "told"), [("disabled", "asks for no token"), (None, "token doesn't hold it")])
def test_an_open_cluster_is_told_from_a_wrong_token(home, monkeypatch, admits, told):
    membership.token_path().write_text("0" * 64)
    monkeypatch.setattr(nodes, "require_cluster", lambda address: None)
    monkeypatch.setattr(membership, "knock", lambda _, env: "admitted" if env["RAY_AUTH_MODE"] == admits else "refused")
    with pytest.raises(MaxError, match=told):
        nodes.join(home, "127.0.0.1:1", ["think"], print)


def test_a_start_that_fails_is_tried_again_only_if_the_link_failed_too(home, monkeypatch):
    def fail(*_):
        raise MaxError("Ray did not start.")

    membership.token_path().write_text("0" * 64)
    knocks = ["admitted", "unanswered", "admitted", "admitted"]
    monkeypatch.setattr(nodes, "_knock", lambda address: knocks.pop(0))
    monkeypatch.setattr(nodes, "_run", fail)
    with pytest.raises(MaxError, match="did not start"):
        nodes.join(home, "127.0.0.1:1", ["think"], print)
    assert knocks == []


def test_a_worker_has_the_accounts_home_and_not_rays(tmp_path):
    (script := tmp_path / "script.py").write_text("import os; print(os.path.expanduser('~'))")
    told = {"MAX_RAY_WORKER": str(script), "MAX_RAY_TEMPLATE": str(tmp_path / "none"), "MAX_RAY_WORKERS_HOME": "/ana"}
    assert subprocess.check_output([sys.executable, worker.__file__], env=os.environ | told) == b"/ana\n"
