"""The one writer of the log."""

import logging
import os
import threading
from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from max3.config.errors import MaxError, explain
from max3.config.home import Home
from max3.config.locks import lock_folder
from max3.events.envelope import Draft, Receipt, new_id, new_ids
from max3.events.privacy import Erased
from max3.events.system import TailRecovered
from max3.storage import durable
from max3.storage.log import frames, handover
from max3.storage.log.audit import Audit, audit
from max3.storage.log.batches import refuse_unfit, to_batch
from max3.storage.log.head import Head, head_path, write_head
from max3.storage.log.keys import Keys
from max3.storage.log.reader import of_types
from max3.storage.log.segments import compact, first_of, segment_path
from max3.storage.log.shares import BEARING_ON_SHARES, withdrawals
from max3.storage.log.shredder import Shredder
from max3.storage.log.tombstones import tombstones_for

# A retry follows its original within moments, or within one restart.
REMEMBERED_ONCE_KEYS = 100_000
LOCK_WAIT_S = 10  # a killed writer's process can take a moment to go
SHARES_WITHDRAWN = "An unshare may be among the lost events, so all that was shared before them is private again."


def lock_log(home: Home) -> int:
    home.require_writable()
    durable.make_folder(home.log)
    durable.sync(home.root)
    lock = lock_folder(home.log, LOCK_WAIT_S)
    if lock is None:
        raise MaxError(f"Another process is writing to {home.log}. Stop it with `max3 down` and try again.")
    try:
        handover.finish(home)
    except BaseException:
        os.close(lock)
        raise
    return lock


@dataclass(slots=True)
class Waiting:
    drafts: Sequence[Draft]
    outcome: list[Receipt] | Exception | None = None


