import json
import random

import pytest

from max3.actors.workspaces import store
from max3.actors.workspaces.continuity.bootstrap import Bootstrap
from max3.actors.workspaces.sizes import weight
from max3.events.envelope import Draft, new_id
from max3.events.workspaces.continuity import HandoffLeft, NoteKept, TaskAdded
from max3.events.workspaces.graph import EntityCreated, ObservationAdded
from max3.events.workspaces.records import WorkspaceOpened
from tests.actors.workspaces.continuity.agents import everything_logged, instances, texts

BUDGETS = {"continue": 1_000, "warm": 47_000, "compact": 45_000, "full": 110_000}
KINDS = ("context", "decision", "learned", "observation", "blocker", "warning")


def on_the_wire(result):
    content = [{"type": "text", "text": Bootstrap.text_of(result)}]
    return len(json.dumps({"jsonrpc": "2.0", "id": 10**6, "result": {"content": content, "isError": False}}))


@pytest.mark.parametrize("letters", ["plain words ", '"\\\n\x01', "長😀é"], ids=["plain", "escaped", "wide"])
def test_every_mode_keeps_its_budget_and_counts_what_is_open(home, agent, letters):
    chance, place = random.Random(0), "".join(filter(str.isprintable, letters)).strip() * 80

    def text():
        return (letters * 10_000)[: chance.choice((5, 60, 400, 9_000))]

    server = agent(place)
    for name in "abc":
        home.work("set_identity", name=name, text="".join(f"# {n}\n{text()[:900]}\n" for n in range(40)))
    server("end_instance", summary=f"a{letters * 800}")
    (opened,) = home.logged(WorkspaceOpened)
    entries = [NoteKept(kind=KINDS[n % 6], text=text(), pinned=n % 7 == 0) for n in range(900)]
    entries += [TaskAdded(text=text()) for _ in range(150)] + [TaskAdded(text="first", priority="urgent")]
    entries += [HandoffLeft(text=text(), scope=text()[:100]) for _ in range(100)]
    entries += [EntityCreated(name=f"{n}{text()}", entity_type=text()) for n in range(200)]
    entries += [ObservationAdded(entity="x", text=text()) for _ in range(100)]
    placed = (entry.model_copy(update={"workspace": opened.id}) for entry in entries)
    home.call("writer", "append", [Draft(entry, new_id(), owner=opened.owner) for entry in placed])
    for mode, budget in BUDGETS.items():
        told = server("bootstrap", mode=mode, model=f"m{letters * 8}")
        assert 0.6 * budget < on_the_wire(told) <= budget
        counted = {name: len(told.get(name, ())) + told["omitted"][name] for name in ("blockers", "tasks", "handoffs")}
        assert counted == {"blockers": 150, "tasks": 151, "handoffs": 100}
        assert {name for name, section in told.items() if not section} <= {"flags"}
        assert ("observations" in told, "identity" in told) == (mode == "full", mode != "continue")
        assert mode == "compact" or told["tasks"][0]["text"] == "first"


def test_an_abridged_document_keeps_every_heading_and_full_mode_has_it_whole(home, agent):
    text = "".join(f"## Part {n}\n{'words ' * 600}\n" for n in range(10))
    home.work("set_identity", name="user", text=text)
    (short,) = agent()("bootstrap")["identity"]
    assert weight(short) < 7_000
    assert all(f"## Part {n}\nwords" in short["text"] for n in range(10))
    assert texts(agent()("bootstrap", mode="full")["identity"]) == [text]


def test_a_long_note_whose_file_changed_keeps_its_warning(agent, tmp_path):
    (path := tmp_path / "app.py").write_text("one")
    server = agent()
    server.note("long " * 1900, files=[str(path)])
    path.write_text("another")
    told = server("bootstrap")
    (note,) = told["recent"]
    assert note["text"].endswith("…")
    assert note["freshness"] == "stale"
    assert "app.py" in note["warning"]
    assert "app.py" in told["instances"][0]["highlights"][0]["warning"]


