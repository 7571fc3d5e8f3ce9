"""Make a read-only home that holds the log as it stood at some moment."""

import shutil
from datetime import datetime

import pyarrow.compute as pc

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.storage import durable
from max3.storage.log.head import Head, encode_head, head_path
from max3.storage.log.reader import LogReader
from max3.storage.log.segments import first_of, list_segments, segment_path, write_compacted


def position_at(reader: LogReader, moment: datetime) -> int:
    """The last position before the first event that is later than `moment`, local time if it has no zone."""
    moment = moment if moment.tzinfo else moment.astimezone()
    for table in reader.stored():
        later = table["seq"].filter(pc.greater(table["time"], moment))
        if len(later):
            return int(later[0].as_py()) - 1
    return reader.position()


def copy_log(reader: LogReader, until: int, into: Home) -> None:
    # The head goes before the segments, so that a copy that was cut short cannot pass for a whole one.
    segment = max((first for first in map(first_of, list_segments(reader.folder)) if first <= until), default=1)
    durable.replace(head_path(into.log), encode_head(Head(until, segment)))
    for table in reader.stored(0, until):
        write_compacted(segment_path(into.log, table["seq"][0].as_py()), table)


def fork(home: Home, until: int | datetime | None, into: Home) -> None:
    """Personal payloads are copied as they are stored, encrypted, and their keys stay with the parent."""
    reader = LogReader(home)
    if into.root.exists() and any(into.root.iterdir()):
        raise MaxError(f"{into.root} is not empty. Choose a new folder for --into.")
    if into.root.is_relative_to(home.root):
        raise MaxError(f"{into.root} is inside the home. Choose a folder outside it for --into.")
    if isinstance(until, datetime):
        if not (until := position_at(reader, until)):
            raise MaxError("The log begins after that time. Check --until against `max3 log tail`.")
    elif until is None:
        until = reader.position()
    if not 0 <= until <= reader.position():
        raise MaxError(f"The log has {reader.position()} events, so there is no position {until}. Check --until.")
    into.create()
    try:
        durable.replace(into.parent_link, str(home.keys).encode())  # first, so that it is never writable
        if home.config.exists():
            shutil.copyfile(home.config, into.config)
        copy_log(reader, until, into)
    except BaseException:
        shutil.rmtree(into.root)
        raise
