"""Do facts fetched in curiosity's order teach more than in random order? python -m benchmarks.curiosity FOLDER

The folder has train.txt and valid.txt. The net starts with a random quarter of the training facts. A fetch gets all the
other facts of one subject, and orders are compared at equal numbers of facts, by filtered MRR on valid.txt. People are
simulated by questions about training facts that are still missing. The facts have no dates and one source, so nothing
is stale or disputed. Only the first layer is trained, from scratch at each point, to keep a run short.
"""

import argparse
import heapq
import random
import statistics
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

from max3.actors.curiosity.priority import Known, weigh
from max3.learning.net import VectorAgentNet
from max3.learning.settings import Settings

KNOWN_AT_FIRST = 0.25
FETCHED = (0.1, 0.3)  # of the rest
QUESTIONS_EACH = 0.5  # for each entity, on average
NOW = datetime.now(UTC)


def read(path):
    return [tuple(line.split("\t")) for line in path.read_text("utf-8").splitlines() if line]


def by_curiosity(known, missing, questions, chance):
    """The subject with the highest priority is fetched next. What it brings is known of its objects too."""
    facts = Counter(end for fact in known for end in fact[::2])

    def urgency(subject):
        return -weigh(Known(facts[subject]), [NOW] * questions[subject], NOW).priority

    waiting = sorted((urgency(subject), chance.random(), subject) for subject in missing)
    while waiting:
        then, tie, subject = heapq.heappop(waiting)
        if (now := urgency(subject)) > then:  # priorities only fall, so one that has not is still the highest
            heapq.heappush(waiting, (now, tie, subject))
        else:
            facts.update(end for fact in missing[subject] for end in fact[::2])
            yield from missing[subject]


def orders(known, rest, entities, chance):
    missing = defaultdict(list)
    for fact in rest:
        missing[fact[0]].append(fact)
    questions = Counter(fact[0] for fact in chance.choices(rest, k=int(QUESTIONS_EACH * entities)))
    return {
        "random": [fact for subject in chance.sample(list(missing), len(missing)) for fact in missing[subject]],
        "curiosity": list(by_curiosity(known, missing, questions, chance)),
        "curiosity, unasked": list(by_curiosity(known, missing, Counter(), chance)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=10)
    options = parser.parse_args()
    if options.seeds < 2:
        parser.error("two seeds or more are needed to tell a difference from noise")
    train, valid = (read(options.folder / f"{part}.txt") for part in ("train", "valid"))
    entities = sorted({end for fact in train for end in fact[::2]})
    relations = sorted({fact[1] for fact in train})
    settings = Settings(width=64, epochs=options.epochs, folds=0, penalty=0.05, path_budget=0, shortlist=2)

    def mrr(facts, seed):
        net = VectorAgentNet.for_triples(settings, seed)
        net.meet("entity", entities)
        net.meet("relation", relations)
        return net.fit(facts).evaluate(valid, known=train).mrr

    began, first, scores = time.monotonic(), [], defaultdict(list)
    for seed in range(options.seeds):
        chance, cut = random.Random(seed), int(KNOWN_AT_FIRST * len(train))
        shuffled = chance.sample(train, len(train))
        known, rest = shuffled[:cut], shuffled[cut:]
        first.append(mrr(known, seed))
        for name, order in orders(known, rest, len(entities), chance).items():
            for share in FETCHED:
                scores[share, name].append(mrr(known + order[: int(share * len(rest))], seed))

    print(f"{len(train):,} facts, {options.seeds} seeds, MRR {statistics.mean(first):.3f} before any fetch")
    print(f"{'fetched':<9}{'order':<20}{'MRR':<8}against random (± standard error)")
    for (share, name), found in sorted(scores.items()):
        gains = [ours - theirs for ours, theirs in zip(found, scores[share, "random"], strict=True)]
        error = statistics.stdev(gains) / len(gains) ** 0.5
        gain = f"{statistics.mean(gains):+.3f} ± {error:.3f}" if name != "random" else ""
        print(f"{share:<9.0%}{name:<20}{statistics.mean(found):<8.3f}{gain}")
    print(f"{time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
