import os
import shutil
import time
from pathlib import Path

import pytest

from max3.actors.exchange.net.learned import Learned
from max3.actors.learner import pace, studying, timetable
from max3.actors.learner.history import History
from max3.actors.learner.syllabus import connected_sample, read_syllabus
from max3.actors.machine.quiet import disturb, quiet_for
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.knowledge import IngestFinished, RowsAdded
from max3.events.learning import SeedChosen, Studied, Wondered
from max3.storage.log.fork import fork
from max3.storage.log.reader import LogReader
from tests.actors.learner import world
from tests.actors.learner.world import status, train, written
from tests.household import NOON, Household
from tests.interfaces.place import eventually

LEARNABLE = [fact for fact in world.facts() if fact[1] != "population"]


def served(household):
    return Learned(Path(household.call("learner", "folder")))


def stepped(household):
    household.followers["learner"].step()
    return status(household)


def test_it_learns_the_world_and_nothing_private(schooled):
    found, learned = status(schooled), served(schooled)
    assert (found.state, found.facts, found.pending, found.seed) == ("up to date", len(LEARNABLE), 0, 7)
    assert found.held_out.mrr > 0.3
    assert set(learned.names.values()) == {name for fact in LEARNABLE for name in fact[::2]}
    assert len(learned.net) == len(LEARNABLE)
    stored = b"".join(path.read_bytes() for path in schooled.home.learner.rglob("*") if path.is_file()).lower()
    assert b"dorson" in stored
    assert b"quokka" not in stored
    assert b"zanzibar" not in stored


def test_its_vectors_are_in_lancedb(schooled):
    learned = served(schooled)
    table, me = learned.table(), learned.find("Cy Dorson")
    (row,) = table.search().where(f"id = '{me}'").to_list()
    nearest = table.search(row["vector"]).limit(4).to_arrow()["id"].to_pylist()
    assert nearest == [me, *(near.name for near in learned.net.similar("entity", me, k=3))]


def test_it_tells_curiosity_what_it_suspects(schooled):
    (wondered,) = schooled.payloads(Wondered)
    assert wondered.conjectures
    assert {idea.subject.name for idea in wondered.conjectures} <= set(served(schooled).names.values())


def test_new_facts_are_predicted_before_they_are_learned_even_if_the_net_was_lost(copy_of, tmp_path):
    home = copy_of()
    surprising, unseen = ("Ada Avason", "speaks", "Dornish"), ("Zed Newman", "speaks", "Dornish")
    home.ingest(written(tmp_path / "late.tsv", [*world.later_facts(), surprising, unseen, world.facts()[0]]))
    assert "yet to learn" in home.ask("What is like Zed Newman?", "guest").text
    shutil.rmtree(home.home.learner)
    assert status(home).facts == 0

    first, second = train(home).accuracy
    assert (first.new, first.unseen, first.accuracy) == (len(LEARNABLE), len(LEARNABLE), None)
    assert (second.new, second.unseen, second.accuracy.queries) == (14, 1, 26)
    assert 0.4 < second.accuracy.hits1 < 1
    assert second.overall == pytest.approx(second.accuracy.hits1 * 13 / 14)
    missed = [
        each for each in home.payloads(Wondered)[-1].surprises if each.subject.name == "Ada Avason" and each.truth
    ]
    assert [(each.guess.name, each.truth.name) for each in missed] == [("Avalish", "Dornish")]
    assert (len(home.payloads(Studied)), len(home.payloads(SeedChosen))) == (2, 1)
    assert home.ask("What is like Zed Newman?", "guest").kind == "answer"


def test_it_waits_for_quiet_gives_way_to_a_turn_and_resumes_from_its_checkpoint(copy_of, schooled, monkeypatch):
    monkeypatch.setattr(timetable, "SMALL_QUIET_S", 0.3)
    monkeypatch.setattr(pace, "CHECKPOINT_S", 0)
    monkeypatch.setattr(pace, "PAUSE_S", 0.3)
    home = copy_of(background=True)
    shutil.rmtree(home.home.learner)
    shutil.rmtree(home.home.last_turn.parent)
    home.ask("hello", "guest")
    assert stepped(home).state == "waiting"
    events = len(home.events())

    eventually(lambda: (stepped(home).progress or 0) > 0.15)
    monkeypatch.setattr(pace, "PAUSE_S", 1000)
    home.ask("hello", "guest")
    eventually(lambda: stepped(home).state == "paused")
    monkeypatch.setattr(pace, "LONGEST_PAUSE_S", 0)
    eventually(lambda: status(home).pid is None and status(home).state == "waiting")

    monkeypatch.undo()
    home.restart()
    steps = []
    step = pace.Pace.step
    monkeypatch.setattr(pace.Pace, "step", lambda *args: (steps.append(args[1:3]), step(*args)))
    assert train(home).facts == len(LEARNABLE)
    assert min(done for doing, done in steps if doing == "Learning") > studying.LEARNING
    assert len(home.events()) == events
    assert [path.name for path in home.home.learner.iterdir()] == ["serving"]


