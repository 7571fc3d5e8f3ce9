import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

from max3.config.errors import MaxError
from max3.events.envelope import Draft, new_id
from max3.events.household import MemberJoined
from max3.events.registry import Payload
from max3.events.system import CursorMoved
from max3.storage.log import frames
from max3.storage.log import writer as writing
from max3.storage.log.audit import audit
from max3.storage.log.keys import KEY, SLOT_BYTES
from max3.storage.log.reader import LogReader
from max3.storage.log.segments import compact, list_segments
from tests.storage.log.logs import batches_of, files, fill, opened, personal, public, read


def test_the_envelope_comes_back_as_it_was_sent(home):
    draft = public(7, causation_id="cause", derived_from=("a", "b"), table=b"rows")
    with opened(home) as writer:
        [receipt] = writer.append([draft])
    [event] = read(home)
    assert (event.seq, event.id, False) == receipt
    assert (event.correlation_id, event.causation_id, event.owner) == (draft.correlation_id, "cause", None)
    assert (event.derived_from, event.table, event.payload) == (["a", "b"], b"rows", draft.payload)


def test_an_empty_append_stores_nothing(home):
    with opened(home) as writer:
        assert writer.append([]) == []
    with opened(home) as writer:
        assert (writer.position, writer.recovery) == (0, None)


class Stray(Payload):
    pass


class StrayCursor(CursorMoved):
    pass


BAD_DRAFTS = {
    "unregistered": Draft(Stray(), "turn"),
    "unregistered subclass": Draft(StrayCursor(manager="test", position=1), "turn"),
    "personal without an owner": personal("text", owner=None),
    "personal with a table": personal("text", table=b"in the clear"),
    "public with an owner": public(owner="member-1"),
    "public with a blank owner": public(owner=""),
    "no correlation ID": public()._replace(correlation_id=None),
    "mistyped envelope": public(causation_id=5),
    "mistyped field": Draft(public().payload.model_copy(update={"position": "seven"}), "turn"),
}


@pytest.mark.parametrize("bad", BAD_DRAFTS.values(), ids=BAD_DRAFTS)
def test_a_bad_draft_is_refused_with_the_rest_of_its_append(home, bad):
    with opened(home) as writer:
        before = files(home)
        with pytest.raises((TypeError, ValueError)):
            writer.append([public(), bad])
        assert files(home) == before
        assert writer.append([public()])[0].seq == 1


def append_together(writer, requests, monkeypatch):
    """Hold the first append in its sync until all the others wait behind it."""
    syncs, fsync, syncing = [], os.fsync, threading.Event()

    def slow_sync(file):
        syncs.append(file)
        syncing.set()
        deadline = time.monotonic() + 30
        while len(syncs) == 1 and len(writer._waiting) < len(requests) - 1 and time.monotonic() < deadline:
            time.sleep(0.001)
        fsync(file)

    monkeypatch.setattr(os, "fsync", slow_sync)
    with ThreadPoolExecutor(len(requests)) as pool:
        first = pool.submit(writer.append, requests[0])
        syncing.wait(30)
        futures = [first, *(pool.submit(writer.append, drafts) for drafts in requests[1:])]
    return futures, len(syncs)


def test_waiting_appends_share_one_sync(home, monkeypatch):
    with opened(home, 1 << 20) as writer:
        futures, syncs = append_together(writer, [[public(n), public(-n)] for n in range(20)], monkeypatch)
    assert syncs == 2
    stored = {(event.seq, event.id): event.payload.position for event in read(home)}
    assert len(stored) == 40
    assert [[stored[r.seq, r.id] for r in future.result()] for future in futures] == [[n, -n] for n in range(20)]


def test_one_callers_bad_draft_does_not_fail_its_group(home, monkeypatch):
    with opened(home, 1 << 20) as writer:
        futures, _ = append_together(writer, [[public(1)], [public(2)], [public(causation_id=5)]], monkeypatch)
    assert [future.exception() is None for future in futures] == [True, True, False]
    assert [event.payload.position for event in read(home)] == [1, 2]


def test_many_threads_lose_nothing_across_rotations(home):
    with opened(home) as writer, ThreadPoolExecutor(20) as pool:
        receipts = list(pool.map(lambda n: writer.append([personal(str(n))])[0], range(200)))
    events = read(home)
    assert len(events) == 200
    assert [events[receipt.seq - 1].payload.text for receipt in receipts] == list(map(str, range(200)))


