"""The graph's upkeep when builds fail, overlap or are cut short."""

import shutil
import threading

import pyarrow as pa
import pytest

from max3.actors.knowledge import jobs, manager, projection
from max3.config.errors import MaxError
from max3.events import rows
from max3.storage.graph.history import logged_rows
from max3.storage.log.reader import LogReader


@pytest.fixture
def ingest(household, tmp_path):
    def ingest(text, name="facts.csv", **fields):
        (tmp_path / name).write_text(text)
        return household.ingest(tmp_path / name, **fields)

    ingest("Acme,makes,anvils", "first.csv")
    household.rest()
    return ingest


def killed(*args):
    raise MaxError("A background job was killed.")


def test_a_graph_that_cannot_be_built_does_not_stop_the_resident(household, ingest, monkeypatch):
    household.ask("my pin is 9921")
    monkeypatch.setattr(projection, "LARGEST_DELTA", 0)
    monkeypatch.setattr(manager, "RETRY_S", 0)
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "build_generation", killed)
        with pytest.raises(MaxError, match="could not be built"):
            ingest("Acme,sells,rockets")
        household.restart()
        assert "9921" in household.ask("what is my pin").text
        assert "anvils" in household.ask("what does Acme make").text
        assert "my graph is behind" in household.ask("what does Acme sell").text
        assert "behind" in household.call("knowledge", "notices")[0]
    household.rest()
    assert household.ask("what does Acme sell").text == "Acme sells rockets."


def test_a_killed_job_does_not_abandon_an_interrupted_ingest(household, ingest, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(manager.Ingests, "finish", killed)
        with pytest.raises(MaxError):
            ingest("Acme,sells,rockets")
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "plan_ingest", killed)
        with pytest.raises(MaxError):
            household.restart()
    household.restart()
    assert [e.payload.failure for e in household.events() if e.payload.type.endswith("finished")] == [None, None]


def test_a_replay_waits_for_an_idle_fold(household, ingest, monkeypatch):
    ingest("Acme,sells,rockets")
    follower, build, building = household.followers["knowledge"], jobs.build_generation, threading.Event()
    replaying = threading.Thread(target=follower.rebuild)

    def overlapped(*args):
        if not building.is_set():
            building.set()
            replaying.start()
            replaying.join(1)
        build(*args)

    monkeypatch.setattr(jobs, "build_generation", overlapped)
    follower.catch_up().idle()
    replaying.join()
    assert len(household.call("knowledge", "cypher", "MATCH ()-[f:Fact]->() RETURN f.relation", {})) == 2


def test_a_manager_made_during_an_ingest_still_knows_the_world(household, ingest):
    with manager.Knowledge._ingesting:
        shutil.rmtree(household.home.cache)
        assert household.ask("what does Acme make").kind == "answer"


def test_a_generation_damaged_while_running_is_rebuilt_for_a_digest(household, ingest):
    digest = household.digest()
    (file,) = household.home.graph.glob("*/world")
    file.unlink()
    file.write_bytes(b"rubbish")
    assert household.digest() == digest


def test_a_build_can_be_run_again_in_its_folder(household, ingest, tmp_path):
    (tmp_path / "graph").mkdir()
    digests = []
    for _ in range(2):
        jobs.build_generation(household.home, "kuzu", tmp_path / "graph", len(household.events()))
        digests.append(jobs.digest_generation("kuzu", tmp_path / "graph"))
    assert digests == [household.call("knowledge", "digest")] * 2


def test_rows_logged_before_a_column_existed_still_read(household, ingest, monkeypatch):
    monkeypatch.setitem(rows.SCHEMAS, "facts", rows.FACTS.append(pa.field("stance", pa.string())))
    assert logged_rows(LogReader(household.home)).facts["stance"].to_pylist() == [None]


def test_a_file_can_go_back_to_an_earlier_value(household, ingest):
    for capital in ("Alpha", "Beta", "Alpha"):
        ingest(f"Orland,capital,{capital}")
        assert household.ask("what is the capital of Orland").text.startswith(f"The capital of Orland is {capital}.")
    events = len(household.events())
    ingest("Orland,capital,Alpha")
    assert len(household.events()) == events


def test_a_file_cannot_pass_for_a_starter_source(ingest):
    with pytest.raises(MaxError, match="starter source"):
        ingest("Peru,capital,Cusco", source="geonames")


def test_a_table_that_is_not_of_triples_is_refused_whole(ingest):
    with pytest.raises(MaxError, match="numbers, not relations"):
        ingest("name,age,city\nZed,31,Oslo\nYan,28,Lima\n")
