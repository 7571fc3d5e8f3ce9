import os
from pathlib import Path

from tests.interfaces.place import programs


def test_actors_run_at_the_callers_priority(running):
    assert running.actor("orchestrator").nice() == os.nice(0)


def test_the_private_cluster_runs_no_autoscaler_and_no_dashboard(running):
    scripts = {Path(word).name for _, words in programs(running.status().pid).values() for word in words[:3]}
    assert "raylet" in scripts
    assert scripts.isdisjoint({"monitor.py", "log_monitor.py", "dashboard.py"})
    assert not [script for script in scripts if "Agent" in script]


def test_actors_are_forks_of_a_template_that_has_one_thread(running):
    (template,) = {running.actor(actor.name).parent() for actor in running.status().actors}
    assert "max3.actors.runtime.forking.ray_template" in template.cmdline()
    assert template.num_threads() == 1


def test_ray_has_no_doubt_that_it_can_restart_the_actors(running):
    assert "constructor arguments" not in running.home.process_log.read_text()