def test_a_restart_and_a_replay_keep_the_net_and_damage_does_not(copy_of):
    home = copy_of()
    home.followers["learner"].rebuild()
    home.restart()
    assert status(home).state == "up to date"
    (served(home).folder / "facts.arrow").write_bytes(b"garbage")
    with pytest.raises(MaxError, match="will learn again"):
        home.ask("What is like Dorne?", "guest")
    assert (status(home).state, status(home).facts) == ("behind", 0)


def test_a_failure_is_told_to_whoever_waits(copy_of):
    home = copy_of()
    shutil.rmtree(home.home.learner)
    home.home.learner.write_text("in the way")
    home.aside = lambda job, *args: (home.home.learner / "checkpoint").mkdir()
    with pytest.raises(MaxError, match=r"Learning failed\. Not a directory"):
        train(home)
    assert status(home).state == "failed"


def test_a_replayed_home_shows_the_history_and_does_nothing(schooled, tmp_path, monkeypatch):
    monkeypatch.setattr(timetable, "SMALL_QUIET_S", 0)
    fork(schooled.home, None, Home.locate(tmp_path / "past"))
    past = Household(tmp_path / "past", embed=False, learner={"background": True})
    assert (stepped(past).state, status(past).accuracy) == ("behind", status(schooled).accuracy)
    assert "read-only" in past.ask("What is like Dorne?").text
    for method in ("train", "tune", "rollback"):
        with pytest.raises(MaxError, match="read-only"):
            past.call("learner", method, new_id())
    assert not past.home.learner.exists()
    past.stop()


def test_half_an_ingest_is_not_learned_and_a_long_study_waits_for_a_long_lull(household):
    def lesson_after(payload):
        household.call("writer", "append", [Draft(payload, new_id())])
        history = History()
        for event in household.events():
            history.fold(event)
        return timetable.next_lesson(history, 0, None)

    assert lesson_after(RowsAdded(part="facts", rows=300_000, source="s", curated=True, retrieved_at=NOON)) is None
    assert lesson_after(IngestFinished(source="s")).quiet_s == 120


def test_measures_and_overruled_values_are_left_out(household, tmp_path):
    rows = [(f"box {n}", "weight", f"{n}.5") for n in range(9)] + [(f"box {n}", "floor", str(n % 2)) for n in range(9)]
    rows += [("100", "kind of", "200"), ("200", "kind of", "100"), ("Dorne", "capital", "Old Town")]
    household.ingest(written(tmp_path / "old.tsv", rows))
    household.ingest(written(tmp_path / "new.tsv", [("Dorne", "capital", "New Town")]))
    syllabus = read_syllabus(log := LogReader(household.home), log.position())
    assert syllabus.measures == ["weight"]
    assert {relation for _, relation, _ in syllabus.triples()} == {"floor", "kind of", "capital"}
    assert [target for _, relation, target in syllabus.triples() if relation == "capital"] == ["name:new town"]
    assert "New Town" in household.ask("What is the capital of Dorne?").text


def test_a_sample_keeps_neighbourhoods_together():
    sample = connected_sample(LEARNABLE, 60, seed=1)
    assert len(set(sample)) == 60
    assert set(sample) < set(LEARNABLE)
    assert len({name for fact in sample for name in fact[::2]}) < 40  # sixty facts drawn at random name about 75


def test_a_sample_is_filled_even_from_stars_with_many_leaves():
    books = [(f"author {n}", "wrote", f"book {n}.{m}") for n in range(30) for m in range(20)]
    assert len(set(connected_sample(books, 500, seed=0))) == 500


def test_it_goes_on_when_the_facts_that_it_once_learned_are_lost(household, tmp_path):
    once = Studied(position=0, facts=50, symbols=9, seconds=1)
    household.call("writer", "append", [Draft(once, new_id())])
    assert train(household).state == "not grounded yet"
    assert [studied.facts for studied in household.payloads(Studied)] == [50, 0]


def test_the_signal_expires_even_if_the_clock_is_set_back(household):
    disturb(household.home)
    assert quiet_for(household.home) < 5
    os.utime(household.home.last_turn, (time.time() + 3600,) * 2)
    assert quiet_for(household.home) > 1000


def test_a_second_job_waits_for_the_first_and_one_that_is_replaced_stops(household, monkeypatch):
    monkeypatch.setattr(pace, "PREDECESSOR_WAIT_S", 0)
    desk = pace.Desk(household.home)
    desk.appoint("first")
    with pace.at_work(household.home, "first") as first:
        desk.appoint("second")
        with pytest.raises(MaxError, match="earlier learning job"), pace.at_work(household.home, "second"):
            pass
        with pytest.raises(pace.StoppedError):
            first.step("Learning", 0.5)
