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


class Head(NamedTuple):
    position: int
    segment: int  # the first position of the segment being written


def head_path(folder: Path) -> Path:
    return folder / "head"


def write_head(descriptor: int, head: Head) -> None:
    body = LAYOUT.pack(*head)
    os.pwrite(descriptor, body + zlib.crc32(body).to_bytes(4), 0)


def read_head(folder: Path) -> Head | None:
    """None if it is missing or unreadable; the segments then speak for themselves."""
    try:
        data = head_path(folder).read_bytes()
    except FileNotFoundError:
        return None
    body = data[: LAYOUT.size]
    whole = len(body) == LAYOUT.size and data[LAYOUT.size :] == zlib.crc32(body).to_bytes(4)
    return Head(*LAYOUT.unpack(body)) if whole else None
