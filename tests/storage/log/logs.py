"""Small logs to test against, and ways to spoil them."""

from contextlib import closing
from datetime import UTC, datetime

from max3.events.envelope import Draft, new_id
from max3.events.memory import StatementKept
from max3.events.privacy import Erased
from max3.events.system import CursorMoved
from max3.storage.log import frames
from max3.storage.log.reader import LogReader
from max3.storage.log.segments import first_of, scan
from max3.storage.log.writer import LogWriter

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
SMALL_SEGMENT = 4096  # two batches


def public(number=0, **envelope):
    return Draft(CursorMoved(manager="test", position=number), new_id(), **envelope)


def personal(text, owner="member-1", **envelope):
    return Draft(StatementKept(text=text, at=NOON), new_id(), owner=owner, **envelope)


def erasing(*ids):
    return Draft(Erased(ids=ids), new_id(), owner="member-1")


def opened(home, segment_bytes=SMALL_SEGMENT):
    return closing(LogWriter(home, new_id(), segment_bytes))


def fill(home, batches=12):
    """Compacted segments and then a raw one, from batches of one public and one personal event."""
    with opened(home) as writer:
        for number in range(batches):
            writer.append([public(number), personal(f"note {number}")])
    return read(home)


def read(home, *args):
    return list(LogReader(home).events(*args))


def texts(home):
    return [event.payload.text for event in LogReader(home).events(types=[StatementKept])]


def files(home):
    return {path: path.read_bytes() for path in sorted(home.root.rglob("*")) if path.is_file()}


def batches_of(path):
    return scan(path.read_bytes(), first_of(path)).batches


def flip(path, offset, bit=0):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1 << bit
    path.write_bytes(data)


def cut(path, size):
    path.write_bytes(path.read_bytes()[:size])


def extend(path, data):
    path.write_bytes(path.read_bytes() + data)


def seal_of(path, batch):
    return path.read_bytes().index(frames.MARK, batch.start)


def held_by(batches):
    return {seq for batch in batches for seq in range(batch.first, batch.first + batch.events)}
