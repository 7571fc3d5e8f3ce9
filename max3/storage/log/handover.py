"""Replace a home's log and keys as one step. The new ones are built aside, and a rename commits to them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from max3.config.home import Home
from max3.storage import durable
from max3.storage.log.keys import Keys

BUILDING, READY = "incoming.tmp", "incoming"
OLD_REMAINS = "old-remains"  # while this file is there, nothing new has been moved in


def is_pending(home: Home) -> bool:
    return (home.root / READY).exists()


def _wipe(path: Path) -> None:
    """Keys that were merely unlinked would stay on the disk, out of the reach of a later erasure."""
    if path.exists():
        with path.open("r+b", buffering=0) as file:
            durable.write(file.fileno(), bytes(path.stat().st_size), 0)
            os.fsync(file.fileno())
        path.unlink()


def _discard(folder: Path) -> None:
    _wipe(Keys(Home(folder).keys).path)
    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacement(home: Home) -> Iterator[Home]:
    """An empty home, whose log and keys become this one's if the block succeeds. The caller holds the log's lock."""
    building = Home(home.root / BUILDING)
    durable.make_folder(building.log)
    try:
        yield building
        durable.replace(building.root / OLD_REMAINS, b"")
        building.root.rename(home.root / READY)
        durable.sync(home.root)
    finally:
        finish(home)


def finish(home: Home) -> None:
    """Complete a replacement that was committed, and drop one that was not. Whoever takes the lock calls this."""
    _discard(home.root / BUILDING)
    if not is_pending(home):
        return
    ready = Home(home.root / READY)
    if (ready.root / OLD_REMAINS).exists():
        shutil.rmtree(home.cache, ignore_errors=True)
        _wipe(Keys(home.keys).path)
        for path in home.log.iterdir():  # the folder itself carries the lock
            path.unlink()
        durable.sync(home.log)
        (ready.root / OLD_REMAINS).unlink()
        durable.sync(ready.root)
    for old, new in ((home.keys, ready.keys), (home.log, ready.log)):
        durable.make_folder(old)
        for path in sorted(new.glob("*"), reverse=True):  # the head first, so that half a log can't pass for whole
            path.rename(old / path.name)
        durable.sync(old)
    shutil.rmtree(ready.root)
    durable.sync(home.root)
