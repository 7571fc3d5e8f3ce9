import os
import shutil

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from max3.config.errors import DamageError
from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.household import HOUSEHOLD, MemberJoined
from max3.events.privacy import Erased, Shared, Unshared
from max3.storage import durable
from max3.storage.log import audit as auditing
from max3.storage.log import frames
from max3.storage.log.audit import audit
from max3.storage.log.fork import fork
from max3.storage.log.keys import ERASED, KEY, NONCE, SLOT_BYTES, Keys
from max3.storage.log.reader import LogReader
from max3.storage.log.repair import repair
from max3.storage.log.segments import list_segments
from max3.storage.log.view import LogView
from tests.storage.log.logs import batches_of, cut, erasing, flip, opened, personal, public, read, texts

LARGE_SEGMENT = 1 << 20


def tell(home, *said):
    with opened(home, LARGE_SEGMENT) as writer:
        return [writer.append([personal(text)])[0].id for text in said]


def append(home, *drafts):
    with opened(home, LARGE_SEGMENT) as writer:
        return [writer.append([draft])[0] for draft in drafts]


def keys_of(home):
    data = (home.keys / "slots").read_bytes()
    return [data[start : start + SLOT_BYTES][KEY] for start in range(0, len(data), SLOT_BYTES)]


def any_key_opens(home, row):
    for key in keys_of(home):
        try:
            return AESGCM(key).decrypt(NONCE, row["payload"], f"{row['id']} {row['type']} {row['owner']}".encode())
        except InvalidTag:
            pass
    return None


def spoil(home, position):
    path = list_segments(home.log)[-1]
    flip(path, next(batch.end for batch in batches_of(path) if batch.first == position) - 20)


def sharing(kind, ids, audience):
    return Draft(kind(ids=ids, audience=audience), new_id(), owner="member-1")


@pytest.mark.parametrize("count", [3, 40])
def test_an_erased_event_is_unseen_by_every_reader(home, tmp_path, count):
    append(home, Draft(MemberJoined(name="ana"), new_id(), owner="member-1"))
    ids = tell(home, *map(str, range(count)))
    fork(home, None, earlier := Home(tmp_path / "earlier"))
    inode, before = (home.keys / "slots").stat().st_ino, keys_of(home)
    append(home, erasing(ids[1]))
    fork(home, None, later := Home(tmp_path / "later"))
    for copy in (home, earlier, later):
        assert texts(copy) == [str(n) for n in range(count) if n != 1]
        assert ids[1] not in [found for table in LogReader(copy).tables() for found in table["id"].to_pylist()]
        assert ids[1] not in LogView(copy, "ana").table()["id"].to_pylist()
        assert len(LogView(copy, "ana", ["memory"]).last(2)) == 2
        assert LogReader(copy).id_at(3) == ids[1]
        audit(copy, LogReader(copy).decode)
    assert not repair(home).rewritten
    assert (home.keys / "slots").stat().st_ino == inode
    assert keys_of(home) == [*before[:2], bytes(32), *before[3:]]


def test_a_tombstone_is_synced_before_its_keys_go_and_they_go_before_it_is_read(home, monkeypatch):
    (secret,) = tell(home, "secret")
    seen, fsync = [], os.fsync
    with opened(home, LARGE_SEGMENT) as writer:
        monkeypatch.setattr(
            os, "fsync", lambda file: (fsync(file), seen.append((any(keys_of(home)[0]), len(read(home)))))
        )
        writer.append([erasing(secret)])
    assert seen == [(True, 1), (False, 0)]


@pytest.mark.parametrize("then", ["an open", "the next append"])
def test_an_interrupted_destruction_is_finished(home, monkeypatch, then):
    secret, _ = tell(home, "secret", "plain")
    with opened(home) as writer:
        with monkeypatch.context() as patch:
            patch.setattr(Keys, "destroy", lambda *_: os.close(-1))
            with pytest.raises(OSError, match="Bad file"):
                writer.append([erasing(secret)])
        assert any(keys_of(home)[0])
        if then == "the next append":
            writer.append([public()])
    if then == "an open":
        append(home)
    assert (any(keys_of(home)[0]), texts(home)) == (False, ["plain"])


def test_older_keys_that_are_put_back_bring_nothing_back(home):
    secret, _ = tell(home, "secret", "plain")
    older = (home.keys / "slots").read_bytes()
    append(home, erasing(secret))
    (home.keys / "slots").write_bytes(older)
    append(home)
    assert (any(keys_of(home)[0]), texts(home)) == (False, ["plain"])


def test_clear_events_and_unknown_ids_are_not_erased(home):
    (fact,) = tell(home, "fact")
    receipts = append(home, sharing(Unshared, (fact,), None), public())
    before = read(home)
    append(home, erasing(*(receipt.id for receipt in receipts), new_id(), "", "é" * 26))
    append(home)
    assert read(home)[:-1] == before