class LogWriter:
    """Opening it checks the log and recovers its end. `append` may be called from many threads."""

    def __init__(self, home: Home, boot_id: str, segment_bytes: int = 4 << 20, *, mending: bool = False) -> None:
        """When `mending`, a key that was destroyed without a tombstone gets one instead of stopping the open."""
        self._home, self._boot_id, self._segment_bytes = home, boot_id, segment_bytes
        self._keys = Keys(home.keys)
        self._waiting: deque[Waiting] = deque()
        self._turn = threading.Lock()
        self._seen: OrderedDict[str, tuple[int, str]] = OrderedDict()
        self._compactor = ThreadPoolExecutor(1)
        self._torn = False  # the file may hold part of a failed write
        self._lock, self._file, self._head = lock_log(home), -1, -1
        try:
            self._open(mending)
        except BaseException:
            self.close()
            raise

    def _open(self, mending: bool) -> None:
        once: deque[pa.Table] = deque()
        shares = [frames.SCHEMA.empty_table()]

        def remember(events: pa.Table) -> None:
            shares.append(of_types(events, BEARING_ON_SHARES))
            keyed = events.select(["once", "seq", "id"]).filter(events["once"].is_valid())
            once.append(keyed)
            while sum(map(len, once)) - len(once[0]) >= REMEMBERED_ONCE_KEYS:
                once.popleft()

        found = audit(self._home, remember, mending=mending)
        for table in once:
            keys, seqs, ids = table.to_pydict().values()
            self._remember(zip(keys, zip(seqs, ids, strict=True), strict=True))
        self.position, self.recovery = found.events, found.tail_report()
        self._head = os.open(head_path(self._home.log), os.O_RDWR | os.O_CREAT, 0o600)
        if found.segments:
            self._resume(found)
        else:
            self._begin_segment()
        self._shredder = Shredder(self._keys, found.keys)
        self.withdrawn = withdrawals(pa.concat_tables(shares), found.lost)
        mended = [*tombstones_for(found.keys.unexplained), *self.withdrawn]
        if self.recovery:
            self.recovery += f" {SHARES_WITHDRAWN}" if self.withdrawn else ""
            mended.append(Draft(TailRecovered(report=self.recovery), new_id()))
        if mended:
            self.append(mended)
        write_head(self._head, Head(self.position, first_of(self._path)))
        for path in found.uncompacted:
            self._compactor.submit(self._compact, path)

    def _remember(self, places: Iterable[tuple[str, tuple[int, str]]]) -> None:
        for key, place in places:
            self._seen[key] = place
            self._seen.move_to_end(key)  # a key that had been forgotten can be in the log twice
        while len(self._seen) > REMEMBERED_ONCE_KEYS:
            self._seen.popitem(last=False)

    def _resume(self, found: Audit) -> None:
        self._path, self._size = found.segments[-1], found.end
        self._file = os.open(self._path, os.O_RDWR)
        if found.unfinished:
            durable.replace(self._home.set_aside / f"{self._path.stem}-{found.end}-{new_id()}.tail", found.unfinished)
            os.ftruncate(self._file, found.end)
        # The last writer may have died between a write or a rename and its sync.
        for path in (self._path, self._home.log, self._home.keys):
            if path.exists():
                durable.sync(path)

    def _begin_segment(self) -> None:
        path, header = segment_path(self._home.log, self.position + 1), frames.header(self.position + 1)
        durable.replace(path, header)
        previous, self._file = self._file, os.open(path, os.O_RDWR)
        if previous >= 0:
            os.close(previous)
            self._compactor.submit(self._compact, self._path)
        self._path, self._size = path, len(header)

    @staticmethod
    def _compact(path: Path) -> None:
        try:
            compact(path)
        except Exception as error:  # the segment is as good as it was, and the next start tries again
            logging.getLogger(__name__).warning("Could not compact %s: %s", path.name, explain(error))

    def append(self, drafts: Sequence[Draft]) -> list[Receipt]:
        """Store all of the drafts or none, and return once they are synced and the keys that they erase are gone."""
        refuse_unfit(drafts)
        mine = Waiting(drafts)
        self._waiting.append(mine)
        with self._turn:
            if mine.outcome is None:  # group commit: whoever gets the turn writes for all who wait
                self._serve([self._waiting.popleft() for _ in range(len(self._waiting))])
        if not isinstance(mine.outcome, list):
            raise mine.outcome or RuntimeError("the append was interrupted")
        return mine.outcome

    def _serve(self, group: list[Waiting]) -> None:
        try:
            receipts = iter(self._commit([draft for member in group for draft in member.drafts]))
        except Exception as error:
            if len(group) == 1:
                group[0].outcome = error
            else:  # one caller's bad draft must not fail the others
                for member in group:
                    self._serve([member])
            return
        try:
            self._shredder.run()  # before the head moves, so that whoever reads a tombstone finds its work done
            write_head(self._head, Head(self.position, first_of(self._path)))
        except OSError as error:  # stored but not yet readable, so not acknowledged
            for member in group:
                member.outcome = error
        else:
            for member in group:
                member.outcome = [next(receipts) for _ in member.drafts]

    def _commit(self, drafts: list[Draft]) -> list[Receipt]:
        if self._lock < 0:
            raise MaxError("The log is closed, so that was not saved. Try again once MAX is up.")
        receipts, fresh, seen = list[Receipt](), list[Draft](), dict[str, tuple[int, str]]()
        ids = new_ids(len(drafts))
        for draft in drafts:
            if draft.once and (earlier := self._seen.get(draft.once) or seen.get(draft.once)):
                receipts.append(Receipt(*earlier, duplicate=True))
                continue
            place = self.position + len(fresh) + 1, ids[len(fresh)]
            receipts.append(Receipt(*place))
            fresh.append(draft)
            if draft.once:
                seen[draft.once] = place
        if fresh:
            if self._torn:
                os.ftruncate(self._file, self._size)
                os.fsync(self._file)
            if self._size >= self._segment_bytes and self.position >= first_of(self._path):
                self._begin_segment()
            first = self.position + 1
            batch = to_batch(fresh, ids[: len(fresh)], first, self._boot_id, self._keys)
            data, self._torn = frames.encode(batch, first), True
            try:
                durable.extend(self._file, data, self._size)
            except OSError:
                self._shredder.abandon(batch["key_slot"].drop_null().to_pylist())
                raise
            self._size, self.position, self._torn = self._size + len(data), self.position + len(fresh), False
            self._remember(seen.items())
            for draft in fresh:
                if type(draft.payload) is Erased:
                    self._shredder.condemn(draft.payload.ids)
        return receipts

    def close(self) -> None:
        with self._turn:
            self._compactor.shutdown()
            for descriptor in (self._file, self._head, self._lock):
                if descriptor >= 0:
                    os.close(descriptor)
            self._file = self._head = self._lock = -1
