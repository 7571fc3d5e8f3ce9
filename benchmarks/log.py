"""The log beside `eventsourcing` on SQLite, each syncing every commit: python -m benchmarks.log

Both sides take typed event objects and give typed event objects back. The bare recorder, which takes and gives
bytes and so does less, is shown too but has no target. The three take turns, so that they share the machine's noise.
"""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from uuid import uuid4

from eventsourcing.domain import DomainEvent
from eventsourcing.persistence import DatetimeAsISO, EventStore, JSONTranscoder, Mapper, UUIDAsHex
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.system import CursorMoved
from max3.storage.log.reader import LogReader
from max3.storage.log.writer import LogWriter

BATCH = 1000
SYNCHRONOUS_FULL = 2  # in WAL mode, the lowest setting at which SQLite syncs every commit


class Moved(DomainEvent):
    """The same fields as `CursorMoved`."""

    manager: str
    position: int


class Log:
    name = "MAX"

    def __init__(self, folder):
        self.home = Home(folder)
        self.writer = LogWriter(self.home, new_id())

    def prepare(self, count):
        turn = new_id()
        return [Draft(CursorMoved(manager="knowledge", position=n), turn) for n in range(count)]

    def append(self, events):
        self.writer.append(events)

    def replay(self):
        return sum(1 for _ in LogReader(self.home).events())

    def close(self):
        self.writer.close()


class Store:
    name = "eventsourcing"

    def __init__(self, folder):
        folder.mkdir()
        self.database = SQLiteDatastore(str(folder / "events.db"))
        self.recorder = SQLiteApplicationRecorder(self.database)
        self.recorder.create_table()
        transcoder = JSONTranscoder()
        transcoder.register(UUIDAsHex())
        transcoder.register(DatetimeAsISO())
        self.mapper = Mapper(transcoder)
        self.store = EventStore(self.mapper, self.recorder)
        self.stream, self.version = uuid4(), 0
        if self.pragma("synchronous") < SYNCHRONOUS_FULL:
            sys.exit("SQLite does not sync each commit here, so the comparison would be unequal.")

    def pragma(self, name):
        with self.database.transaction(commit=False) as cursor:
            cursor.execute(f"PRAGMA {name}")
            return cursor.fetchone()[0]

    def prepare(self, count):
        now, versions = datetime.now(UTC), range(self.version, self.version + count)
        self.version += count
        return [
            Moved(originator_id=self.stream, originator_version=n, timestamp=now, manager="knowledge", position=n)
            for n in versions
        ]

    def append(self, events):
        self.store.put(events)

    def stored(self):
        start = 1
        while page := self.recorder.select_notifications(start, BATCH):
            yield from page
            start = page[-1].id + 1

    def replay(self):
        return sum(1 for _ in map(self.mapper.to_domain_event, self.stored()))

    def close(self):
        self.database.close()


class Recorder(Store):
    name = "its bare recorder"

    def prepare(self, count):
        return [self.mapper.to_stored_event(event) for event in super().prepare(count)]

    def append(self, events):
        self.recorder.insert_events(events)

    def replay(self):
        return sum(1 for _ in self.stored())


def timed(action, *args):
    began = time.perf_counter()
    result = action(*args)
    return time.perf_counter() - began, result


def measure(sides, appends, batches):
    """The median seconds per event, for each task and side."""
    seconds = defaultdict(list)
    # A turn is several calls long: on one file system, a sync also pays for what the previous side left dirty.
    for task, size, calls, turn in (("append", 1, appends, 50), ("batch", BATCH, batches, 10)):
        for done in range(0, calls, turn):
            for side in sides:
                for _ in range(min(turn, calls - done)):
                    seconds[task, side.name].append(timed(side.append, side.prepare(size))[0] / size)
    for _ in range(5):
        for side in sides:
            took, count = timed(side.replay)
            assert count == appends + batches * BATCH
            seconds["replay", side.name].append(took / count)
    return {key: median(samples) for key, samples in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--appends", type=int, default=2000)
    parser.add_argument("--batches", type=int, default=100)
    parser.add_argument("--folder", help="on the disk to measure; the default is the temporary folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        sides = [kind(Path(folder) / kind.__name__) for kind in (Log, Store, Recorder)]
        print(f"SQLite: journal_mode={sides[1].pragma('journal_mode')}, synchronous={sides[1].pragma('synchronous')}")
        seconds = measure(sides, options.appends, options.batches)
        for side in sides:
            side.close()
    print(f"{'':20}{'one append':>14}{'batches of 1,000':>20}{'replay':>14}")
    costs = [[seconds[task, side.name] for task in ("append", "batch", "replay")] for side in sides]
    for side, (append, batch, replay) in zip(sides, costs, strict=True):
        print(f"{side.name:20}{append * 1000:>11.3f} ms{1 / batch:>18,.0f}/s{1 / replay:>12,.0f}/s")
    ours = costs[0]
    typed, bare = ((ours[0] / theirs[0], theirs[1] / ours[1], theirs[2] / ours[2]) for theirs in costs[1:])
    ratios = "append {:.2f}x its time, batches {:.2f}x and replay {:.2f}x its rate"
    met = typed[0] <= 1.5 and min(typed[1:]) >= 2
    print(f"Against eventsourcing, typed events on both sides: {ratios.format(*typed)}")
    print(f"Against its bare recorder, bytes on its side only: {ratios.format(*bare)}")
    print(f"Targets (typed: at most 1.5x, at least 2x and 2x): {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
