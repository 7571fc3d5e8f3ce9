from concurrent.futures import ThreadPoolExecutor

import pytest

from max3.events.memory import StatementKept
from max3.storage.log.audit import audit
from max3.storage.log.head import head_path
from max3.storage.log.reader import LogReader
from max3.storage.log.repair import Repair, repair
from max3.storage.log.segments import compact, list_segments
from tests.storage.log.logs import fill, opened, personal, public, read


@pytest.mark.parametrize("with_head", [True, False])
def test_any_range_reads_the_same_as_a_slice(home, with_head):
    events, reader = fill(home, 7), LogReader(home)
    if not with_head:
        head_path(home.log).unlink()
    for after in range(len(events) + 2):
        for until in range(len(events) + 2):
            assert list(reader.events(after, until)) == events[after:until]
    assert list(reader.events(-1)) == events


def test_events_can_be_picked_by_type(home):
    events = fill(home)
    assert read(home, 0, None, [StatementKept]) == events[1::2]
    assert read(home, 0, None, []) == []


def test_ids_are_found_by_position(home):
    ids = [event.id for event in fill(home)]
    assert list(map(LogReader(home).id_at, range(len(ids) + 2))) == [None, *ids, None]


def test_a_follower_sees_each_event_once_while_segments_rotate_and_compact(home):
    reader, seen = LogReader(home), []
    with opened(home) as writer, ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [writer.append([personal(str(number))])[0].id for number in range(120)])
        while not writing.done():
            seen += reader.events(len(seen))
    seen += reader.events(len(seen))
    assert [event.id for event in seen] == writing.result()


def test_a_follower_goes_on_after_the_segment_it_stopped_in_was_compacted(home):
    with opened(home, 1 << 20) as writer:
        for number in range(30):
            writer.append([public(number)])
    events, followers = read(home), {stop: LogReader(home) for stop in (1, 2, 29)}
    for stop, follower in followers.items():
        assert list(follower.events(0, stop)) == events[:stop]
    compact(*list_segments(home.log))
    for stop, follower in followers.items():
        assert list(follower.events(stop)) == events[stop:]


def test_a_missing_home_reads_as_empty_and_is_not_created(home):
    reader = LogReader(home)
    assert (reader.position(), reader.id_at(1), read(home)) == (0, None, [])
    assert (audit(home).events, audit(home).segments, repair(home)) == (0, [], Repair())
    assert not home.root.exists()


def test_an_empty_log_is_sound(home):
    assert fill(home, 0) == []
    assert (audit(home).events, audit(home).tail_report(), repair(home)) == (0, None, Repair())
