"""Copy a home's log and keys to another folder, while MAX runs or while it is down."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from max3.config.errors import DamageError, MaxError
from max3.config.home import Home
from max3.events.system import EventLost
from max3.storage import durable
from max3.storage.log import frames, handover
from max3.storage.log.audit import audit
from max3.storage.log.fork import copy_log
from max3.storage.log.keys import Keys
from max3.storage.log.reader import LogReader
from max3.storage.log.segments import list_segments, salvage
from max3.storage.log.shredder import Shredder
from max3.storage.log.writer import lock_log

LABEL = "MAX-BACKUP.txt"
LABEL_TEXT = b"A backup of a MAX home; `max3 restore` reads it. It holds the keys too, so keep it private.\n"
ATTEMPTS = 5  # one fails only if it meets an erasure in the moment before that is acknowledged


class BackedUp(NamedTuple):
    events: int
    path: str


def is_backup(folder: Home) -> bool:
    return (folder.root / LABEL).is_file()


def envelopes(home: Home) -> pa.Table:
    """Of every event that still verifies, however damaged the log is."""
    columns = ["seq", "id", "type", "owner", "key_slot"]
    tables = [frames.SCHEMA.empty_table(), *map(salvage, list_segments(home.log))]
    events = pa.concat_tables(table.select(columns) for table in tables)
    return events.filter(pc.field("type") != EventLost.type)


def lacking(events: pa.Table, others: pa.Table) -> pa.Table:
    """Those of the events that are not among the others."""
    return events.filter(pc.invert(pc.is_in(events["id"], others["id"].combine_chunks())))


def prepare(folder: Path, home: Home) -> Home:
    """A backup folder that is new, empty or already a backup."""
    target = Home(folder.expanduser().resolve())
    if target.root.is_relative_to(home.root) or home.root.is_relative_to(target.root):
        raise MaxError(f"{target.root} overlaps the home, {home.root}. Choose a folder apart from it.")
    is_used = target.root.is_file() or {path.name for path in target.root.glob("*")} - {"lost+found"}
    if is_used and not is_backup(target):
        raise MaxError(f"{target.root} is not a MAX backup, and is not an empty folder. Choose a new folder.")
    durable.make_folder(target.root)
    with suppress(PermissionError):  # a FAT stick has no modes
        target.root.chmod(0o700)
    (target.root / LABEL).write_bytes(LABEL_TEXT)
    return target


def backup(home: Home, folder: Path) -> BackedUp:
    """An earlier backup there is replaced as one step, and so loses whatever has been erased since."""
    if home.read_only:
        raise MaxError("This home is a read-only replay, and has no keys of its own. Back up its parent.")
    if handover.is_pending(home):
        raise MaxError("A restore into this home was interrupted. Run `max3 up` to finish it, and try again.")
    if not LogReader(home).position():
        raise MaxError(f"There is nothing to back up in {home.root}. Check MAX3_HOME.")
    target = prepare(folder, home)
    lock = lock_log(target)
    try:
        _refuse_to_lose(home, target)
        with handover.replacement(target) as building:
            events = copy_home(home, building)
        if home.config.exists():
            durable.replace(target.config, home.config.read_bytes())
    finally:
        os.close(lock)
    return BackedUp(events, str(target.root))


def _refuse_to_lose(home: Home, target: Home) -> None:
    if not (held := envelopes(target)).num_rows:
        return
    only_there = lacking(held, envelopes(home))
    if only_there.num_rows == held.num_rows:
        raise MaxError(f"{target.root} is a backup of another home. Choose a new folder.")
    if count := int((~Keys(target.keys).survey(only_there).destroyed).sum()):
        remedy = "Restore from it, or back up to a new folder"
        raise MaxError(f"{target.root} holds {count:,} events that this home lacks, which would be lost. {remedy}.")


def copy_home(home: Home, into: Home) -> int:
    """Returns how many events. The copy is checked, and holds no key that its log has no use for."""
    for attempts_left in reversed(range(ATTEMPTS)):
        # Keys are read first, since an erasure after the last event copied must not show. Newer ones follow.
        reader = LogReader(home)
        slots = _read(reader.keys.path, 0)
        until = reader.position()
        durable.replace(Keys(into.keys).path, slots + _read(reader.keys.path, len(slots)))
        copy_log(reader, until, into)
        try:
            found = audit(into)
        except DamageError:
            if not attempts_left:
                raise
            audit(home)  # if the damage is real, this names the right files
            shutil.rmtree(into.log)
        else:
            Shredder(Keys(into.keys), found.keys).destroy_strays()
            break
    return until


def _read(path: Path, offset: int) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        file.seek(offset)
        return file.read()
