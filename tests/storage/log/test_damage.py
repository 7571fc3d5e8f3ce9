import shutil
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from max3.config.errors import DamageError
from max3.config.home import Home
from max3.events.system import DamageRepaired, EventLost, TailRecovered
from max3.storage.log import frames
from max3.storage.log.audit import audit
from max3.storage.log.head import Head, encode_head, head_path, read_head
from max3.storage.log.keys import KEY, SLOT_BYTES
from max3.storage.log.reader import LogReader
from max3.storage.log.repair import Repair, repair
from max3.storage.log.segments import first_of, list_segments, scan
from tests.storage.log.logs import (
    batches_of,
    cut,
    extend,
    files,
    fill,
    flip,
    held_by,
    opened,
    personal,
    public,
    read,
    seal_of,
)

examples = settings(max_examples=20)
TARGETS = ["first segment", "middle segment", "last segment", "head", "keys"]


@contextmanager
def copy_of(home):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)  # nothing here crashes, and syncs are most of the time
        yield Home(shutil.copytree(home.root, Path(folder) / "home"))


def file_named(home, target):
    first, middle, *_, last = list_segments(home.log)
    return dict(zip(TARGETS, [first, middle, last, head_path(home.log), home.keys / "slots"], strict=True))[target]


def assert_never_misread(home, events):
    """A reader gives all of the events, or a true beginning and then an error."""
    seen = []
    with suppress(DamageError):
        for event in LogReader(home).events():
            seen.append(event)
        assert len(seen) == len(events)
    assert seen == events[: len(seen)]


def assert_start_recovers_or_reports(home, events, lost):
    before = files(home)
    try:
        with opened(home) as writer:
            report = writer.recovery
    except DamageError:
        assert files(home) == before
        return
    kept = [event for event in events if event.seq not in lost]
    assert [event for event in read(home) if not isinstance(event.payload, TailRecovered)] == kept
    assert not lost or f"events {min(lost)} to {max(lost)} were cut off" in report


def assert_repair_loses(home, events, lost):
    done = repair(home)
    assert [seq for loss in done.lost for seq in range(loss.first, loss.last + 1)] == sorted(lost)
    with opened(home) as writer:
        assert writer.recovery is None
        writer.append([personal("afterwards")])
    after = read(home)
    assert [event.seq for event in after] == list(range(1, len(after) + 1))
    assert {event.seq for event in after if isinstance(event.payload, EventLost)} == set(lost)
    assert all(after[event.seq - 1] == event for event in events if event.seq not in lost)
    record = [DamageRepaired(lost=tuple((loss.first, loss.last) for loss in done.lost))] if done.rewritten else []
    assert [event.payload for event in after[len(events) : -1]] == record
    assert repair(home) == Repair()


def assert_survives(home, events, lost):
    assert_never_misread(home, events)
    with copy_of(home) as twin:
        assert_start_recovers_or_reports(twin, events, lost)
    assert_repair_loses(home, events, lost)


