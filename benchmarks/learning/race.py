"""Time to the best MRR that PyKEEN's ComplEx reaches: python -m benchmarks.learning.race DIR [EPOCHS]

It needs `pykeen` installed beside MAX. PyKEEN gets the recipe that is published for ComplEx: inverse relations, a
softmax over all entities, an L3 penalty and Adagrad, at MAX's width. MAX runs with its defaults. Both are scored on
`test.txt` as they go, with the clock stopped. MAX's time includes compiling, and neither includes imports.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.models import ComplEx
from pykeen.training import LCWATrainingLoop
from pykeen.triples import TriplesFactory

from benchmarks.learning.layers import defaults
from max3.learning.evaluation import Splits, read_splits
from max3.learning.net import VectorAgentNet

LOOKS = 20  # at each one's score, while layer 1 or ComplEx trains


def pykeen(splits: Splits, epochs: int) -> tuple[float, float]:
    """Its best MRR, and the seconds until it first came within 0.002 of that."""
    train = TriplesFactory.from_labeled_triples(np.array(splits.train), create_inverse_triples=True)
    valid, test = (train.map_triples(np.array(rows)) for rows in splits[1:])
    model = ComplEx(
        triples_factory=train,
        embedding_dim=defaults(splits).width // 2,
        loss="crossentropy",
        entity_initializer=lambda weights: torch.nn.init.normal_(weights, std=0.03),
        relation_initializer=lambda weights: torch.nn.init.normal_(weights, std=0.03),
        regularizer="powersum",
        regularizer_kwargs={"p": 3.0, "weight": 0.02},
        random_seed=0,
    )
    loop = LCWATrainingLoop(model=model, triples_factory=train, optimizer=torch.optim.Adagrad(model.parameters(), 0.1))
    seconds, curve, every = 0.0, [], max(1, epochs // LOOKS)
    for epoch in range(every, epochs + 1, every):
        began = time.perf_counter()
        loop.train(train, num_epochs=epoch, batch_size=256, continue_training=True, use_tqdm=False, pin_memory=False)
        seconds += time.perf_counter() - began
        known = [train.mapped_triples, valid]
        scores = RankBasedEvaluator().evaluate(model, test, 256, use_tqdm=False, additional_filter_triples=known)
        curve.append((scores.get_metric("both.realistic.inverse_harmonic_mean_rank"), seconds))
        print(f"PyKEEN  {seconds:6.1f} s  {curve[-1][0]:.3f}", file=sys.stderr)
    best = max(mrr for mrr, _ in curve)
    return best, next(seconds for mrr, seconds in curve if mrr >= best - 0.002)


def ours(splits: Splits, goal: float) -> float:
    net, seconds, looked, began = VectorAgentNet.for_triples(), 0.0, 0.0, time.perf_counter()
    net.add(splits.train)
    first_share = 1 / (1 + 2 * net.settings.folds)
    for done in net.study():
        if done <= first_share and done - looked >= 0.999 * first_share / LOOKS:
            seconds, looked = seconds + time.perf_counter() - began, done
            print(
                f"MAX     {seconds:6.1f} s  {(mrr := net.evaluate(splits.test, splits.valid).mrr):.3f}", file=sys.stderr
            )
            if mrr >= goal:
                return seconds
            began = time.perf_counter()
    seconds += time.perf_counter() - began
    return seconds if net.evaluate(splits.test, splits.valid).mrr >= goal else float("inf")


if __name__ == "__main__":
    splits = read_splits(Path(sys.argv[1]))
    best, theirs = pykeen(splits, int(sys.argv[2]) if sys.argv[2:] else 60)
    taken = ours(splits, best - 0.002)
    print(f"MRR {best:.3f}: PyKEEN {theirs:.1f} s, MAX {taken:.1f} s, {theirs / taken:.1f}× as fast (target 5×)")
