import json

import pytest

from max3.config.errors import DamageError, MaxError
from max3.events.envelope import Draft, new_id
from max3.events.household import MemberJoined
from max3.events.system import TailRecovered
from max3.storage.log.segments import list_segments
from max3.storage.log.view import LogView
from tests.storage.log.logs import fill, opened, personal, read


def public(number=0):
    return Draft(TailRecovered(report=str(number)), new_id())


def joined(name, owner):
    return Draft(MemberJoined(name=name), new_id(), owner=owner)


@pytest.fixture
def events(home):
    with opened(home) as writer:
        writer.append([joined("ana", "A"), joined("ben", "B")])
        for number in range(8):
            writer.append([personal(f"ana {number}", "A"), public(number), personal(f"ben {number}", "B")])
    return read(home)


@pytest.mark.parametrize(("user", "owner"), [("ana", "A"), (" BEN ", "B"), ("guest", None), ("A", None)])
def test_a_member_sees_the_households_events_and_only_their_own(home, events, user, owner):
    expected = [event for event in events if event.owner in (None, owner)]
    assert LogView(home, user).unread() == expected
    assert LogView(home, user).last(100) == expected
    assert LogView(home, user).table()["id"].to_pylist() == [event.id for event in expected]


def test_a_correlation_id_finds_a_turn_only_for_its_owner(home, events):
    turn = events[2].correlation_id
    assert LogView(home, "ana", correlation_id=turn).unread() == [events[2]]
    assert LogView(home, "ben", correlation_id=turn).unread() == []


@pytest.mark.parametrize(
    "types", [["memory.statement.kept"], ["MEMORY"], ["*.kept"], ["memory.statement", "knowledge"]]
)
def test_types_are_picked_by_name_prefix_or_glob(home, events, types):
    assert [event.payload.text for event in LogView(home, "ana", types).unread()] == [f"ana {n}" for n in range(8)]


def test_a_pattern_that_matches_no_type_lists_the_types(home):
    with pytest.raises(MaxError, match=r"No event type matches 'memo'.*memory\.statement\.kept"):
        LogView(home, "ana", ["memo"])


def test_the_last_events_are_counted_among_the_visible_ones(home, events):
    visible = [event for event in events if event.owner != "B"]
    for count in range(len(visible) + 2):
        assert LogView(home, "ana").last(count) == visible[max(0, len(visible) - count) :]


def test_following_gives_each_new_event_once_even_to_a_member_who_joins_meanwhile(home, events):
    view = LogView(home, "cleo")
    view.last(0)
    with opened(home) as writer:
        receipts = writer.append([joined("cleo", "C"), personal("hers", "C"), personal("his", "B")])
    assert [event.id for event in view.unread()] == [receipt.id for receipt in receipts[:2]]
    assert view.unread() == []


def test_a_table_has_readable_payloads_and_no_storage_columns(home, events):
    table = LogView(home, "ana", ["memory"]).table(after=len(events) - 3)
    assert [json.loads(text)["text"] for text in table["payload"].to_pylist()] == ["ana 7"]
    assert not {"once", "key_slot"} & set(table.column_names)


def test_a_missing_segment_is_not_passed_over(home, events):
    list_segments(home.log)[1].unlink()
    with pytest.raises(DamageError, match="is missing"):
        LogView(home, "ana").last(100)


@pytest.mark.parametrize("with_log", [False, True])
def test_an_empty_home_shows_nothing(home, with_log):
    if with_log:
        fill(home, 0)
    view = LogView(home, "ana")
    assert (view.unread(), view.last(5), view.table().num_rows) == ([], [], 0)
    assert "payload" in view.table().column_names
