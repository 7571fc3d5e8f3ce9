import errno
import json
import os

import pytest

from max3.storage import durable
from max3.storage.log import writer as writing
from max3.storage.log.audit import audit
from max3.storage.log.segments import list_segments
from tests.storage.log.crashes import child, survive_kills
from tests.storage.log.logs import fill, opened, personal, public, read


def no_room(*args):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_killing_the_writer_loses_nothing_acknowledged_and_stores_nothing_twice(home):
    assert survive_kills(home, kills=3).acknowledged >= 3


@pytest.mark.parametrize(("limit", "batch"), [(9000, 1), (1000, 20)], ids=["in the segment", "in the first keys"])
def test_a_full_disk_loses_nothing_and_appends_go_on_once_there_is_room(home, limit, batch):
    with child("tests.storage.log.full_disk", home.root, limit, batch) as process:
        report = json.load(process.stdout)
    assert report["message"].startswith("The disk is full")
    assert report["readable"]
    assert len(report["ids"]) == report["requests"] * batch
    with opened(home) as writer:
        assert writer.recovery is None
    assert [event.id for event in read(home)] == report["ids"]


def test_keys_are_synced_before_their_events_and_events_before_the_head(home, monkeypatch):
    steps, fsync, write_head = [], os.fsync, writing.write_head
    with opened(home) as writer:
        writer.append([personal("first")])
        names = {(home.keys / "slots").stat().st_ino: "keys", list_segments(home.log)[0].stat().st_ino: "events"}
        monkeypatch.setattr(os, "fsync", lambda file: (steps.append(names[os.fstat(file).st_ino]), fsync(file)))
        monkeypatch.setattr(writing, "write_head", lambda *args: (steps.append("head"), write_head(*args)))
        writer.append([personal("second")])
    assert steps == ["keys", "events", "head"]


def test_a_failed_write_that_could_not_be_undone_at_once_leaves_no_trace(home, monkeypatch):
    with opened(home) as writer:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", no_room)
            patch.setattr(os, "ftruncate", no_room)
            with pytest.raises(OSError, match="No space"):
                writer.append([public(number) for number in range(50)])
        writer.append([public(99)])
    assert audit(home).tail_report() is None
    assert [event.payload.position for event in read(home)] == [99]


def test_an_append_whose_head_was_not_written_is_unseen_until_its_retry(home, monkeypatch):
    with opened(home) as writer:
        with monkeypatch.context() as patch:
            patch.setattr(writing, "write_head", no_room)
            with pytest.raises(OSError, match="No space"):
                writer.append([public(once="request")])
        assert read(home) == read(home, 0, 1) == []
        assert writer.append([public(once="request")])[0].duplicate
        assert len(read(home)) == 1


def test_a_failed_rotation_is_tried_again(home, monkeypatch):
    with opened(home) as writer:
        writer.append([public(number) for number in range(50)])
        with monkeypatch.context() as patch:
            patch.setattr(durable, "sync", no_room)
            with pytest.raises(OSError, match="No space"):
                writer.append([public(50)])
        writer.append([public(50)])
    assert [event.payload.position for event in read(home)] == list(range(51))


def test_a_failed_compaction_is_finished_by_the_next_writer(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(writing, "compact", no_room)
        events = fill(home)
    raw = audit(home).uncompacted
    raw[0].with_name(raw[0].name + ".tmp").write_bytes(b"left by a kill")
    with opened(home):
        pass
    assert audit(home).uncompacted == list(home.log.glob("*.tmp")) == []
    assert read(home) == events


def test_new_folders_are_synced_into_their_parents(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(durable, "sync", synced.append)
    durable.replace(tmp_path / "a" / "b" / "file", b"data")
    assert {tmp_path, tmp_path / "a", tmp_path / "a" / "b"} <= set(synced)
