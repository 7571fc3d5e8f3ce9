"""Speed at sizes for which no data set is at hand: python -m benchmarks.learning.speed [latency|training]

The graphs are random, with a few hubs and a long tail like real ones, so only their times mean anything.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from max3.learning.net import VectorAgentNet
from max3.learning.results import Triple
from max3.learning.settings import Settings


def graph(entities: int, facts: int, relations: int) -> list[Triple]:
    random = np.random.default_rng(0)
    kinds = (relations * random.random(facts) ** 3).astype(int)
    targets = ((entities ** random.random(facts)).astype(int) + 97 * kinds) % entities
    subjects = np.resize(random.permutation(entities), facts)
    return [(f"e{s}", f"r{r}", f"e{o}") for s, r, o in zip(subjects, kinds, targets, strict=True)]


def report(what: str, action: Callable[[Any], object], inputs: Iterable[Any], target: float) -> None:
    times = []
    for one in inputs:
        began = time.perf_counter()
        action(one)
        times.append((time.perf_counter() - began) * 1000)
    middle, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{what:<32}p50 {middle:5.1f} ms  p95 {high:5.1f} ms  target ≤ {target} ms")


def latency() -> None:
    rows = graph(150_000, 400_000, 20)
    settings = Settings.for_graph(150_000, len(rows), background=True)
    net = VectorAgentNet.for_triples(settings.model_copy(update={"epochs": 1, "held_share": 0.002})).fit(rows[600:])

    def observe(row: Triple) -> None:
        net.observe(row)
        net.vectors("entity")  # waits for JAX

    report("observe, 150,000 symbols", observe, rows[:300], 5)
    report("observe, with a new symbol", observe, ((f"new {s}", r, o) for s, r, o in rows[300:600]), 5)
    report("predict", lambda row: net.predict(subject=row[0], relation=row[1]), rows[600:900], 20)


def training() -> None:
    rows, began = graph(17_000, 200_000, 51), time.perf_counter()
    net = VectorAgentNet.for_triples().fit(list(dict.fromkeys(rows))[:186_000])
    print(f"17,000 entities and {len(net):,} triples: {time.perf_counter() - began:.0f} s  target ≤ 1200 s")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["latency"]:
        {"latency": latency, "training": training}[part]()
