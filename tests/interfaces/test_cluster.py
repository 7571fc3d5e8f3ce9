import os
import re
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.interfaces.place import BIN, PATIENCE_S, alive, eventually, in_session, kill

RECIPE = re.search(r"```sh\n(.*?)```", (Path(__file__).parents[2] / "docs" / "ray.md").read_text(), re.DOTALL)[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def test_actors_run_at_the_callers_priority(running):
    assert running.actor("orchestrator").nice() == os.nice(0)


def test_the_private_cluster_runs_no_autoscaler_and_no_dashboard(running):
    scripts = {Path(word).name for process in in_session(running.status().pid) for word in process.cmdline()[:3]}
    assert "raylet" in scripts
    assert scripts.isdisjoint({"monitor.py", "log_monitor.py", "dashboard.py"})
    assert not [script for script in scripts if "Agent" in script]


def test_actors_are_forks_of_a_template_that_has_one_thread(running):
    (template,) = {running.actor(actor.name).parent() for actor in running.status().actors}
    assert "max3.actors.forking.ray_template" in template.cmdline()
    assert template.num_threads() == 1


def test_ray_has_no_doubt_that_it_can_restart_the_actors(running):
    assert "constructor arguments" not in running.home.process_log.read_text()


def test_it_joins_the_documented_cluster_and_leaves_it_running(place, tmp_path):
    port = free_port()
    with tempfile.TemporaryDirectory(dir="/tmp") as short, (tmp_path / "recipe.out").open("w+") as out:
        path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        env = place.env | {"RAY_DIR": f"{short}/r", "RAY_PORT": str(port), "PATH": path}
        recipe = subprocess.Popen(["sh", "-ec", RECIPE], env=env, stdout=out, stderr=out, start_new_session=True)
        try:
            assert recipe.wait(PATIENCE_S) == 0, Path(out.name).read_text()
            assert place.json("status")["ray_address"] == f"127.0.0.1:{port}"
            place.run("ask", "My cat is called Tom.")
            assert "Tom" in place.run("ask", "What is my cat called?")
            actors = [place.actor(actor.name) for actor in place.status().actors]
            assert set(actors) <= set(in_session(recipe.pid))
            place.run("down")
            assert alive(actors) == []
            assert {"gcs_server", "raylet"} <= {process.name() for process in in_session(recipe.pid)}
            assert "RAY_AUTH_TOKEN_PATH" in place.refusal(
                "up", "--ray-address", f"127.0.0.1:{port}", RAY_AUTH_TOKEN="0" * 64
            )
        finally:
            eventually(lambda: kill(*in_session(recipe.pid)) or not in_session(recipe.pid))
