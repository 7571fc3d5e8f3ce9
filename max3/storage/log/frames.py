"""Arrow IPC messages that carry their own checksum.

Arrow trusts its input: a flipped bit reads as other data or crashes the process. So each message holds a
fixed-width seal in its `custom_metadata`, which is found and checked in the raw bytes before Arrow sees them.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa

from max3.config.errors import NewerLogError

FORMAT = 1
SCHEMA = pa.schema(
    [
        ("seq", pa.int64()),
        ("id", pa.string()),
        ("correlation_id", pa.string()),
        ("causation_id", pa.string()),
        ("boot_id", pa.string()),
        ("time", pa.timestamp("us", "UTC")),
        ("type", pa.string()),
        ("version", pa.int32()),
        ("owner", pa.string()),
        ("derived_from", pa.list_(pa.string())),
        ("once", pa.string()),
        ("key_slot", pa.int64()),
        ("table", pa.binary()),
        ("payload", pa.binary()),
    ]
)
SCHEMA_MESSAGE = SCHEMA.serialize().to_pybytes()

LARGE_BATCH = 100  # events; such batches are read in place, and smaller ones are quicker to work on once joined
MARK = b"max3-seal:"
FIELDS = struct.Struct(">QHQI")  # the message's size, the seal's offset in it, first seq, event count
FIELDS_WIDTH = 2 * FIELDS.size  # in hex; then come a CRC32 of the fields and a CRC32 of the message
WIDTH = len(MARK) + FIELDS_WIDTH + 16
BLANK = MARK.ljust(WIDTH, b"0")
BATCH_METADATA = pa.KeyValueMetadata({"max3.seal": BLANK})
SEAL_WITHIN = 512  # every message is longer than this, and has its seal before this offset
MOST_PADDING = 32  # no message ends in this many zeros: its last bytes are a payload, padded to eight


class Frame(NamedTuple):
    start: int
    end: int
    first: int
    events: int


def _sealed(message: bytearray, first: int, events: int) -> bytearray:
    at = message.index(BLANK, 0, SEAL_WITHIN)
    fields = FIELDS.pack(len(message), at, first, events).hex().encode()
    check = at + WIDTH - 8
    message[at + len(MARK) : check] = b"%s%08x" % (fields, zlib.crc32(fields))
    view = memoryview(message)
    message[check : check + 8] = b"%08x" % zlib.crc32(view[check + 8 :], zlib.crc32(view[:check]))
    return message


def header(first: int, compacted: bool = False) -> bytes:
    metadata = {"max3.seal": BLANK, "max3.format": str(FORMAT), "max3.compacted": str(int(compacted))}
    return bytes(_sealed(bytearray(SCHEMA.with_metadata(metadata).serialize()), first, 0))


def encode(batch: pa.RecordBatch, first: int) -> bytearray:
    sink = pa.BufferOutputStream()
    pa.RecordBatchStreamWriter(sink, SCHEMA).write_batch(batch, custom_metadata=BATCH_METADATA)
    return _sealed(bytearray(memoryview(sink.getvalue())[len(SCHEMA_MESSAGE) :]), first, batch.num_rows)


def _claim(data: bytes, at: int) -> Frame | None:
    """What the seal at this offset says of its message, if the seal itself is whole."""
    fields = data[at + len(MARK) : at + WIDTH - 16]
    if at < 0 or data[at + WIDTH - 16 : at + WIDTH - 8] != b"%08x" % zlib.crc32(fields) or not fields:
        return None
    size, lead, first, events = FIELDS.unpack(bytes.fromhex(fields.decode()))
    return Frame(at - lead, at - lead + size, first, events)


def claims(data: bytes, offset: int) -> Iterator[tuple[int, Frame]]:
    """Each whole seal of a message that starts at or after `offset`, and what it says of that message."""
    at = offset
    while (at := data.find(MARK, at)) >= 0:
        frame = _claim(data, at)
        if frame and frame.start >= offset:
            yield at, frame
            at = max(at, frame.end - 1)  # a seal inside a message is only an event's content
        at += 1


def next_frame(data: bytes, offset: int) -> Frame | None:
    """The first whole message that starts at or after `offset`."""
    view = memoryview(data)
    for at, frame in claims(data, offset):
        check = at + WIDTH - 8
        crc = zlib.crc32(view[check + 8 : frame.end], zlib.crc32(view[frame.start : check]))
        if frame.end <= len(data) and data[check : check + 8] == b"%08x" % crc:
            return frame
    return None


def is_unfinished(data: bytes, offset: int) -> bool:
    """Whether the bytes from `offset` on are a write that stopped early, rather than a whole one gone bad."""
    # After a power cut a file can be longer than what reached the disk, and the rest reads as zeros.
    written = len(data.rstrip(b"\0"))
    end = written if len(data) - written >= MOST_PADDING else len(data)
    claim = _claim(data, data.find(MARK, offset, offset + SEAL_WITHIN))
    return claim.end > end if claim else end - offset < SEAL_WITHIN


def is_compacted(data: bytes, frame: Frame) -> bool:
    """Read a verified header, refusing a format that this MAX doesn't know."""
    metadata = pa.ipc.read_schema(pa.py_buffer(data[frame.start : frame.end])).metadata
    if int(metadata[b"max3.format"]) > FORMAT:
        raise NewerLogError(f"format {metadata[b'max3.format'].decode()}; this one reads up to {FORMAT}")
    return bool(metadata[b"max3.compacted"] == b"1")


def decode(data: bytes, frames: list[Frame]) -> pa.Table:
    """The events in verified frames."""
    if frames and sum(frame.events for frame in frames) >= LARGE_BATCH * len(frames):
        whole = pa.py_buffer(data)
        batches = [pa.ipc.read_record_batch(whole[frame.start : frame.end], SCHEMA) for frame in frames]
        return pa.Table.from_batches(batches, SCHEMA)
    view = memoryview(data)
    stream = b"".join([SCHEMA_MESSAGE, *(view[frame.start : frame.end] for frame in frames)])
    return pa.ipc.open_stream(stream).read_all().combine_chunks()
