"""How often dreams are true: against held-out triples, beside random distant links that pass the same filters.

python -m benchmarks.dreams DIR [--nights 40]   (DIR has train.txt, valid.txt and test.txt)
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np

from max3.actors.exchange.net.learned import ENTITY, Learned
from max3.actors.reflection.dreaming import dream
from max3.actors.reflection.regions import Regions
from max3.actors.reflection.sifting import Sieve
from max3.config.offline import stay_offline
from max3.events.envelope import new_id
from max3.events.vocabulary import name_key
from max3.learning.results import Triple
from tests.household import Household

RANDOM_LINKS = 2000


def trained(home: Path, facts: Path) -> Learned:
    household, key = Household(home, embed=False), new_id()
    household.ingest(facts, format="triples")
    while household.call("learner", "train", key).behind:
        time.sleep(0.5)
    folder = household.call("learner", "folder")
    household.stop()
    return Learned(Path(folder))


def random_links(learned: Learned) -> list[Triple]:
    """Each end is drawn from those that the relation has, which is kinder to chance than any two things would be."""
    net, chance, found = learned.net, np.random.default_rng(0), set[Triple]()
    regions, sieve, facts = Regions(net.vectors(ENTITY), chance), Sieve(learned, ()), np.asarray(net.examples)
    things, relations = net.names(ENTITY), net.names("relation")
    for relation in chance.integers(len(relations), size=10 * RANDOM_LINKS):
        subject, target = (chance.choice(facts[facts[:, 1] == relation, end]) for end in (0, 2))
        link = things[subject], relations[relation], things[target]
        if len(found) < RANDOM_LINKS and regions.are_distant(subject, target) and sieve.passes(link):
            found.add(link)
    return sorted(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nights", type=int, default=40)
    options = parser.parse_args()
    stay_offline()
    lines = (line for name in ("valid", "test") for line in (options.folder / f"{name}.txt").read_text().splitlines())
    truths = {tuple(map(name_key, line.split("\t"))) for line in lines}
    with tempfile.TemporaryDirectory() as home:
        learned, dreamt = trained(Path(home), options.folder / "train.txt"), list[Triple]()
        for seed in range(options.nights):
            dreamt += [(each.subject, each.relation, each.object) for each in dream(learned.folder, seed, dreamt)[1]]
        for kind, links in {"dreams": dreamt, "random": random_links(learned)}.items():
            named = (map(name_key, (learned.names[s], relation, learned.names[o])) for s, relation, o in links)
            print(json.dumps({"kind": kind, "links": len(links), "held_out": sum(tuple(n) in truths for n in named)}))


if __name__ == "__main__":
    main()
