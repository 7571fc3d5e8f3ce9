"""One AES-GCM key per personal event, so that destroying a key erases exactly that event."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from max3.storage import durable

# A slot is an event's ID (26 bytes), a mark (2), its key (32) and a parity word (4). It never spans two sectors.
SLOT_BYTES = 64
ID, MARK, KEY = slice(0, 26), slice(26, 28), slice(28, 60)
ERASED, STRAY = 0, 1  # the marks of a destroyed key: a tombstone named it, or no event in the log used it
ID_TYPE = pa.binary(ID.stop)
NONCE = bytes(12)  # safe, because a key encrypts one message


class Survey(NamedTuple):
    """Masks over some events."""

    destroyed: np.ndarray
    odd: np.ndarray  # the slot is absent, garbled or another event's, though its key may still work


def _bound(event_id: str, type_name: str, owner: str) -> bytes:
    return f"{event_id} {type_name} {owner}".encode()


def encrypt(key: bytes, data: bytes, event_id: str, type_name: str, owner: str) -> bytes:
    return AESGCM(key).encrypt(NONCE, data, _bound(event_id, type_name, owner))


def _with_parity(slots: np.ndarray) -> bytes:
    words = slots.view(np.uint32)
    words[:, -1] = np.bitwise_xor.reduce(words[:, :-1], axis=1)
    return slots.tobytes()


def _is_whole(slots: np.ndarray) -> np.ndarray:
    return np.asarray(np.bitwise_xor.reduce(slots.view(np.uint32), axis=1) == 0)


def _is_blank(slots: np.ndarray) -> np.ndarray:
    return np.asarray(np.bitwise_or.reduce(slots[:, KEY].view(np.uint32), axis=1) == 0)


def _labels(slots: np.ndarray) -> pa.Array:
    return pa.Array.from_buffers(ID_TYPE, len(slots), [None, pa.py_buffer(slots[:, ID].tobytes())])


class Keys:
    """Only the holder of the log's lock creates or destroys any."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "slots"

    def create(self, event_ids: Sequence[str]) -> list[tuple[int, bytes]]:
        """A synced slot number and key for each event."""
        slots = np.frombuffer(bytearray(os.urandom(SLOT_BYTES * len(event_ids))), np.uint8).reshape(-1, SLOT_BYTES)
        slots[:, ID] = np.frombuffer("".join(event_ids).encode(), np.uint8).reshape(-1, ID.stop)
        if not self.path.exists():
            durable.replace(self.path, b"")
        with self.path.open("r+b", buffering=0) as file:
            first = -(-os.fstat(file.fileno()).st_size // SLOT_BYTES)
            durable.extend(file.fileno(), _with_parity(slots), first * SLOT_BYTES)
        return [(first + n, slot[KEY].tobytes()) for n, slot in enumerate(slots)]

    def destroy(self, numbers: Sequence[int] | np.ndarray, mark: int) -> None:
        """Overwrite these keys where they lie, and sync. A new file would leave the old one's blocks on the disk."""
        if not len(numbers):
            return
        numbers = np.unique(numbers)
        slots = self._slots()[numbers]
        slots[:, KEY], slots[:, MARK] = 0, mark
        starts = np.flatnonzero(np.diff(numbers, prepend=-2) != 1).tolist()
        data = memoryview(_with_parity(slots))
        with self.path.open("r+b", buffering=0) as file:
            for start, end in zip(starts, [*starts[1:], len(numbers)], strict=True):
                run = data[start * SLOT_BYTES : end * SLOT_BYTES]
                durable.write(file.fileno(), run, int(numbers[start]) * SLOT_BYTES)
            os.fsync(file.fileno())

    def _slots(self) -> np.ndarray:
        count = self.path.stat().st_size // SLOT_BYTES if self.path.exists() else 0
        if not count:
            return np.zeros((0, SLOT_BYTES), np.uint8)
        return np.asarray(np.memmap(self.path, np.uint8, "r", shape=(count, SLOT_BYTES)))

    def find(self, event_ids: Sequence[str]) -> np.ndarray:
        """The numbers of these events' slots. An event in the clear has none."""
        wanted = pa.array([name for name in map(str.encode, event_ids) if len(name) == ID.stop], ID_TYPE)
        return np.flatnonzero(pc.is_in(_labels(self._slots()), wanted).to_numpy(zero_copy_only=False))

    def others(self, numbers: np.ndarray) -> np.ndarray:
        """The slots besides these that hold a key, or part of one."""
        holds = ~_is_blank(self._slots())
        holds[numbers[numbers < len(holds)]] = False
        return np.flatnonzero(holds)

    def erased(self) -> list[str]:
        """The IDs of the events whose keys a tombstone destroyed. This needs no log."""
        slots = self._slots()
        slots = slots[_is_blank(slots) & _is_whole(slots) & (slots[:, MARK.start] == ERASED) & (slots[:, 0] != 0)]
        return [label.decode(errors="replace") for label in _labels(slots).to_pylist()]

    def survey(self, events: pa.Table) -> Survey:
        """Parity spares a start from trying every key."""
        numbers, slots = events["key_slot"].fill_null(-1).to_numpy(), self._slots()
        destroyed, odd = np.zeros(len(numbers), bool), numbers >= len(slots)
        present = (numbers >= 0) & ~odd
        if present.any():
            found = slots[numbers[present]]
            same_event = pc.equal(_labels(found), events["id"].filter(pa.array(present)).cast(ID_TYPE))
            sound = same_event.to_numpy(zero_copy_only=False) & _is_whole(found)
            destroyed[present], odd[present] = sound & _is_blank(found), ~sound
        return Survey(destroyed, odd)

    def missing(self, events: pa.Table) -> list[int]:
        """The positions of the events that no longer decrypt, though their keys were not destroyed."""
        suspects = events.filter(pa.array(self.survey(events).odd))
        tried = zip(suspects["seq"].to_pylist(), self.decrypt(suspects), strict=True)
        return [seq for seq, clear in tried if clear is None]

    def decrypt(self, events: pa.Table) -> list[bytes | None]:
        """Each event's payload in the clear, or None where its key is destroyed or missing."""
        payloads: list[bytes | None] = events["payload"].to_pylist()
        if events["key_slot"].null_count == events.num_rows:
            return payloads
        slots = self._slots().reshape(-1).data
        columns = (events[name].to_pylist() for name in ("key_slot", "id", "type", "owner"))
        for row, (slot, *bound) in enumerate(zip(*columns, strict=True)):
            if slot is not None:
                key = bytes(slots[slot * SLOT_BYTES + KEY.start : slot * SLOT_BYTES + KEY.stop])
                try:
                    payloads[row] = AESGCM(key).decrypt(NONCE, payloads[row] or b"", _bound(*bound)) if key else None
                except InvalidTag:
                    payloads[row] = None
        return payloads
