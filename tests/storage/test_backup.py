import os
import shutil
import threading
from pathlib import Path

import pytest

from max3.config.errors import DamageError, MaxError
from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.household import HOUSEHOLD, MemberMarked
from max3.events.privacy import Shared, Unshared
from max3.storage.backup import backup
from max3.storage.log.audit import audit
from max3.storage.log.fork import fork
from max3.storage.log.keys import KEY
from max3.storage.log.segments import list_segments
from max3.storage.restore import restore
from tests.storage.log.logs import erasing, files, fill, flip, opened, personal, public, read, texts


@pytest.fixture
def home(tmp_path):
    made = Home(tmp_path / "home")
    fill(made, 3)
    return made


@pytest.fixture
def copy(tmp_path):
    return Home(tmp_path / "copy")


def append(home, *drafts):
    with opened(home) as writer:
        writer.append(drafts)


def owned(payload):
    return Draft(payload, new_id(), owner="member-1")


def payloads(home):
    return [event.payload for event in read(home)]


def test_a_backup_restores_into_a_new_home_or_one_that_was_only_started(home, copy, tmp_path):
    home.config.write_text("# mine")
    assert backup(home, copy.root).events == 6
    assert copy.root.stat().st_mode & 0o777 == 0o700
    append(started := Home(tmp_path / "started"), public())
    for new in (Home(tmp_path / "new"), started):
        assert restore(new, copy.root) == (6, 0, None, False)
        assert (read(new), new.config.read_text()) == (read(home), "# mine")


def test_backing_up_again_carries_erasures_along(home, copy):
    backup(home, copy.root)
    key = (home.keys / "slots").read_bytes()[KEY]
    append(home, erasing(read(home)[1].id), personal("new"))
    backup(home, copy.root)
    assert texts(copy) == ["note 1", "note 2", "new"]
    assert not any(key in data for data in files(copy).values())


def test_every_backup_of_a_busy_log_is_sound(home, copy):
    is_over = threading.Event()

    def work():
        with opened(home, 1 << 16) as writer:
            while not is_over.wait(0.002):
                gone, _ = writer.append([personal("passing"), personal("staying")])
                writer.append([erasing(gone.id)])

    (worker := threading.Thread(target=work)).start()
    try:
        sizes = [(backup(home, copy.root).events, audit(copy).events, texts(copy).count("passing")) for _ in range(6)]
    finally:
        is_over.set()
        worker.join()
    assert all(reported == found and passing <= 1 for reported, found, passing in sizes)
    assert sizes[-1] > sizes[0]


def test_a_restore_keeps_later_erasures_unshares_and_child_marks_and_sets_newer_events_aside(home, copy):
    secret, shared = read(home)[1].id, read(home)[3].id
    append(home, owned(Shared(ids=(shared,), audience=HOUSEHOLD)))
    backup(home, copy.root)
    append(home, erasing(secret), owned(Unshared(ids=(shared,))), owned(MemberMarked(child=True)), personal("newer"))
    (home.cache / "vectors").mkdir(parents=True)
    done = restore(home, copy.root)
    assert (done.newer, done.shares_withdrawn, home.cache.exists()) == (4, False, False)
    assert texts(home) == ["note 1", "note 2"]
    assert payloads(home)[-2:] == [Unshared(ids=(shared,)), MemberMarked(child=True)]
    append(home, erasing(shared))
    restore(home, Path(done.newer_kept_in))
    assert texts(home) == ["note 2", "newer"]


def test_a_restore_mends_a_damaged_home(home, copy):
    before = read(home)
    backup(home, copy.root)
    flip(list_segments(home.log)[0], -20)
    with pytest.raises(DamageError):
        backup(home, copy.root.with_name("other"))
    restore(home, copy.root)
    assert read(home) == before


def test_a_home_that_lost_its_log_still_keeps_what_it_erased_from_coming_back(home, copy):
    backup(home, copy.root)
    append(home, erasing(read(home)[1].id))
    shutil.rmtree(home.log)
    restore(home, copy.root)
    assert texts(home) == ["note 1", "note 2"]


def test_a_restore_withdraws_shares_if_a_later_unshare_may_be_lost(home, copy):
    shared = read(home)[1].id
    append(home, owned(Shared(ids=(shared,), audience=HOUSEHOLD)))
    backup(home, copy.root)
    append(home, owned(Unshared(ids=(shared,))))
    flip(list_segments(home.log)[-1], -20)
    assert restore(home, copy.root).shares_withdrawn
    assert payloads(home)[-1] == Unshared(ids=(shared,), audience=HOUSEHOLD)


def test_a_wrong_destination_or_source_is_refused_and_nothing_changes(home, copy, tmp_path):
    fill(other := Home(tmp_path / "other"), 1)
    backup(other, foreign := tmp_path / "foreign")
    backup(home, copy.root)
    backup(home, damaged := tmp_path / "damaged")
    flip(list_segments(Home(damaged).log)[0], -20)
    shutil.copytree(home.root, ahead := tmp_path / "ahead")
    append(Home(ahead), personal("newer"))
    backup(Home(ahead), copy.root)
    fork(home, None, past := Home(tmp_path / "past"))
    (file := tmp_path / "file").write_text("mine")
    before = files(Home(tmp_path))
    for action, into, folder, why in [
        (backup, home, other.root, "not a MAX backup"),
        (backup, home, file, "not a MAX backup"),
        (backup, home, home.root / "inner", "overlaps"),
        (backup, home, foreign, "another home"),
        (backup, home, copy.root, "holds 1 events that this home lacks"),
        (backup, past, tmp_path / "new", "read-only"),
        (backup, Home(tmp_path / "none"), tmp_path / "new", "nothing to back up"),
        (restore, home, tmp_path / "none", "not a MAX backup"),
        (restore, home, other.root, "not a MAX backup"),
        (restore, home, foreign, "another home"),
        (restore, home, damaged, "backup in .* is damaged"),
        (restore, past, copy.root, "read-only"),
    ]:
        with pytest.raises(MaxError, match=why):
            action(into, folder)
    assert files(Home(tmp_path)) == before


@pytest.mark.parametrize("action", [backup, restore])
def test_a_kill_at_any_sync_leaves_the_old_or_the_new(home, copy, tmp_path, monkeypatch, action):
    backup(home, copy.root)
    append(home, erasing(read(home)[1].id), personal("newer"))
    target = copy if action is backup else home
    old, moments = texts(target), []

    def photograph(_):
        moments.append(Home(shutil.copytree(target.root, tmp_path / f"killed-{len(moments)}")))

    monkeypatch.setattr(os, "fsync", photograph)
    action(home, copy.root)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for killed in moments:
        append(killed)
        assert not list(killed.root.glob("incoming*"))
    assert {tuple(texts(killed)) for killed in moments} == {tuple(old), tuple(texts(target))}
    assert old != texts(target)
