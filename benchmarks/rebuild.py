"""Rebuilding the graph from the log, beside a bare Kuzu COPY of the same facts: python -m benchmarks.rebuild

The bare COPY starts from Arrow files that hold only the entities and facts, with no provenance or names to look up.
Every step runs in a fresh process, so that its peak memory is its own. Imports are not timed.
"""

import argparse
import multiprocessing
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import kuzu
from pyarrow import feather

from max3.actors.knowledge import jobs
from max3.config.home import Home
from max3.storage.cache import Cache
from max3.storage.graph.engine import LARGEST_DATABASE
from max3.storage.graph.history import logged_rows
from max3.storage.log.reader import LogReader
from tests.household import Household

FACTS_PER_ENTITY, RELATIONS = 5, 50
MOST_TIMES_BARE = 5.0
LINEAR = 1.25  # ten times the facts may cost 12.5 times as much, since timings on a shared machine vary
BARE_POOL_BYTES = 2 << 30


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # steadier than the clock on a busy machine
    megabytes: float


def write_triples(path, facts):
    entities, chance = facts // FACTS_PER_ENTITY, random.Random(0)
    with path.open("w") as file:
        for n in range(facts):
            subject, nth = divmod(n, FACTS_PER_ENTITY)
            relation = (subject + nth) % RELATIONS
            file.write(f"Thing {subject}\trelation {relation}\tThing {chance.randrange(entities)}\n")


def ingest(folder, facts):
    """All that `max3 ingest` waits for: reading, linking, logging and the first graph."""
    household = Household(folder / "home", embed=False)
    assert household.ingest(folder / "facts.tsv").added == facts
    household.stop()


def export(folder):
    rows = logged_rows(LogReader(Home(folder / "home")))
    facts = rows.facts.select(["subject", "object", "relation", "confidence"])
    for name, table in (("Entity", rows.entities.select(["id", "name"])), ("Fact", facts)):
        feather.write_feather(table.combine_chunks(), folder / name, compression="uncompressed")


def bare_copy(folder, facts):
    with (
        tempfile.TemporaryDirectory(dir=folder) as scratch,
        kuzu.Database(f"{scratch}/bare", buffer_pool_size=BARE_POOL_BYTES, max_db_size=LARGEST_DATABASE) as database,
        kuzu.Connection(database) as connection,
    ):
        connection.execute("CREATE NODE TABLE Entity(id STRING PRIMARY KEY, name STRING)")
        connection.execute("CREATE REL TABLE Fact(FROM Entity TO Entity, relation STRING, confidence DOUBLE)")
        for name in ("Entity", "Fact"):
            connection.execute(f"COPY {name} FROM $rows", {"rows": feather.read_table(folder / name)})
        assert connection.execute("MATCH ()-[f:Fact]->() RETURN count(f)").get_all() == [[facts]]


def rebuild(folder):
    home = Home(folder / "home")
    log = LogReader(home)
    cache = Cache(Path(tempfile.mkdtemp(prefix="rebuilt-", dir=folder)), "benchmark", log)
    part = cache.new_part("generation")
    jobs.build_generation(home, "kuzu", part, log.position())
    cache.publish(log.position(), [part])


def digest(folder):
    jobs.digest_generation("kuzu", next(folder.glob("rebuilt-*/generation-*")))


def timed(step, *args):
    start, cpu_start = time.perf_counter(), time.process_time()
    step(*args)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # bytes on macOS, kilobytes elsewhere
    megabytes = peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - start, time.process_time() - cpu_start, megabytes)


def in_child(step, *args):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        return child.submit(timed, step, *args).result()


def measure(facts, rounds):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_triples(folder / "facts.tsv", facts)
        costs = {"ingest": in_child(ingest, folder, facts)}
        in_child(export, folder)
        # They take turns, so that they share the machine's noise, and each keeps its best time.
        turns = [(in_child(bare_copy, folder, facts), in_child(rebuild, folder)) for _ in range(rounds)]
        costs["bare COPY"], costs["rebuild"] = map(min, zip(*turns, strict=True))
        costs["digest"] = in_child(digest, folder)
    for step, cost in costs.items():
        print(f"{facts:>9,} facts  {step:<10}" + "{:7.2f} s {:7.2f} s of CPU {:7,.0f} MB".format(*cost), flush=True)
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=1_000_000, help="the larger size; the smaller is a tenth")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    small, large = (measure(facts, options.rounds) for facts in (options.facts // 10, options.facts))
    ratios = [
        ("rebuild / bare COPY", large["rebuild"].seconds / large["bare COPY"].seconds, MOST_TIMES_BARE),
        ("rebuild time, for 10x the facts", large["rebuild"].seconds / small["rebuild"].seconds, 10 * LINEAR),
        ("rebuild memory, for 10x the facts", large["rebuild"].megabytes / small["rebuild"].megabytes, 10 * LINEAR),
    ]
    for name, ratio, target in ratios:
        print(f"{name:<36}{ratio:5.1f}x  (target {target:g}x or less: {'met' if ratio <= target else 'MISSED'})")
    return any(ratio > target for _, ratio, target in ratios)


if __name__ == "__main__":
    sys.exit(main())
