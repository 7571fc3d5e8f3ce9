"""Both layers, each alone, and learning as a stream: python -m benchmarks.learning.layers DIR [both|second|stream]...

`both` is `max3 learn eval`, and then the same net with layer 2 taken off. `second` leaves layer 1 as it was drawn, so
that layer 2 has only the graph to go by, and gives it a longer shortlist. `stream` fits four fifths of the facts,
observes the rest one at a time, and consolidates.
"""

import sys
import time
from pathlib import Path

import numpy as np

from max3.learning import scoring
from max3.learning.evaluation import Splits, ranks, read_splits
from max3.learning.net import VectorAgentNet
from max3.learning.settings import Settings


def defaults(splits: Splits) -> Settings:
    return Settings.for_graph(len({name for row in splits.train for name in row[::2]}), len(splits.train))


def report(what: str, net: VectorAgentNet, splits: Splits, seconds: float | None = None) -> None:
    _, mrr, hits1, hits10, error = scoring.scores(ranks(net, splits))
    taken = "" if seconds is None else f"  {seconds:.0f} s"
    print(f"{what:<28}MRR {mrr:.3f}  hits {hits1:.3f} {hits10:.3f}  calibration error {error:.3f}{taken}", flush=True)


def both(splits: Splits) -> None:
    began = time.perf_counter()
    net = VectorAgentNet.for_triples().fit(splits.train)
    report("both layers", net, splits, time.perf_counter() - began)
    net._second = None
    report("layer 1 alone", net, splits)


def second(splits: Splits) -> None:
    settings = defaults(splits).model_copy(update={"epochs": 1, "rate": 1e-12, "shortlist": 192, "folds": 3})
    report("layer 2 alone", VectorAgentNet.for_triples(settings).fit(splits.train), splits)


def stream(splits: Splits) -> None:
    rows = [splits.train[n] for n in np.random.default_rng(0).permutation(len(splits.train))]
    cut = len(rows) * 4 // 5
    net = VectorAgentNet.for_triples().fit(rows[:cut])
    for row in rows[cut:]:
        net.observe(row)
    report("the rest observed", net, splits)
    net.consolidate()
    report("and consolidated", net, splits)


if __name__ == "__main__":
    for part in sys.argv[2:] or ["both"]:
        {"both": both, "second": second, "stream": stream}[part](read_splits(Path(sys.argv[1])))
