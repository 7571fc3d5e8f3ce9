"""MAX on two nodes. benchmarks/cluster.py goes through all three roles and every kind of loss."""

import json
import shutil

import pytest

from max3.config.extras import has_extra
from max3.events.voice import Tuning
from max3.interfaces.doctor.actors import lost_nodes
from tests.interfaces.machines import ADDRESS, NODE_IP, Machines, can_be_made
from tests.interfaces.place import alive, eventually, in_session

pytestmark = pytest.mark.skipif(not (has_extra("voice") and can_be_made()), reason="needs root, iproute2 and voice")


def test_a_role_works_on_its_node_comes_home_when_the_link_is_cut_and_goes_back(place, tmp_path):
    calls = tmp_path / "calls"
    traced = ["strace", "-fA", "--seccomp-bpf", "-e", "trace=connect", "-o", calls] if shutil.which("strace") else []
    with Machines(place) as machines, place.client() as ana:
        machines.begin_head(before=traced)
        machines.begin_node(["speak"], before=traced)
        machines.start_max()
        ana.ask("My cat is called Tom.")
        machines.await_roles(NODE_IP, "speak")
        assert machines.roles()["think"].node is None

        def voiced(user="ana"):
            return ana.roles.voiced(user, [], "Your cat is called Tom.", Tuning())

        rate, samples = eventually(voiced)
        assert len(samples) > 4 * rate / 2
        assert voiced("guest") is None

        machines.cut()
        assert voiced() is None
        ana.ask("My dog is called Rex.")
        machines.await_roles(None, "speak")
        assert f"{NODE_IP:<15} lost" in place.run("status")
        assert f"{NODE_IP} is lost" in next(lost_nodes(place.status())).detail
        machines.mend()
        eventually(voiced)
        assert "Rex" in ana.ask("What is my dog called?").text

        def outcomes():
            logged = map(json.loads, ana.events(types="upkeep.repair.made")["payload"].to_pylist())
            return [repair["outcome"] for repair in logged if repair["fault"] == "lost_node"]

        eventually(lambda: outcomes()[-2:] == ["contained", "repaired"])

        status = place.status()
        actors = [place.actor(actor.name) for actor in status.actors]
        assert status.ray_address == ADDRESS
        assert set(actors) <= set(in_session(machines.head.pid))
        place.run("down")
        assert alive(actors) == []
        assert {"gcs_server", "raylet"} <= {process.name() for process in in_session(machines.head.pid)}
        refused = machines.at_home("up", "--ray-address", ADDRESS, RAY_AUTH_TOKEN="0" * 64)
        assert refused.returncode
        assert "RAY_AUTH_TOKEN_PATH" in refused.stderr

        (keeper,) = [process for process in in_session(machines.node.pid) if process.name() == "max3"]
        keeper.terminate()
        eventually(lambda: not in_session(machines.node.pid))
        assert list(machines.node_dir.rglob("session_*")) == []
    if traced:
        reached = [line for line in calls.read_text().splitlines() if "AF_INET" in line]
        assert reached
        assert [line for line in reached if not any(own in line for own in ("10.0.0.", "127.0.0.1", '"::1"'))] == []
