import re

import pytest

from max3.events.envelope import id_number, new_id, new_ids


@pytest.mark.parametrize("count", [0, 1, 1024, 2500])
def test_ids_are_distinct_ulids(count):
    ids = new_ids(count)
    assert len(ids) == len(set(ids)) == count
    assert all(re.fullmatch("[0-7][0-9A-HJKMNP-TV-Z]{25}", ulid) for ulid in ids)


def test_an_id_begins_with_its_millisecond(monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 1_469_918_176_385_000_000)
    assert new_id().startswith("01ARYZ6S41")
    assert id_number(new_id()) >> 80 == 1_469_918_176_385
