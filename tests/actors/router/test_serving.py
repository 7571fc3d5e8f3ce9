import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from max3.actors.router import adapter
from max3.actors.router.calls import Call, has_model
from max3.actors.router.served import Identity, Served, ready_server
from max3.config import extras
from max3.config.errors import MaxError
from max3.config.liveness import is_alive, wait_gone
from max3.events.envelope import new_id
from max3.interfaces.cli import cli
from max3.interfaces.serving import control, family

STAND_IN = [sys.executable, "-S", str(Path(__file__).with_name("stand_in.py"))]
CALL = Call(
    use="chat", messages=[{"role": "user", "content": "zebra"}], shape={}, most_tokens=5, correlation_id=new_id()
)


@pytest.fixture
def llm(household, tmp_path, monkeypatch):
    monkeypatch.setenv("MAX3_HOME", str(household.home.root))
    monkeypatch.setenv("MAX3_VLLM__COMMAND", json.dumps(STAND_IN))
    monkeypatch.setenv("MAX3_VLLM__MODEL", str(tmp_path))
    yield lambda *words: json.loads(CliRunner().invoke(cli, ["llm", *words, "--json"], catch_exceptions=False).stdout)
    control.stop(household.home)
    shutil.rmtree(household.home.runtime, ignore_errors=True)


def test_it_is_served_restarted_and_stopped_even_without_its_supervisor(llm, household):
    home = household.home
    assert household.call("router", "complete", CALL) is None
    assert llm("serve")["available"]
    first = Served.read(home)
    assert llm("serve")["serving"]["pid"] == first.server.pid
    with pytest.raises(MaxError, match="llm stop` first"):
        llm("serve", "--model", "another")
    adapter.load().result()
    assert household.call("router", "complete", CALL).data == {}
    server = first.server.find()
    assert first.key not in f"{server.cmdline()} {llm('status')} {home.model_log.read_text()}"
    assert "zebra" not in home.model_log.read_text()

    (worker,) = server.children()
    server.kill()
    wait_gone([server], 60)
    deadline = time.monotonic() + 60
    while not (second := ready_server(home)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert (second.restarts, second.problem, is_alive(worker)) == (1, "it ended: Killed", False)
    assert household.call("router", "complete", CALL).data == {}

    supervisor, server = second.supervisor.find(), second.server.find()
    (worker,) = server.children()
    for process in (supervisor, server):
        process.kill()
    wait_gone([supervisor, server], 60)
    assert not has_model(home, household.settings)
    assert (llm("status")["serving"]["state"], is_alive(worker)) == ("unsupervised", True)
    llm("stop")
    assert (llm("status")["serving"], is_alive(worker)) == (None, False)


def test_a_failed_start_gives_its_cause_and_leaves_nothing_running(llm, household, tmp_path):
    (tmp_path / "broken").touch()
    with pytest.raises(MaxError, match=r"could not start: ValueError: No available memory for the cache blocks\. See "):
        llm("serve")
    served = Served.read(household.home)
    assert [process for process in family.members(served) if process.pid != served.supervisor.pid] == []
    assert llm("status")["serving"]["state"] == "failed"


def test_stop_spares_a_later_process_that_has_a_recorded_id(llm, household):
    with subprocess.Popen(["sleep", "600"], start_new_session=True) as stranger:
        try:
            pid, created = Identity.of(psutil.Process(stranger.pid))
            earlier = Identity(pid, created - 60)
            household.home.serving.mkdir(parents=True)
            Served(model="any", state="ready", supervisor=earlier, server=earlier).write(household.home)
            assert not control.stop(household.home)
            assert stranger.poll() is None
        finally:
            stranger.kill()


def test_what_is_missing_is_named(llm, monkeypatch, tmp_path):
    with pytest.raises(MaxError, match="There is no"):
        llm("serve", "--model", str(tmp_path / "absent"))
    monkeypatch.setenv("MAX3_VLLM__COMMAND", json.dumps([str(tmp_path / "absent")]))
    with pytest.raises(MaxError, match="no program"):
        llm("serve")
    monkeypatch.delenv("MAX3_VLLM__COMMAND")
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(MaxError, match="needs the gpu extra"):
        llm("serve")
