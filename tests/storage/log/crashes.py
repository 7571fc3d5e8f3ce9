"""Kill a real writer process during its appends, and check what it left. `benchmarks/kills.py` does it at length."""

import itertools
import os
import random
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from max3.config.home import Home
from max3.events.system import TailRecovered
from max3.storage.log.audit import audit
from tests.storage.log.logs import opened, personal, public, read

ROOT = Path(__file__).parents[3]
CLIENTS = 3
SEGMENT_BYTES = 32 << 10  # so that kills also land in rotations and compactions
LONGEST_LIFE_S = 0.03


@dataclass
class Outcome:
    acknowledged: int = 0  # requests
    retries_dropped: int = 0  # stored before a kill but not acknowledged, then sent again
    tails_recovered: int = 0
    segments: int = 0


def request(client, number):
    """Always the same for the same numbers. A few are large, since a kill can stop only a long write midway."""
    key = f"{client}/{number}"
    table = b"rows" * 100_000 if number % 29 == 28 else None
    return [personal(key, once=f"{key}/0"), public(number, once=f"{key}/1", table=table)]


def append_until_killed(home, starts):
    def send(client, start):
        try:
            for number in itertools.count(start):
                receipt = writer.append(request(client, number))[0]
                os.write(1, f"{client} {number} {receipt.seq} {receipt.id} {receipt.duplicate:d}\n".encode())
        finally:
            os._exit(1)

    with opened(home, SEGMENT_BYTES) as writer:
        for client, start in enumerate(starts):
            threading.Thread(target=send, args=(client, start)).start()
        threading.Event().wait()


def child(module, *args):
    command = [sys.executable, "-m", module, *map(str, args)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def survive_kills(home, kills, seed=0):
    """Each new writer recovers unaided, and each client resends the request that it had no answer to."""
    chance, outcome = random.Random(seed), Outcome()
    starts, receipts = [0] * CLIENTS, {}
    for _ in range(kills):
        with child("tests.storage.log.crashes", home.root, *starts) as process:
            try:
                lines = [process.stdout.readline()]
                time.sleep(chance.uniform(0, LONGEST_LIFE_S))
            finally:
                process.kill()
            lines += process.stdout
        assert process.returncode == -9, "the writer failed by itself"
        assert lines[0], "the writer did not start"
        for client, number, seq, event_id, duplicate in map(str.split, lines):
            starts[int(client)] = int(number) + 1
            receipts[int(client), int(number)] = int(seq), event_id
            outcome.retries_dropped += int(duplicate)

    with opened(home, SEGMENT_BYTES):
        events = read(home)
    found = audit(home)
    assert [event.seq for event in events] == list(range(1, found.events + 1))
    for (client, number), (seq, event_id) in receipts.items():
        assert events[seq - 1].id == event_id, "an acknowledged event was lost"
        stored = [(event.payload, event.table) for event in events[seq - 1 : seq + 1]]
        assert stored == [(draft.payload, draft.table) for draft in request(client, number)]
    texts = [event.payload.text for event in events if event.owner]
    assert len(texts) == len(set(texts)), "an event was stored twice"
    outcome.tails_recovered = sum(isinstance(event.payload, TailRecovered) for event in events)
    assert len(events) == 2 * len(texts) + outcome.tails_recovered, "half of a request was stored"
    outcome.acknowledged, outcome.segments = len(receipts), len(found.segments)
    return outcome


if __name__ == "__main__":
    append_until_killed(Home(Path(sys.argv[1])), list(map(int, sys.argv[2:])))