def flip_and_predict(path, events, offset, bit, batches):
    flip(path, offset, bit)
    if path.name == "slots" and KEY.start <= offset % SLOT_BYTES < KEY.stop:
        return {[event for event in events if event.owner][offset // SLOT_BYTES].seq}
    return held_by(batch for batch in batches if batch.start <= offset < batch.end)


def batches_in(path):
    return batches_of(path) if path.suffix == ".arrows" else []


@pytest.mark.parametrize("target", TARGETS)
@examples
@given(data=st.data())
def test_any_flipped_bit_is_harmless_or_reported_and_costs_only_its_batch(sound, target, data):
    with copy_of(sound[0]) as home:
        path = file_named(home, target)
        offset, bit = data.draw(st.sampled_from(range(path.stat().st_size))), data.draw(st.integers(0, 7))
        assert_survives(home, sound[1], flip_and_predict(path, sound[1], offset, bit, batches_in(path)))


@pytest.mark.parametrize("target", TARGETS)
@examples
@given(data=st.data())
def test_any_truncation_is_recovered_or_reported_and_costs_only_what_was_cut(sound, target, data):
    with copy_of(sound[0]) as home:
        path, events = file_named(home, target), sound[1]
        batches = batches_in(path)
        boundaries = [0, *(batch.start for batch in batches)]
        size = data.draw(st.sampled_from(range(path.stat().st_size)) | st.sampled_from(boundaries))
        cut(path, size)
        keyless = [event.seq for event in events if event.owner][size // SLOT_BYTES :] if target == "keys" else []
        assert_survives(home, events, held_by(batch for batch in batches if batch.end > size) | set(keyless))


@examples
@given(data=st.data())
def test_flips_in_several_files_at_once_are_repaired_together(sound, data):
    with copy_of(sound[0]) as home:
        lost = set()
        for path in [*list_segments(home.log), home.keys / "slots"]:
            batches = batches_in(path)
            for offset in data.draw(st.sets(st.sampled_from(range(path.stat().st_size)), max_size=2)):
                lost |= flip_and_predict(path, sound[1], offset, 3, batches)
        assert_survives(home, sound[1], lost)


def test_every_single_bit_of_a_segment_is_checked(sound):
    path = list_segments(sound[0].log)[-1]
    data = bytearray(path.read_bytes())
    for offset in range(len(data)):
        for bit in range(8):
            data[offset] ^= 1 << bit
            found = scan(bytes(data), first_of(path))
            assert (bool(found.fault), found.unfinished, found.end <= offset) == (True, False, True), (offset, bit)
            data[offset] ^= 1 << bit


def unacknowledged_batch(home):
    """Take the newest batch back, as if its writer had died before writing it."""
    head, path = read_head(home.log), list_segments(home.log)[-1]
    data, batch = path.read_bytes(), batches_of(path)[-1]
    cut(path, batch.start)
    head_path(home.log).write_bytes(encode_head(Head(batch.first - 1, head.segment)))
    return path, data[batch.start :]


TAILS = {
    "one byte": lambda batch: batch[:1],
    "half": lambda batch: batch[: len(batch) // 2],
    "all but a byte": lambda batch: batch[:-1],
    "eight zeros": lambda batch: bytes(8),
    "a page of zeros": lambda batch: bytes(4096),
    "a start and then zeros": lambda batch: batch[:100].ljust(len(batch), b"\0"),
    "half and then zeros": lambda batch: batch[: len(batch) // 2].ljust(len(batch), b"\0"),
    "zeros for the last 64 bytes": lambda batch: batch[:-64] + bytes(64),
}


@pytest.mark.parametrize("tear", TAILS.values(), ids=TAILS)
def test_an_unfinished_write_is_set_aside_and_the_log_goes_on(home, events, tear):
    path, batch = unacknowledged_batch(home)
    extend(path, tear(batch))
    assert read(home) == events[:-2]
    with opened(home) as writer:
        assert "never acknowledged" in writer.recovery
        writer.append([public(99)])
    assert [tail.read_bytes() for tail in home.set_aside.iterdir()] == [tear(batch)]
    *kept, note, last = read(home)
    assert (kept, note.payload, last.payload.position) == (events[:-2], TailRecovered(report=writer.recovery), 99)
    assert audit(home).tail_report() is None


def test_a_whole_batch_beyond_the_head_is_kept(home, events):
    extend(*unacknowledged_batch(home))
    with opened(home) as writer:
        assert writer.recovery is None
    assert read(home) == events


def test_a_torn_first_write_is_recovered(home):
    fill(home, 1)
    path, batch = unacknowledged_batch(home)
    extend(path, batch[:700])
    with opened(home):
        assert [type(event.payload) for event in read(home)] == [TailRecovered]


def test_zeros_in_place_of_acknowledged_events_are_reported_as_a_loss(home, events):
    path = list_segments(home.log)[-1]
    batch = batches_of(path)[-1]
    path.write_bytes(path.read_bytes()[: batch.start].ljust(batch.end, b"\0"))
    assert audit(home).lost
    assert_survives(home, events, held_by([batch]))


@pytest.mark.parametrize("target", TARGETS[:3])
def test_a_missing_segment_is_named_and_costs_only_its_events(home, events, target):
    path = file_named(home, target)
    lost = held_by(batches_of(path))
    path.unlink()
    with pytest.raises(DamageError, match=rf"{path.name} is missing .* {min(lost)} to {max(lost)}"):
        opened(home)
    assert_survives(home, events, lost)


def test_a_head_without_any_segment_is_damage(home, events):
    for path in list_segments(home.log):
        path.unlink()
    assert_survives(home, events, {event.seq for event in events})


def test_a_repeated_batch_is_damage_that_costs_nothing(home, events):
    path = list_segments(home.log)[-1]
    extend(path, path.read_bytes()[batches_of(path)[-1].start :])
    with pytest.raises(DamageError, match="where 25 should be"):
        opened(home)
    assert_repair_loses(home, events, set())


def test_an_empty_log_with_a_bad_header_is_repaired_without_loss(home):
    fill(home, 0)
    head_path(home.log).unlink()
    flip(*list_segments(home.log), 20)
    assert_survives(home, [], set())


@pytest.mark.parametrize("head", ["gone", "lagging"])
def test_a_bad_last_batch_is_counted_in_full_without_the_heads_help(home, events, head):
    path, batch = unacknowledged_batch(home)
    extend(path, batch)
    flip(path, -20)
    if head == "gone":
        head_path(home.log).unlink()
        assert_never_misread(home, events)
    assert_repair_loses(home, events, {23, 24})


def test_without_head_or_seal_a_bad_last_batch_counts_as_one_event(home, events):
    path = list_segments(home.log)[-1]
    flip(path, seal_of(path, batches_of(path)[-1]))
    head_path(home.log).unlink()
    assert_repair_loses(home, events[:-1], {23})


def test_stored_bytes_that_hold_a_sealed_batch_are_never_taken_for_one(home, sound):
    path = list_segments(sound[0].log)[-1]
    with opened(home) as writer:
        writer.append([public(table=path.read_bytes())])
    [segment] = list_segments(home.log)
    with copy_of(home) as torn:
        cut(*list_segments(torn.log), -10)
        with opened(torn) as writer:
            assert "events 1 to 1 were cut off" in writer.recovery
    events = read(home)
    flip(segment, -10)
    assert_survives(home, events, {1})


def test_damage_names_the_segment_the_offset_and_the_remedy(home, events):
    path = list_segments(home.log)[-1]
    batch = batches_of(path)[-1]
    flip(path, batch.start + frames.SEAL_WITHIN)
    for action in (opened, audit, read):
        with pytest.raises(DamageError, match=rf"^[^\n]*{path.name} .* offset {batch.start}\. Run `max3 log repair`"):
            action(home)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: flip(path, KEY.start)], ids=["missing", "flipped"])
def test_a_bad_key_is_damage(home, events, spoil):
    spoil(home.keys / "slots")
    with pytest.raises(DamageError, match=r"000000000001.arrows has an event \(2\) whose key .* at offset \d+"):
        opened(home)
    with pytest.raises(DamageError, match="key of event 2"):
        read(home)
    loss = repair(home).lost[0]
    assert (loss.first, loss.last, loss.cause) == (2, 2, "key missing")
