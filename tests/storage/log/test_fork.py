import shutil
from datetime import timedelta, timezone

import pytest

from max3.config.errors import DamageError, MaxError
from max3.config.home import Home
from max3.storage.log.audit import audit
from max3.storage.log.fork import fork
from max3.storage.log.reader import LogReader
from max3.storage.log.repair import repair
from max3.storage.log.segments import list_segments
from tests.storage.log.logs import files, fill, flip, opened, read


@pytest.fixture
def past(tmp_path):
    return Home(tmp_path / "past")


@pytest.mark.parametrize("until", [0, 1, 4, 5, 24, None])
def test_a_fork_holds_the_events_up_to_a_position(home, past, until):
    events = fill(home)[:until]
    before = files(home)
    fork(home, until, past)
    assert read(past) == events
    assert (audit(past).events, audit(past).tail_report(), LogReader(past).position()) == (
        len(events),
        None,
        len(events),
    )
    assert files(home) == before


def test_a_fork_holds_the_events_up_to_a_moment_in_any_zone(home, past):
    events = fill(home)
    moment = events[9].time
    moments = [
        (moment, 10),
        (moment - timedelta(microseconds=1), 8),
        (moment.astimezone(timezone(timedelta(hours=9))), 10),
        (moment.astimezone().replace(tzinfo=None), 10),
        (moment + timedelta(days=1), 24),
    ]
    for until, count in moments:
        fork(home, until, past)
        assert read(past) == events[:count]
        shutil.rmtree(past.root)
    with pytest.raises(MaxError, match="begins after"):
        fork(home, moment - timedelta(days=1), past)


def test_a_fork_is_read_only_and_keeps_its_parents_settings(home, past):
    fill(home)
    home.config.write_text("# mine")
    fork(home, 5, past)
    before = files(home), files(past)
    for action in (opened, repair):
        with pytest.raises(MaxError, match="read-only"):
            action(past)
    assert (files(home), files(past)) == before
    assert past.config.read_text() == "# mine"


def test_a_fork_and_its_own_forks_borrow_the_first_homes_keys(home, past, tmp_path):
    events, earlier = fill(home), Home(tmp_path / "earlier")
    fork(home, None, past)
    fork(past, 4, earlier)
    assert read(earlier) == events[:4]
    assert b"note" not in b"".join(data for path, data in files(past).items() if path != past.parent_link)
    (home.keys / "slots").unlink()
    for copy in (past, earlier):
        with pytest.raises(DamageError, match="key"):
            read(copy)


def test_a_fork_that_was_cut_short_does_not_pass_for_a_whole_one(home, past):
    fill(home)
    fork(home, None, past)
    list_segments(past.log)[-1].unlink()
    with pytest.raises(DamageError, match="is missing"):
        audit(past)


@pytest.mark.parametrize("until", [-1, 25])
def test_a_position_outside_the_log_is_refused(home, past, until):
    fill(home)
    with pytest.raises(MaxError, match="no position"):
        fork(home, until, past)
    assert not past.root.exists()


def test_a_used_folder_or_one_inside_the_home_is_refused(home, past):
    fill(home, 1)
    fill(past, 1)
    before = files(home), files(past)
    for into, why in ((past, "not empty"), (Home(home.root / "inner"), "inside the home")):
        with pytest.raises(MaxError, match=why):
            fork(home, None, into)
    assert (files(home), files(past)) == before


def test_a_damaged_log_leaves_no_fork_behind(home, past):
    fill(home)
    flip(list_segments(home.log)[1], -20)
    with pytest.raises(DamageError):
        fork(home, None, past)
    assert not past.root.exists()


@pytest.mark.parametrize("with_log", [False, True])
def test_an_empty_home_forks_into_an_empty_one(home, past, with_log):
    if with_log:
        fill(home, 0)
    fork(home, None, past)
    assert (past.read_only, read(past), audit(past).events) == (True, [], 0)
