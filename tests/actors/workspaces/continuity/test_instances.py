from datetime import timedelta

import pytest

from max3.actors.workspaces.continuity import roll
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.envelope import new_id
from max3.events.workspaces.continuity import InstanceEnded
from max3.storage.log.fork import fork
from tests.actors.workspaces.continuity.agents import instances, texts
from tests.interfaces.local import opened


def test_a_server_that_is_never_called_or_only_refused_leaves_nothing(home, agent):
    before, idle = len(home.events()), agent()
    for tool, arguments in ("bootstrap", {"mode": "hot"}), ("begin_instance", {"id": new_id()}), ("nope", {}):
        with pytest.raises(MaxError):
            idle(tool, **arguments)
    idle.close()
    assert len(home.events()) == before


def test_each_conversation_of_one_server_is_an_instance_and_one_without_notes_is_a_gap(home, agent):
    server = agent()
    server("read_graph")
    first = server("bootstrap", model="small")["instance"]
    server.note("Prices are in cents")
    assert server("bootstrap", mode="continue")["instance"]["id"] == first["id"]
    server("bootstrap", model="large")
    told = server("bootstrap")
    server.note("Ship on Monday")
    server("end_instance", summary="Planned the release")
    server("find_notes")
    server.close()
    home.restart()
    found = instances(home)
    assert [(each["status"], each.get("model"), each.get("gap"), each.get("summary")) for each in found] == [
        ("replaced", "small", None, None),
        ("replaced", "large", True, None),
        ("finished", None, None, "Planned the release"),
        ("closed", None, True, None),
    ]
    assert [each.get("parent") for each in found] == [None, *(each["id"] for each in found[:-1])]
    assert all(each["workspace"] == "shop" and each["start"] <= each["end"] for each in found)
    assert "without notes since: 1" in told["briefing"]
    assert list(home.home.instances.iterdir()) == []


def test_a_subagent_leaves_its_parent_running_and_hands_back_to_it(home, agent):
    server = agent()
    parent = server("bootstrap")["instance"]["id"]
    assert server("bootstrap", parent=parent.lower())["instance"]["parent"] == parent
    server("end_instance", summary="Read the parser")
    server.note("Keep the parser")
    assert [(each["status"], each.get("kept")) for each in instances(home)] == [
        ("running", {"decision": 1}),
        ("finished", None),
    ]
    assert "parent" not in agent("blog")("bootstrap", parent=parent)["instance"]


def test_a_killed_instance_is_lost_as_of_its_last_record_and_a_living_one_is_not(home, agent):
    killed, living = agent(), agent()
    killed.note("Half done")
    living("bootstrap")
    killed.kill()
    home.restart()
    lost, running = instances(home)
    assert (lost["status"], running["status"]) == ("lost", "running")
    home.rest()
    (logged,) = home.payloads(InstanceEnded)
    assert (logged.instance, logged.how) == (lost["id"], "lost")
    assert logged.at == next(event.time for event in home.events() if event.payload.type == "workspace.note.kept")


def test_an_instance_with_no_lock_ends_after_a_long_silence(home, monkeypatch):
    home.work("add_task", instance=new_id(), text="From a program")
    assert instances(home)[0]["status"] == "running"
    monkeypatch.setattr(roll, "LONGEST_SILENCE", timedelta(0))
    assert instances(home)[0]["status"] == "lost"


def test_a_replayed_home_is_read_without_registering(home, agent, tmp_path):
    agent().note("CI is red", "blocker")
    fork(home.home, None, Home.locate(tmp_path / "past"))
    with opened(tmp_path / "past", embed=False) as past:
        reader, before = agent(at=past), len(past.events())
        told = reader("bootstrap")
        assert "instance" not in told
        assert texts(told["blockers"]) == ["CI is red"]
        with pytest.raises(MaxError, match="read-only"):
            reader.note("More")
        with pytest.raises(MaxError, match="no tool"):
            reader("list_identity")
        reader.close()
        assert len(past.events()) == before


def test_an_instance_outlives_the_removal_of_its_workspace(home, agent):
    server = agent()
    server.note("Gone soon")
    home.work("remove_workspace")
    server.note("Kept afresh")
    assert [each["kept"] for each in instances(home)] == [{"decision": 1}]
