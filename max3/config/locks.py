"""Folder locks that the kernel frees when their process dies."""

import fcntl
import os
import time
from pathlib import Path


def lock_folder(folder: Path, wait_s: float = 0) -> int | None:
    """The descriptor that holds the lock (close it to let go), or None while someone else has it."""
    descriptor = os.open(folder, os.O_RDONLY)
    deadline = time.monotonic() + wait_s
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                os.close(descriptor)
                return None
            time.sleep(0.02)
        else:
            return descriptor
