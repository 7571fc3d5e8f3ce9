"""Drafts on their way into the log: which are fit for it, and the form in which they are stored."""

import time
from collections.abc import Sequence

import pyarrow as pa

from max3.events.envelope import Draft
from max3.events.registry import REGISTRY, encode
from max3.storage.log import frames
from max3.storage.log.keys import Keys, encrypt

ROW = pa.struct(frames.SCHEMA)


def refuse_unfit(drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        payload = draft.payload
        if REGISTRY.get(getattr(payload, "type", "")) is not type(payload):
            raise TypeError(f"{type(payload).__name__} is not a registered event type")
        if not draft.correlation_id:
            raise TypeError(f"{payload.type}: an event needs a correlation ID")
        if payload.personal != bool(draft.owner) or draft.owner == "" or (draft.owner and draft.table):
            raise TypeError(f"{payload.type}: an event has an owner if it is personal, and then no table")


def to_batch(drafts: Sequence[Draft], ids: Sequence[str], first: int, boot_id: str, keys: Keys) -> pa.RecordBatch:
    """The stored form of some drafts. The keys of the personal ones are on disk when this returns."""
    personal = [event_id for draft, event_id in zip(drafts, ids, strict=True) if not draft.payload.clear]
    slots = iter(keys.create(personal) if personal else ())
    now, rows = time.time_ns() // 1000, []
    for seq, (draft, event_id) in enumerate(zip(drafts, ids, strict=True), first):
        payload, correlation, cause, owner, derived, once, table = draft
        name, data, slot = payload.type, encode(payload), None
        if owner and not payload.clear:
            slot, key = next(slots)
            data = encrypt(key, data, event_id, name, owner)
        envelope = (seq, event_id, correlation, cause, boot_id, now, name, payload.version, owner, derived or None)
        rows.append((*envelope, once, slot, table, data))
    return pa.RecordBatch.from_struct_array(pa.array(rows, ROW))
