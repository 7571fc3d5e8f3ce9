"""The plays for a model server that has gone."""

import shutil
import socket
import sys
import time
from datetime import timedelta
from pathlib import Path

from max3.actors.router.served import Served, ready_server
from max3.config.liveness import wait_gone
from max3.config.settings import Vllm
from max3.interfaces.serving import control
from tests.actors.runtime.upkeep.plays import Plays
from tests.interfaces.local import opened

STAND_IN = (sys.executable, "-S", str(Path(__file__).parents[2] / "router" / "stand_in.py"))


def kill(*identities):
    processes = [identity.find() for identity in identities]
    for process in processes:
        process.kill()
    wait_gone(processes, 60)


def next_event(plays):
    deadline = time.monotonic() + 60
    while not (events := plays.round()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return events


def test_its_own_server_is_started_again_until_it_is_stopped(household, tmp_path):
    home, plays = household.home, Plays(household)
    try:
        control.serve(home, Vllm(model=str(tmp_path), command=STAND_IN), None, lambda progress: None)
        assert plays.round() == []
        kill(Served.read(home).server)
        assert next_event(plays) == [("vllm", "repaired")]
        assert plays.logged()[-1].diagnosis == "It ended: Killed."

        (tmp_path / "broken").touch()
        kill((served := Served.read(home)).supervisor, served.server)
        assert next_event(plays) == [("vllm", "failed")]
        failed = Served.read(home).supervisor
        assert (plays.round(2), Served.read(home).supervisor) == ([], failed)
        assert "max3 llm status" in plays.playbook.needs()[0]
        assert household.ask("my hat is brown").kind == "ack"

        (tmp_path / "broken").unlink()
        plays.ahead = timedelta(minutes=2)
        assert next_event(plays) == [("vllm", "repaired")]
        assert (ready_server(home).model, plays.playbook.needs()) == (str(tmp_path), [])
        control.stop(home)
        assert (plays.round(2), Served.read(home), control.relaunch(home)) == ([], None, False)
    finally:
        control.stop(home)
        shutil.rmtree(home.runtime, ignore_errors=True)


def test_another_s_server_is_only_reported(tmp_path):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        with opened(tmp_path, embed=False, llm={"url": f"127.0.0.1:{server.getsockname()[1]}"}) as household:
            plays = Plays(household)
            assert (plays.round(), plays.round(3)) == ([], [("llm.url", "contained")])
            assert "llm.url is gone" in plays.playbook.needs()[0]
            assert Served.read(household.home) is None
            server.listen()
            assert (plays.round(2), plays.playbook.needs()) == ([("llm.url", "repaired")], [])
