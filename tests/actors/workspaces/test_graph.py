"""Where the nine tools go beyond the reference. tests/interfaces/mcp/test_reference.py holds them to it."""

import json

import pytest

from max3.actors.workspaces.graph.tool import LONGEST_NAME, MOST_ITEMS
from max3.actors.workspaces.report import Work
from max3.config.errors import MaxError
from max3.events.envelope import Draft, new_id
from max3.events.privacy import Erased
from max3.events.workspaces.graph import EntityCreated, ObservationAdded
from max3.events.workspaces.records import RecordsMarked
from tests.interfaces.local import opened
from tests.remains import in_files, in_payloads

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
USES = {"from": "Ada", "to": "Zorblat", "relationType": "uses"}


@pytest.fixture
def household(tmp_path):
    with opened(tmp_path / "home", embed=False) as made:
        yield made


def entity(name, *observations):
    return {"name": name, "entityType": "thing", "observations": list(observations)}


def entities(household, **place):
    return household.work("read_graph", **place)["entities"]


def first(household, kind):
    return household.logged(kind)[0]


def archive(household, kind):
    event = first(household, kind)
    mark = RecordsMarked(workspace=event.payload.workspace, ids=(event.id,), lifecycle="archived")
    household.call("writer", "append", [Draft(mark, new_id(), owner=event.owner)])


def write(path, *records):
    path.write_text("\n".join(json.dumps({"type": "entity", **record}) for record in records))
    return path


def test_a_deletion_leaves_no_words_and_holds_after_a_restart(household):
    household.work("create_entities", entities=[entity("Zorblat", "hums"), entity("Ada", "quixotic", "tall")])
    household.work("create_relations", relations=[USES, {**USES, "to": "tea", "relationType": "guzzles"}])
    words = ("zorblat", "hums", "quixotic", "guzzles")
    assert all(in_payloads(word, household.home) for word in words)
    household.work("delete_entities", entityNames=["Zorblat"])
    household.work("delete_observations", deletions=[{"entityName": "Ada", "observations": ["quixotic"]}])
    household.work("delete_relations", relations=[{**USES, "to": "tea", "relationType": "guzzles"}])
    assert not any(in_payloads(word, household.home) or in_files(word, household.home.root) for word in words)
    household.restart()
    assert household.work("read_graph") == {"entities": [entity("Ada", "tall")], "relations": []}


def test_an_archived_observation_is_hidden_can_be_added_again_and_is_erased_with_its_copy(household):
    household.work("create_entities", entities=[entity("Ada", "quixotic")])
    archive(household, ObservationAdded)
    assert entities(household) == [entity("Ada")]
    assert household.work("search_nodes", query="quixotic")["entities"] == []
    household.work("add_observations", observations=[{"entityName": "Ada", "contents": ["quixotic"]}])
    assert entities(household) == [entity("Ada", "quixotic")]
    household.work("delete_observations", deletions=[{"entityName": "Ada", "observations": ["quixotic"]}])
    assert not in_payloads("quixotic", household.home)


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_new_entity_does_not_inherit_from_a_gone_one_of_its_name(household, is_erased):
    household.work("create_entities", entities=[entity("Ada", "quixotic")])
    if is_erased:
        event = first(household, EntityCreated)
        household.call("writer", "append", [Draft(Erased(ids=(event.id,)), new_id(), owner=event.owner)])
    else:
        archive(household, EntityCreated)
    assert entities(household) == []
    household.work("create_entities", entities=[entity("Ada", "tall")])
    assert entities(household) == [entity("Ada", "tall")]
    household.work("delete_entities", entityNames=["Ada"])
    assert not in_payloads("quixotic", household.home)


def test_a_retry_keeps_nothing_more_even_if_the_graph_changed_meanwhile(household):
    household.work("create_entities", entities=[entity("Ada")])
    arguments = {"entities": [entity("Ada"), entity("Bo", "tall")]}
    work = Work(user="ana", workspace="shop", tool="create_entities", arguments=arguments, correlation_id=new_id())
    assert household.call("orchestrator", "agents.work", work) == household.call("orchestrator", "agents.work", work)
    household.work("delete_entities", entityNames=["Ada"])
    household.call("orchestrator", "agents.work", work)
    assert entities(household) == [entity("Bo", "tall")]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (entity("n" * (LONGEST_NAME + 1)), r"at most 2000 characters at entities\[1\].name"),
        (entity("Bo", *[""] * MOST_ITEMS), "Send less at a time"),
        (entity("Bo", "\ud800"), "unicode"),
        (entity("Bo", f"use {TOKEN}"), "credential"),
    ],
)
def test_a_refused_call_keeps_none_of_its_entities(household, bad, words):
    with pytest.raises(MaxError, match=words):
        household.work("create_entities", entities=[entity("Ada"), bad])
    assert entities(household) == []


def test_an_ingest_keeps_repeats_names_its_file_and_adds_nothing_the_second_time(household, tmp_path):
    graph = [entity("Ada", "tall", "tall"), entity("Bo"), entity("Ada", "kind")]
    file = write(tmp_path / "old.jsonl", *graph, *[{"type": "relation", **USES}] * 2)
    assert household.ingest(file, workspace="shop").added == 8
    assert household.work("read_graph") == {"entities": graph, "relations": [USES, USES]}
    assert first(household, ObservationAdded).payload.source == "old.jsonl"
    assert entities(household, workspace="default") == entities(household, user="ben") == []
    archive(household, EntityCreated)
    again = household.ingest(file, workspace="shop")
    assert (again.added, again.known) == (0, 8)


def test_an_ingest_adds_to_an_entity_that_exists(household, tmp_path):
    household.work("create_entities", entities=[entity("Ada", "tall")])
    report = household.ingest(write(tmp_path / "m.jsonl", entity("Ada", "kind", "tall")), workspace="shop")
    assert (report.added, report.known) == (1, 2)
    assert entities(household) == [entity("Ada", "tall", "kind")]


def test_an_ingest_rejects_only_the_records_that_it_cannot_keep(household, tmp_path):
    stray = {"type": "observation", "entityName": "Cy", "content": "short"}
    file = write(tmp_path / "m.jsonl", entity("Ada", TOKEN, "tall"), entity(TOKEN, "mine"), entity("Bo", "BYTE"), stray)
    file.write_bytes(file.read_bytes().replace(b"BYTE", b"\xff"))
    report = household.ingest(file, workspace="shop")
    places = [line.partition(":")[0] for line in report.rejections]
    assert places == ["line 1, observation 1", "line 2", "line 3, observation 1", "line 4"]
    assert TOKEN not in report.model_dump_json()
    assert entities(household) == [entity("Ada", "tall"), entity("Bo")]
