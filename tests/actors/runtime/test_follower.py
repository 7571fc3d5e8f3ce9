"""Managers follow the log: they react once, rebuild their caches, and never skip a failure."""

import shutil

import pytest

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.conversation import UtteranceHeard
from max3.events.envelope import new_id
from max3.storage.log.fork import fork
from tests.actors.runtime.scribe import Scribe, scribe
from tests.household import Household


@pytest.fixture
def lived_in(household, tmp_path):
    (tmp_path / "facts.csv").write_text("Acme,makes,anvils\n")
    household.ingest(tmp_path / "facts.csv")
    household.ask("my cat is called Pickle")
    household.rest()
    return household


def assert_whole(household):
    assert "Pickle" in household.ask("what is my cat called").text
    assert "anvils" in household.ask("what does Acme make").text


def kept(household):
    return [event.payload.text for event in household.events() if event.payload.type == "memory.statement.kept"]


def test_catching_up_after_a_crash_reacts_and_a_rebuild_does_not(household):
    for text in ("hello", "thanks"):
        household.ask(text)
        scribe(household).catch_up()
    household.restart()
    events = len(household.events())
    scribe(household).catch_up()
    assert len(household.events()) == events
    assert kept(household) == ["hello", "thanks"]


def test_a_failing_handler_fails_the_call_and_is_tried_again(household, monkeypatch):
    household.ask("hello")
    follower = scribe(household)
    with monkeypatch.context() as patch:
        patch.setattr(Scribe, "react", lambda self, event: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            follower.call("caught_up")
    follower.call("caught_up")
    assert kept(household) == ["hello"]


def test_a_retried_turn_is_applied_once_and_gets_the_same_reply(lived_in):
    turn = new_id()
    first = lived_in.ask("my van is red", correlation_id=turn)
    events = len(lived_in.events())
    lived_in.restart()
    assert lived_in.ask("my van is red", correlation_id=turn) == first
    assert len(lived_in.events()) == events


def test_a_topic_survives_a_restart(lived_in):
    lived_in.ask("what does Acme make")
    lived_in.restart()
    assert "facts.csv" in lived_in.ask("how do you know that").text


def flip_a_bit_in_every_file(folder):
    for path in folder.rglob("*"):
        if path.is_file() and path.name != "stamp.json" and (data := bytearray(path.read_bytes())):
            data[len(data) // 2] ^= 1
            path.write_bytes(data)


def spoil_stamps(folder):
    for stamp in folder.rglob("stamp.json"):
        stamp.write_text("{")


@pytest.mark.parametrize("harm", [shutil.rmtree, flip_a_bit_in_every_file, spoil_stamps])
def test_missing_or_damaged_projections_come_back_the_same(lived_in, harm):
    digest = lived_in.digest()
    lived_in.stop()
    harm(lived_in.home.cache)
    lived_in.start()
    assert lived_in.digest() == digest
    assert_whole(lived_in)


def test_projections_deleted_while_it_runs_come_back(lived_in):
    digest = lived_in.digest()
    shutil.rmtree(lived_in.home.cache)
    assert_whole(lived_in)
    assert lived_in.digest() == digest


def test_another_logs_projections_are_not_trusted(lived_in, tmp_path):
    other = Household(tmp_path / "other")
    for n in range(5):
        other.ask(f"my dog is {n}")
    digest = other.digest()
    other.stop()
    shutil.rmtree(other.home.cache)
    shutil.copytree(lived_in.home.cache, other.home.cache)
    other.start()
    assert other.digest() == digest
    other.stop()


def test_stale_projections_catch_up(lived_in, tmp_path):
    shutil.copytree(lived_in.home.cache, tmp_path / "old")
    (tmp_path / "more.csv").write_text("Acme,sells,rockets\n")
    lived_in.ingest(tmp_path / "more.csv")
    lived_in.ask("my van is red")
    digest = lived_in.digest()
    lived_in.stop()
    shutil.rmtree(lived_in.home.cache)
    shutil.copytree(tmp_path / "old", lived_in.home.cache)
    lived_in.start()
    assert "rockets" in lived_in.ask("what does Acme sell").text
    assert lived_in.digest() == digest


def test_the_digest_follows_memories_and_ignores_questions(lived_in):
    digest = lived_in.digest()
    lived_in.ask("what does Acme make", "ben")
    assert lived_in.digest() == digest
    lived_in.ask("my van is red")
    assert lived_in.digest() != digest


def test_a_replayed_home_answers_as_of_then_and_keeps_nothing(lived_in, tmp_path):
    position, digest = len(lived_in.events()), lived_in.digest()
    lived_in.ask("my van is red")
    fork(lived_in.home, position, Home.locate(tmp_path / "past"))
    past = Household(tmp_path / "past")
    assert_whole(past)
    assert past.ask("what is my van").kind == "unknown"
    assert past.ask("my hat is grey").kind == "refusal"
    with pytest.raises(MaxError, match="read-only"):
        past.ingest(tmp_path / "facts.csv")
    past.rest()
    assert (past.digest(), len(past.events())) == (digest, position)
    assert not any(b"Pickle" in path.read_bytes() for path in past.home.root.rglob("*") if path.is_file())
    past.stop()


def test_an_event_is_folded_once_even_if_its_reaction_fails(household, monkeypatch):
    folded, follower = [], scribe(household)
    household.ask("hello")
    monkeypatch.setattr(Scribe, "folds", (UtteranceHeard,))
    monkeypatch.setattr(Scribe, "fold", lambda self, event: folded.append(event.seq))
    monkeypatch.setattr(Scribe, "react", lambda self, event: 1 / 0)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            follower.call("caught_up")
    assert len(folded) == 1
