"""Erased memories leave no byte in the vectors' folder, and a replay ends in the same state."""

import shutil

import lancedb
import pytest

from max3.events.envelope import Draft, new_id
from max3.events.memory import FactLearned, StatementKept
from max3.events.privacy import Erased
from max3.storage import vectors
from max3.storage.cache import Cache


def erase(household, word):
    kept = household.logged(StatementKept | FactLearned)
    ids = tuple(event.id for event in kept if word in event.payload.text) or (new_id(),)
    household.call("writer", "append", [Draft(Erased(ids=ids), new_id(), owner=kept[0].owner)])


def shards(household):
    return sorted(part for part in household.home.vectors.iterdir() if part.is_dir())


def is_on_disk(household, word):
    files = filter(lambda path: path.is_file(), household.home.vectors.rglob("*"))
    tables = (lancedb.connect(shard).open_table("memories").to_arrow() for shard in shards(household))
    return any(word.encode() in file.read_bytes() for file in files) or any(word in str(t["text"]) for t in tables)


@pytest.fixture
def told(household, monkeypatch):
    monkeypatch.setattr(vectors, "SHARD_ROWS", 2)
    for text in ["my safe code is zq8352", "my bike is green", "my kettle is blue"]:
        household.ask(text)
    household.rest()
    assert is_on_disk(household, "zq8352")
    return household


def test_only_the_shard_that_held_it_is_written_anew(told):
    before = shards(told)
    erase(told, "zq8352")
    assert told.recall("zq8352") == []
    assert not is_on_disk(told, "zq8352")
    assert len(set(before) & set(shards(told))) == 1
    assert told.recall("bike")[0].text == "my bike is green"


def test_a_tombstone_for_something_else_writes_nothing(told):
    before = shards(told), (told.home.vectors / "stamp.json").stat().st_mtime_ns
    erase(told, "no such word")
    told.recall("bike")
    assert (shards(told), (told.home.vectors / "stamp.json").stat().st_mtime_ns) == before


def test_one_that_was_never_written_goes_too(told):
    told.ask("my locker code is xk4417")
    erase(told, "xk4417")
    told.rest()
    assert (told.recall("xk4417"), is_on_disk(told, "xk4417")) == ([], False)


@pytest.mark.parametrize("step", ["new_part", "stamp_with", "sweep"])
def test_an_erasure_that_was_cut_short_finishes_at_the_next_start(told, monkeypatch, step):
    def die(*_):
        raise KeyboardInterrupt

    erase(told, "zq8352")
    with monkeypatch.context() as patch:
        patch.setattr(Cache, step, die)
        with pytest.raises(KeyboardInterrupt):
            told.call("memory", "caught_up")
    told.restart()
    told.call("memory", "caught_up")
    assert (is_on_disk(told, "zq8352"), len(shards(told))) == (False, 2)


def test_a_rebuild_holds_what_the_live_state_held(told):
    erase(told, "zq8352")
    live = told.digest()
    told.stop()
    shutil.rmtree(told.home.vectors)
    told.start()
    assert told.digest() == live