def test_duplicates_are_dropped_within_an_append_between_appends_and_after_a_reopen(home):
    with opened(home) as writer:
        first, twin = writer.append([personal("a", once="request"), personal("a", once="request")])
        assert twin == first._replace(duplicate=True) != first
        again, fresh = writer.append([personal("a", once="request"), public(once="other")])
        assert (again, fresh.seq, fresh.duplicate) == (twin, 2, False)
    fill(home)
    with opened(home) as writer:
        assert writer.append([personal("a", once="request")]) == [twin]
    assert sum(getattr(event.payload, "text", "") == "a" for event in read(home)) == 1


@pytest.mark.parametrize("reopen", [False, True])
def test_only_the_latest_once_keys_are_remembered(home, monkeypatch, reopen):
    def check(writer):
        assert [writer.append([public(once=key)])[0].duplicate for key in ("7", "6")] == [True, False]

    monkeypatch.setattr(writing, "REMEMBERED_ONCE_KEYS", 5)
    with opened(home) as writer:
        for number in range(12):
            writer.append([public(once=str(number))])
        if not reopen:
            check(writer)
    if reopen:
        with opened(home) as writer:
            check(writer)


def test_a_second_writer_is_locked_out_until_the_first_closes(home, monkeypatch):
    monkeypatch.setattr(writing, "LOCK_WAIT_S", 0)
    with opened(home), pytest.raises(MaxError, match="Another process is writing"):
        opened(home)
    with opened(home) as writer:
        assert writer.append([public()])[0].seq == 1


def test_a_closed_writer_touches_nothing(home):
    with opened(home) as writer:
        writer.append([public(number) for number in range(50)])
    before = files(home)
    with pytest.raises(MaxError, match="closed"):
        writer.append([personal("late")])
    assert files(home) == before


@pytest.mark.parametrize("segment_bytes", [1, 4096])
def test_rotation_and_compaction_keep_the_events_in_order(home, segment_bytes):
    with opened(home, segment_bytes) as writer:
        receipts = [writer.append([public(number)])[0] for number in range(12)]
    assert [(event.seq, event.id, False) for event in read(home)] == receipts
    *sealed, _ = list_segments(home.log)
    assert {len(batches_of(path)) for path in sealed} == {1}


def test_compaction_changes_no_column_and_keeps_batches_bounded(home):
    with opened(home, 1 << 20) as writer:
        for number in range(5):
            writer.append([personal("note", derived_from=("x",)), *[public(number)] * 600])
    [path], [before] = list_segments(home.log), LogReader(home).tables()
    compact(path)
    assert list(LogReader(home).tables()) == [before]
    assert [batch.events for batch in batches_of(path)] == [1024, 1024, 957]
    assert audit(home).events == 3005


def test_plain_pyarrow_reads_compacted_and_raw_segments(home):
    events = fill(home)
    tables = [pa.ipc.open_stream(path).read_all() for path in list_segments(home.log)]
    assert (tables[0]["id"].num_chunks, tables[-1]["id"].num_chunks) == (1, 2)
    whole = pa.concat_tables(tables)
    assert whole.schema == frames.SCHEMA
    assert whole["id"].to_pylist() == [event.id for event in events]
    assert whole["payload"][0].as_py() == b'{"manager":"test","position":0}'


def test_plain_pyarrow_reads_an_empty_log(home):
    with opened(home):
        assert [pa.ipc.open_stream(path).read_all().num_rows for path in list_segments(home.log)] == [0]


def test_personal_text_and_names_are_never_in_the_clear(home):
    with opened(home) as writer:
        for _ in range(8):
            writer.append([Draft(MemberJoined(name="zenobia"), new_id(), owner="member-1"), personal("shellfish")])
    stored = b"".join(files(home).values())
    assert b"member-1" in stored
    assert b"zenobia" not in stored
    assert b"shellfish" not in stored
    assert read(home)[-1].payload.text == "shellfish"


def test_each_personal_event_has_a_key_of_its_own_that_only_this_account_reads(home):
    owned = [event for event in fill(home) if event.owner]
    path = home.keys / "slots"
    slots = [path.read_bytes()[at : at + SLOT_BYTES] for at in range(0, path.stat().st_size, SLOT_BYTES)]
    assert [slot[:26].decode() for slot in slots] == [event.id for event in owned]
    assert len({slot[KEY] for slot in slots}) == len(owned)
    assert path.stat().st_mode & 0o077 == 0
