"""The plays for damaged projections and fragmented tables."""

import json
import shutil
from datetime import timedelta

import pytest
from click.testing import CliRunner

from max3.actors.knowledge import manager as knowledge
from max3.actors.runtime.upkeep.scrub import Scrub
from max3.actors.runtime.upkeep.trail import MOST_LATELY
from max3.actors.workspaces.evidence import vectors as records
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.interfaces.cli import cli
from max3.storage import vectors
from max3.storage.log.fork import fork
from tests.actors.runtime.upkeep.plays import Plays
from tests.household import Household


def flip_a_bit(folder):
    path = max((path for path in folder.rglob("*") if path.is_file()), key=lambda path: path.stat().st_size)
    with path.open("r+b") as file:
        last = file.read()[-1]
        file.seek(-1, 2)
        file.write(bytes([last ^ 1]))


def spoil_the_stamp(folder):
    (folder / "stamp.json").write_text("{")


def parts(folder):
    return [path for path in folder.iterdir() if path.is_dir()]


def learn(household, name, rows):
    (path := household.home.root.parent / name).write_text("".join(f"{row}\tcapital\tLutz\n" for row in rows))
    household.ingest(path)


def settle(household, *managers):
    for name in managers:
        household.followers[name].catch_up().idle()
        household.followers[name].save()


def test_damage_is_found_while_running_or_at_a_start_and_audited_once(household, monkeypatch):
    home = household.home
    household.ask("my passport is in the blue folder")
    learn(household, "atlas.tsv", ["Zubrowka"])
    settle(household, "knowledge", "memory")
    plays, digest = Plays(household), household.digest()
    assert plays.round() == []
    asked_at = {name: follower._last_query for name, follower in household.followers.items()}
    assert plays.round(2) == []
    assert asked_at == {name: follower._last_query for name, follower in household.followers.items()}

    for harm, folder in ((flip_a_bit, home.graph), (flip_a_bit, home.vectors), (spoil_the_stamp, home.vectors)):
        damaged = parts(folder)
        harm(folder)
        assert plays.round(2) == [(folder.name, "repaired")]
        assert not any(part.exists() for part in damaged)
        settle(household, "knowledge", "memory")

    shutil.rmtree(home.vectors)
    assert "blue folder" in household.recall("passport")[0].text  # the manager rebuilds it before the play looks
    assert plays.round(2) == [("vectors", "repaired")]
    household.stop()
    flip_a_bit(home.graph)
    household.start()
    assert Plays(household).round(2) == [("graph", "repaired")]
    assert household.digest() == digest

    monkeypatch.setenv("MAX3_HOME", str(home.root))
    listed = json.loads(CliRunner().invoke(cli, ["repairs", "--json"]).stdout)["repairs"]
    assert [entry["diagnosis"].split()[-1] for entry in listed] == ["checksums."] * 2 + ["read."] * 2 + ["checksums."]
    assert "damaged projection (graph): repaired" in CliRunner().invoke(cli, ["repairs"]).stdout


def test_neither_an_upgrade_nor_a_rebuild_is_taken_for_damage(household, monkeypatch):
    household.ask("my passport is in the blue folder")
    settle(household, "memory")
    old = parts(household.home.vectors)
    monkeypatch.setattr(vectors, "SCHEMA_VERSION", vectors.SCHEMA_VERSION + 1)
    household.restart()
    settle(household, "memory")
    assert not any(part.exists() for part in old)
    assert Plays(household).round() == []

    remove, found = shutil.rmtree, []

    def scrubbed_halfway(folder, **options):
        if folder.exists():
            for part in parts(folder):
                remove(part)
            found.append(Scrub(folder).flaw())
        remove(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", scrubbed_halfway)
    household.followers["memory"].rebuild()
    monkeypatch.undo()
    assert found == [None]


def test_a_repair_that_fails_backs_off_over_a_restart_and_needs_a_person(household, monkeypatch):
    learn(household, "atlas.tsv", ["Zubrowka"])
    settle(household, "knowledge")

    def no_memory(*_):
        raise MaxError("A background job was killed.")

    with monkeypatch.context() as patch:
        patch.setattr("max3.actors.knowledge.projection.LARGEST_DELTA", 0)
        patch.setattr(household, "aside", no_memory)
        flip_a_bit(household.home.graph)
        assert Plays(household).round(3) == [("graph", "failed")]
        plays = Plays(household)
        assert plays.round() == []
        assert plays.playbook.needs() == ["The projection graph is damaged. A background job was killed."]
        plays.ahead = timedelta(minutes=2)
        assert plays.round(3) == [("graph", "failed")]
    household.followers["knowledge"].catch_up()._retry_at = 0
    settle(household, "knowledge")
    assert plays.round() == []
    plays.ahead = timedelta(minutes=5)
    assert (plays.round(), plays.playbook.needs()) == ([("graph", "repaired")], [])


def test_a_fault_that_keeps_coming_back_does_not_flood_the_log(household):
    plays = Plays(household)
    for _ in range(MOST_LATELY + 3):
        (household.home.cache / "workspaces").mkdir(parents=True, exist_ok=True)
        spoil_the_stamp(household.home.cache / "workspaces")
        plays.round()
    assert [entry.outcome for entry in plays.logged()] == ["repaired"] * MOST_LATELY


def test_a_replayed_home_gets_no_repair(household, tmp_path):
    learn(household, "atlas.tsv", ["Zubrowka"])
    fork(household.home, None, Home(tmp_path / "past"))
    past = Household(tmp_path / "past", embed=False)
    settle(past, "knowledge")
    flip_a_bit(past.home.graph)
    damaged, plays = parts(past.home.graph), Plays(past)
    assert (plays.round(), plays.playbook.trail.unlogged, parts(past.home.graph)) == ([], [], damaged)
    past.stop()


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(vectors, "SHARD_ROWS", 3)
    monkeypatch.setattr(records, "PART_ROWS", 4)
    monkeypatch.setattr(knowledge, "FRAGMENTED_FROM", 4)


def test_thinned_shards_and_a_lasting_delta_are_compacted_and_nothing_changes(household, small_parts):
    things = ["kettle", "bike", "van", "hat", "coat", "scarf"]
    for thing in things:
        household.ask(f"my {thing} is {'green' if thing in ('kettle', 'scarf') else 'mauve'}")
    ids = [
        household.work("add_note", kind="learned", text=f"the {thing} has gone {n}")["id"]
        for n, thing in enumerate(things * 2)
    ]
    household.work("recall", query="kettle")
    settle(household, "memory", "workspaces")
    plays, home = Plays(household), household.home
    assert plays.round(2) == []
    for thing in things[1:-1]:
        household.ask(f"forget my {thing}")
    household.work("erase_records", ids=[id for n, id in enumerate(ids) if n % 4])
    learn(household, "atlas.tsv", ["Zubrowka", "Freedonia", "Sylvania", "Ruritania"])
    recalled = household.recall("green")
    assert len(recalled) == 2
    assert [len(parts(folder)) for folder in (home.vectors, home.cache / "workspaces")] == [2, 3]

    assert plays.round() == []
    assert plays.round(3) == [("graph", "repaired"), ("vectors", "repaired"), ("workspaces", "repaired")]
    assert [len(parts(folder)) for folder in (home.vectors, home.cache / "workspaces", home.graph)] == [1, 1, 1]
    assert [hit.id for hit in household.recall("green")] == [hit.id for hit in recalled]
    digest = household.digest()
    household.stop()
    shutil.rmtree(home.cache)
    household.start()
    assert household.digest() == digest