def test_a_key_destroyed_without_a_tombstone_is_damage_and_a_repair_writes_one(home):
    secret, _ = tell(home, "secret", "plain")
    Keys(home.keys).destroy([0], ERASED)
    with pytest.raises(DamageError, match=r"event \(1\) whose key was destroyed without a tombstone at offset"):
        append(home)
    assert repair(home).erased_again == 1
    assert Erased(ids=(secret,)) in [event.payload for event in read(home)]
    assert (audit(home).lost, texts(home)) == (False, ["plain"])


@pytest.mark.parametrize("offset", [3, KEY.start])
@pytest.mark.parametrize("spoilt", ["before", "after"])
def test_a_bad_bit_in_its_slot_neither_saves_an_erased_event_nor_stops_a_start(home, offset, spoilt):
    secret, _ = tell(home, "secret", "plain")
    row = next(LogReader(home).stored()).to_pylist()[0]
    if (spoilt, offset) == ("before", 3):
        flip(home.keys / "slots", offset)
    with opened(home) as writer:
        if (spoilt, offset) == ("before", KEY.start):
            flip(home.keys / "slots", offset)
        writer.append([erasing(secret)])
    if spoilt == "after":
        flip(home.keys / "slots", offset)
    assert (texts(home), any_key_opens(home, row), repair(home).lost) == (["plain"], None, [])
    append(home)


def test_an_erasure_during_an_audit_is_not_taken_for_damage(home, monkeypatch):
    (secret,) = tell(home, "secret")
    scan = auditing.scan
    with opened(home, LARGE_SEGMENT) as writer:
        monkeypatch.setattr(auditing, "scan", lambda *args: (scan(*args), writer.append([erasing(secret)]))[0])
        assert audit(home).events == 1


def test_the_key_of_a_batch_that_was_set_aside_goes_with_the_next_erasure(home):
    tell(home, "secret")
    head = (home.log / "head").read_bytes()
    tell(home, "secret again")
    row = next(LogReader(home).stored()).to_pylist()[1]
    (home.log / "head").write_bytes(head)
    cut(path := list_segments(home.log)[0], path.stat().st_size - 1)
    append(home)
    assert row["payload"][:-1] in next(home.set_aside.iterdir()).read_bytes()
    assert b"secret again" in any_key_opens(home, row)
    append(home, erasing(read(home)[0].id))
    assert any_key_opens(home, row) is None


def test_the_key_of_a_failed_append_goes_with_the_next_erasure(home, monkeypatch):
    secret, _ = tell(home, "secret", "plain")
    extend = durable.extend
    with opened(home, LARGE_SEGMENT) as writer:
        with monkeypatch.context() as patch:
            patch.setattr(
                durable, "extend", lambda file, data, at: extend(-1 if frames.MARK in data else file, data, at)
            )
            with pytest.raises(OSError, match="Bad file"):
                writer.append([personal("secret again")])
        writer.append([erasing(secret)])
    assert list(map(any, keys_of(home))) == [False, True, False]


def test_a_start_beside_a_mislaid_log_destroys_no_key(home, tmp_path):
    tell(home, "plain")
    home.log.rename(tmp_path / "mislaid")
    append(home)
    shutil.rmtree(home.log)
    (tmp_path / "mislaid").rename(home.log)
    assert texts(home) == ["plain"]


def test_a_repair_that_loses_a_tombstone_brings_nothing_back(home):
    secret, _ = tell(home, "secret", "plain")
    tombstone, _ = append(home, erasing(secret), public())
    spoil(home, tombstone.seq)
    assert [(loss.first, loss.last) for loss in repair(home).lost] == [(3, 3)]
    assert texts(home) == ["plain"]
    assert Erased(ids=(secret,)) in [event.payload for event in read(home)]


@pytest.mark.parametrize("lost_by", ["a bad bit", "a cut"])
def test_a_lost_event_withdraws_the_shares_before_it_since_it_may_have_been_an_unshare(home, lost_by):
    first, second, third = tell(home, "one", "two", "three")
    append(home, sharing(Shared, (first, second), HOUSEHOLD), sharing(Unshared, (second,), None))
    size = (path := list_segments(home.log)[0]).stat().st_size
    (lost,) = append(home, sharing(Unshared, (first,), None))
    if lost_by == "a cut":
        cut(path, size)
    else:
        append(home, sharing(Shared, (third,), "member-2"))
        spoil(home, lost.seq)
        assert repair(home).shares_withdrawn
    append(home)
    append(home)
    unshares = [event.payload for event in read(home) if isinstance(event.payload, Unshared)]
    assert unshares == [Unshared(ids=(second,)), Unshared(ids=(first,), audience=HOUSEHOLD)]


def test_a_lost_key_withdraws_no_share(home):
    (first,) = tell(home, "one")
    append(home, sharing(Shared, (first,), HOUSEHOLD), personal("two"))
    flip(home.keys / "slots", SLOT_BYTES + KEY.start)
    done = repair(home)
    assert (len(done.lost), done.shares_withdrawn) == (1, False)
