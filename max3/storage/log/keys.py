"""One AES-GCM key per personal event, so that destroying a key erases exactly that event."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from max3.storage import durable

# A slot is an event's ID (26 bytes), padding (2), its key (32) and a parity word (4). It never spans two sectors.
SLOT_BYTES = 64
ID, KEY = slice(0, 26), slice(28, 60)
NONCE = bytes(12)  # safe, because a key encrypts one message


def _bound(event_id: str, type_name: str, owner: str) -> bytes:
    return f"{event_id} {type_name} {owner}".encode()


def encrypt(key: bytes, data: bytes, event_id: str, type_name: str, owner: str) -> bytes:
    return AESGCM(key).encrypt(NONCE, data, _bound(event_id, type_name, owner))


class Keys:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "slots"

    def create(self, event_ids: Sequence[str]) -> list[tuple[int, bytes]]:
        """A synced slot number and key for each event. Only the holder of the log's lock calls this."""
        slots = np.frombuffer(bytearray(os.urandom(SLOT_BYTES * len(event_ids))), np.uint8).reshape(-1, SLOT_BYTES)
        slots[:, ID] = _id_bytes(event_ids)
        words = slots.view(np.uint32)
        words[:, -1] = np.bitwise_xor.reduce(words[:, :-1], axis=1)
        if not self.path.exists():
            durable.replace(self.path, b"")
        with self.path.open("r+b", buffering=0) as file:
            first = -(-os.fstat(file.fileno()).st_size // SLOT_BYTES)
            durable.extend(file.fileno(), slots.tobytes(), first * SLOT_BYTES)
        return [(first + n, slot[KEY].tobytes()) for n, slot in enumerate(slots)]

    def _slots(self) -> np.ndarray:
        count = self.path.stat().st_size // SLOT_BYTES if self.path.exists() else 0
        if not count:
            return np.zeros((0, SLOT_BYTES), np.uint8)
        return np.asarray(np.memmap(self.path, np.uint8, "r", shape=(count, SLOT_BYTES)))

    def missing(self, events: pa.Table) -> list[int]:
        """The positions of the events that no longer decrypt. Parity spares a start from trying every key."""
        if events["key_slot"].null_count == events.num_rows:
            return []
        personal = events.drop_columns("table").filter(events["key_slot"].is_valid())
        numbers, slots = personal["key_slot"].to_numpy(), self._slots()
        whole = numbers < len(slots)
        found = slots[numbers[whole]]
        same_event = (found[:, ID] == _id_bytes(personal["id"].to_pylist())[whole]).all(axis=1)
        whole[whole.copy()] = same_event & (np.bitwise_xor.reduce(found.view(np.uint32), axis=1) == 0)
        suspects = personal.filter(pa.array(~whole))
        tried = zip(suspects["seq"].to_pylist(), self.decrypt(suspects), strict=True)
        return [seq for seq, clear in tried if clear is None]

    def decrypt(self, events: pa.Table) -> list[bytes | None]:
        """Each event's payload in the clear, or None where its key is missing."""
        payloads: list[bytes | None] = events["payload"].to_pylist()
        if events["key_slot"].null_count == events.num_rows:
            return payloads
        slots = self._slots()
        columns = (events[name].to_pylist() for name in ("key_slot", "id", "type", "owner"))
        for row, (slot, *bound) in enumerate(zip(*columns, strict=True)):
            if slot is not None:
                try:
                    cipher = AESGCM(slots[slot, KEY].tobytes())
                    payloads[row] = cipher.decrypt(NONCE, payloads[row] or b"", _bound(*bound))
                except (InvalidTag, IndexError):
                    payloads[row] = None
        return payloads


def _id_bytes(event_ids: Sequence[str]) -> np.ndarray:
    return np.frombuffer("".join(event_ids).encode(), np.uint8).reshape(-1, ID.stop)
