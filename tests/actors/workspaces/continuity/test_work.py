from concurrent.futures import ThreadPoolExecutor

import pytest

from max3.actors.workspaces.report import Work
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from tests.actors.workspaces.continuity.agents import texts


def test_the_last_three_decisions_about_a_subject_leave_out_its_neighbours(home, agent):
    server = agent()
    server.note("Email retries stop after a day")
    server.note("Use the outbox table", about=["Email retries"])
    old = server.note("Retry an email five times")
    server.note("Email retries are logged", "learned")
    server.note("Retry an email twice", supersedes=[old])
    server.note("An email is retried with jitter")
    server.note("Payment retries need a key")
    server.note("Email templates are in Jinja")
    found = server("find_notes", kind="decision", about="email retries", limit=3)
    assert texts(found["notes"]) == [
        "An email is retried with jitter",
        "Retry an email twice",
        "Email retries: Use the outbox table",
    ]
    assert found["omitted"] == 1
    assert server("find_notes", about="kubernetes")["notes"] == []
    assert old in [note["id"] for note in server("find_notes", include_closed=True)["notes"]]


def test_a_pin_passes_to_the_note_that_supersedes_it_and_a_resolved_blocker_is_gone(agent):
    server = agent()
    old, blocker = server.note("Python 3.11", pinned=True), server.note("No staging", "blocker", about=["ops"])
    new = server.note("Python 3.12", supersedes=[old])
    server("update_note", id=blocker, resolution="Staging is back")
    told = server("bootstrap")
    assert (texts(told["pinned"]), told["blockers"]) == (["Python 3.12"], [])
    assert texts(told["recent"]) == ["ops: Staging is back"]
    server("update_note", id=new, pinned=False)
    server("update_note", id=blocker, resolved=False)
    told = server("bootstrap")
    assert (told["pinned"], texts(told["blockers"])) == ([], ["ops: No staging"])
    with pytest.raises(MaxError, match="Only a blocker"):
        server("update_note", id=new, resolved=True)
    with pytest.raises(MaxError, match="no task"):
        server("update_task", id=new, status="done")


def test_tasks_are_listed_by_urgency_and_an_old_id_follows_a_rewording(home):
    a, b, c = (home.work("add_task", text=text)["id"] for text in "abc")
    home.work("add_task", text="d", priority="urgent")
    home.work("update_task", id=c, status="in_progress")
    home.work("update_task", id=c, text="c2")
    home.work("update_task", id=a, status="done")
    assert texts(home.work("browse", what="tasks")["tasks"]) == ["d", "c2", "b"]
    home.work("update_task", id=c, status="dropped")
    home.work("update_task", id=a, status="open")
    home.work("update_task", id=b, status="done")
    home.restart()
    found = home.work("browse", what="tasks", include_closed=True)["tasks"]
    assert [(task["text"], task["status"]) for task in found] == [
        *(("d", "open"), ("a", "open"), ("c2", "dropped"), ("b", "done"))
    ]


def test_ten_racing_for_a_handoff_have_one_winner_even_after_the_winner_has_left(home, agent):
    id, racers = home.work("add_handoff", text="Finish the importer")["id"], [agent() for _ in range(10)]
    with ThreadPoolExecutor(10) as pool:
        results = list(pool.map(lambda racer: racer("claim_handoff", id=id), racers))
    (winner,) = (racer for racer, result in zip(racers, results, strict=True) if result["claimed"])
    assert len({result["handoff"]["claimed_by"] for result in results}) == 1
    home.restart()
    again = winner("claim_handoff", id=id)  # it may be from another subagent on the same server
    assert not again["claimed"]
    assert "This instance" in again["reason"]
    late, later = agent(), agent()
    assert not late("claim_handoff", id=id, take_over=True)["claimed"]
    with pytest.raises(MaxError, match="Someone else"):
        late("close_handoff", id=id)
    winner.kill()
    refused = late("claim_handoff", id=id)
    assert (refused["claimed"], refused["handoff"]["status"]) == (False, "abandoned")
    assert [each("claim_handoff", id=id, take_over=True)["claimed"] for each in (late, later)] == [True, False]
    late("close_handoff", id=id, release=True)
    assert later("claim_handoff")["claimed"]
    later("close_handoff", id=id)
    assert not later("claim_handoff", id=id)["claimed"]
    assert later("bootstrap")["handoffs"] == []


@pytest.mark.parametrize("instance", [None, new_id()], ids=["person", "agent"])
def test_a_retried_claim_takes_the_most_urgent_of_its_scope_and_no_second(home, instance):
    for text, scope, priority in ("a", "api", "low"), ("b", "ui", "urgent"), ("c", "API", "high"):
        home.work("add_handoff", text=text, scope=scope, priority=priority)
    seat = {"user": "ana", "workspace": "shop", "instance": instance, "correlation_id": new_id()}
    work = Work.parse({**seat, "tool": "claim_handoff", "arguments": {"scope": "api"}})
    first, again = (home.call("orchestrator", "agents.work", work) for _ in range(2))
    assert first == again
    assert first["claimed"]
    assert first["handoff"]["text"] == "c"
    assert not home.work("claim_handoff", id=first["handoff"]["id"])["claimed"]
    assert texts(home.work("browse", what="handoffs")["handoffs"]) == ["b", "a", "c"]


def test_a_retried_release_leaves_a_later_claim_alone(home, agent):
    id, first = home.work("add_handoff", text="Finish the importer")["id"], new_id()
    home.work("claim_handoff", instance=first)
    seat = {"user": "ana", "workspace": "shop", "instance": first, "correlation_id": new_id()}
    release = Work.parse({**seat, "tool": "close_handoff", "arguments": {"id": id, "release": True}})
    home.call("orchestrator", "agents.work", release)
    claimed = agent()("claim_handoff")["handoff"]
    assert home.call("orchestrator", "agents.work", release) == claimed
