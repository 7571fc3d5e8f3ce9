"""File changes that survive a power cut."""

import os
from pathlib import Path


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    """A file is only as durable as the folders that lead to it."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        sync(folder.parent)


def replace(path: Path, data: bytes) -> None:
    """Readers see the old content or the new, never a mixture."""
    make_folder(path.parent)
    draft = path.with_name(path.name + ".tmp")
    try:
        draft.touch(0o600)
        draft.write_bytes(data)
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def write(descriptor: int, data: bytes | bytearray | memoryview, offset: int) -> None:
    written = 0
    while written < len(data):
        written += os.pwrite(descriptor, memoryview(data)[written:], offset + written)


def extend(descriptor: int, data: bytes | bytearray, offset: int) -> None:
    """Write at the end of a file and sync it. If that fails, as on a full disk, the file is as it was."""
    try:
        write(descriptor, data, offset)
        os.fsync(descriptor)
    except OSError:
        os.ftruncate(descriptor, offset)
        raise
