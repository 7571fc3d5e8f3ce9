import os

import psutil

from tests.actors.learner import world
from tests.interfaces.place import Place, alive, eventually, in_session, kill


def test_an_empty_learner_is_not_grounded_and_bad_requests_are_refused(place, running, tmp_path):
    assert "no folder" in place.refusal("learn", "eval", tmp_path / "nowhere")
    assert "train.txt" in place.refusal("learn", "eval", tmp_path)
    assert not place.status().running
    assert "nothing to undo" in running.refusal("learn", "rollback")
    assert "empty" in running.refusal("learn", "predict", " ", "capital")
    assert isinstance(running.json("gaps")["gaps"], list)


def test_it_learns_by_itself_at_the_lowest_priority_and_outlives_every_kill(tmp_path):
    with Place(tmp_path / "home", "[knowledge]\nstarter = false\n") as place, place.client() as client:
        assert "not grounded yet" in place.run("learn", "status")
        client.ingest(world.written(tmp_path / "census.tsv", world.facts()))

        def job(other_than=None):
            return psutil.Process(eventually(lambda: (pid := client.learner.status().pid) != other_than and pid))

        first = job()
        assert (first.nice(), os.sched_getscheduler(first.pid)) == (19, os.SCHED_IDLE)
        kill(first)
        second = job(first.pid)
        kill(place.actor("learner"))
        eventually(lambda: not alive([second]))

        waiting, resident = place.begin("learn", "train"), place.status().pid
        eventually(lambda: (place.home.learner / "checkpoint" / "stamp.json").exists() or waiting.poll() == 0)
        place.run("down")
        assert "was stopped" in waiting.communicate()[1]
        assert in_session(resident) == []

        found = place.json("learn", "predict", "ada dorson", "speaks")
        assert found["candidates"][0]["name"] == "Dornish"
        assert "up to date" in place.run("learn", "status")
        assert client.events(types="learner.study").num_rows == client.events(types="learner.seed").num_rows == 1
        assert "My best guess" in client.ask("Guess the nationality of Ada Dorson").text
        learned = client.learner.load()
        assert learned.net.knows("entity", learned.find("Dorne"))
        assert not any("jaxlib" in part.path for part in place.actor("learner").memory_maps())
