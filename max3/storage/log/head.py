"""How far the log has been acknowledged.

It is written after each batch is synced and never synced itself, so it can lag after a power cut but never
lead. Readers stop there, and a log that ends before it has lost something, even if it was cut between batches.
"""

import os
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

LAYOUT = struct.Struct(">QQ")
READ_ATTEMPTS = 3  # a read that overlaps a write can see half of each


class Head(NamedTuple):
    position: int
    segment: int  # the first position of the segment being written


def head_path(folder: Path) -> Path:
    return folder / "head"


def encode_head(head: Head) -> bytes:
    body = LAYOUT.pack(*head)
    return body + zlib.crc32(body).to_bytes(4)


def write_head(descriptor: int, head: Head) -> None:
    os.pwrite(descriptor, encode_head(head), 0)


def read_head(folder: Path) -> Head | None:
    """None if it is missing or unreadable; the segments then speak for themselves."""
    for _ in range(READ_ATTEMPTS):
        try:
            data = head_path(folder).read_bytes()
        except FileNotFoundError:
            return None
        if len(data) >= LAYOUT.size and data.startswith(encode_head(head := Head(*LAYOUT.unpack_from(data)))):
            return head
    return None