def test_another_workspace_is_seen_only_by_a_grant_and_its_work_stays_its_own(home, agent):
    other = agent("blog")
    other.note("Blog is down", "blocker")
    other("add_task", text="Blog task")
    other("create_entities", entities=[{"name": "Blog", "entityType": "site", "observations": ["is static"]}])
    other("end_instance", summary="Blog work")
    for reader in agent(), agent("blog", "ben"):
        assert "Blog" not in str(reader("bootstrap", mode="full"))
    home.work("grant", source="blog")
    told = agent()("bootstrap")
    assert (told["blockers"], told["tasks"], told["recent"][0]["workspace"]) == ([], [], "blog")
    assert told["entities"] == [{"name": "Blog", "type": "site", "observations": 1, "workspace": "blog"}]


@pytest.mark.parametrize("ending", ["close", "kill", "bootstrap"])
def test_the_next_instance_is_told_of_clashes_until_they_are_settled(agent, ending):
    server = agent()
    old, new = server.note("The API listens on port 8080"), server.note("The API listens on port 9090")
    twins = [server.note("Logs are kept for a month", "learned") for _ in range(2)]
    if ending != "bootstrap":
        getattr(server, ending)()
        server = agent()
    flags = server("bootstrap")["flags"]
    assert [(flag["kind"], flag["older"], flag["newer"]) for flag in flags] == [
        *(("contradiction", old, new), ("duplicate", *twins))
    ]
    server("mark_records", ids=[old], lifecycle="superseded", because=new)
    assert [flag["kind"] for flag in server("browse", what="flags")["flags"]] == ["duplicate"]


def test_idle_time_digests_a_running_instance_once_and_leaves_the_evidence_alone(home, agent):
    server = agent()
    server.note("The API listens on port 8080")
    server.note("The API listens on port 9090")
    before = home.digest()
    home.rest()
    assert len(server("browse", what="flags")["flags"]) == 1
    home.restart()
    home.rest()
    assert sum(event.payload.type == "workspace.instance.digested" for event in home.events()) == 1
    assert home.digest() == before


def test_nothing_of_an_erased_note_or_summary_is_left_in_a_digest_or_briefing(home, agent):
    server = agent()
    ids = [server.note("Zanzibar listens on port 8080"), server.note("Zanzibar listens on port 9090")]
    ids.append(blocker := server.note("It is down", "blocker", about=["Zanzibar"]))
    server("update_note", id=blocker, resolution="Restarted")
    ids.append(server("end_instance", summary="Moved Zanzibar")["summary_id"])
    told = server("bootstrap")
    assert all("Zanzibar" in str(told[part]) for part in ("briefing", "flags", "instances"))
    server("erase_records", ids=ids)
    assert "Zanzibar" not in str(server("bootstrap", mode="full")) + everything_logged(home)
    assert instances(home)[0]["status"] == "finished"


def test_a_contradicted_note_is_disputed_wherever_it_is_shown(home, agent):
    server = agent()
    ids = [server.note(f"The upload limit is {size} MB") for size in (10, 50)]

    def views():
        answer = server("ask", question="What is the upload limit?")
        return server("bootstrap")["recent"], server("find_notes")["notes"], answer["evidence"]

    for records in views():
        assert [each["epistemic"] for each in records] == ["disputed"] * 2
        assert all(id in each["warning"] for each in records for id in ids if id != each["id"])
    server("mark_records", ids=ids[:1], lifecycle="archived")
    assert not any("warning" in each for records in views() for each in records)


def test_a_large_workspace_is_indexed_at_the_start_and_digested_once_it_is(home, agent, monkeypatch):
    monkeypatch.setattr(store, "SMALL", 1)
    server = agent()
    for size in (10, 50):
        server.note(f"The upload limit is {size} MB")
    server("end_instance", summary="Set a limit")
    assert not home.work("bootstrap")["flags"]
    home.restart()
    manager = home.followers["workspaces"].catch_up()
    (opened,) = home.logged(WorkspaceOpened)
    assert manager.index.warm(manager._estates[opened.owner].workspaces[opened.id], seconds=0)
    home.rest()
    assert [each["kind"] for each in home.work("bootstrap")["flags"]] == ["contradiction"]
    assert [each["epistemic"] for each in home.work("find_notes")["notes"]] == ["disputed"] * 2
