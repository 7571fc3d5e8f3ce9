"""Wikidata and ConceptNet: python -m benchmarks.readers memory | questions FORMATS [--held-out] [--starter]

`memory` generates dumps of two sizes. Reading and building each run in a fresh process, so that its peak is its own.
`questions` ingests the samples in FORMATS (a folder with wikidata/ and conceptnet/) and asks data/readers.toml.
"""

import argparse
import json
import multiprocessing
import random
import resource
import tempfile
import time
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from pathlib import Path

from max3.actors.knowledge import jobs
from max3.config.offline import stay_offline
from tests.household import NOON, Household
from tests.samples import wikidata

LANGUAGES = 60  # as in a real dump, most of the bytes are other languages' terms, and references
ENGLISH_SHARE = 0.1  # of ConceptNet's edges


def write_wikidata(path, megabytes):
    chance = random.Random(0)
    cited = [{"snaks": {"P854": [wikidata.snak("https://example.org/" + "x" * 200)]}}]
    with path.open("w") as file:
        file.write("[\n")
        n = 0
        while file.tell() < megabytes << 20:
            n += 1
            others = [f"Q{10**8 + chance.randrange(1, n + 1000)}" for _ in range(6)]
            born = wikidata.time(
                f"{chance.randrange(1700, 2000)}-{chance.randrange(1, 13):02}-{chance.randrange(1, 29):02}"
            )
            claims = {"P31": "Q5", "P569": born, "P19": "Q84", "P737": others, "P214": str(n)}
            entity = wikidata.entity(f"Q{10**8 + n}", f"Person {n}", "made-up person", **claims)
            for claim in (claim for claims in entity["claims"].values() for claim in claims):
                claim["references"] = cited
            entity["labels"] |= {f"l{k}": {"language": f"l{k}", "value": f"Person {n}"} for k in range(LANGUAGES)}
            file.write(json.dumps(entity) + ",\n")
        file.write(json.dumps(wikidata.WRITER) + "\n]\n")


def write_conceptnet(path, megabytes):
    chance = random.Random(0)
    with path.open("w") as file:
        while file.tell() < megabytes << 20:
            language = "en" if chance.random() < ENGLISH_SHARE else "fr"
            ends = [f"/c/{language}/word_{chance.randrange(200_000)}" for _ in range(2)]
            file.write(wikidata.edge("RelatedTo", *ends).replace("{", '{"sources": "' + "x" * 150 + '", '))


def _measured(job, *args):
    began = time.process_time()
    result = job(*args)
    return result, time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


class Measuring(Household):
    costs: dict

    def aside(self, job, *args):
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
            result, *self.costs[job] = pool.submit(_measured, job, *args).result()
        return result


def memory(sizes):
    for write in (write_wikidata, write_conceptnet):
        for megabytes in sizes:
            with tempfile.TemporaryDirectory() as folder:
                write(path := Path(folder) / "dump", megabytes)
                household = Measuring(Path(folder) / "home", embed=False)
                household.costs = {}
                added = household.ingest(path).added
                steps = {"reading": jobs.plan_ingest, "building": jobs.build_generation}
                costs = [(name, *household.costs[job]) for name, job in steps.items() if job in household.costs]
                told = "; ".join(f"{name} {seconds:.1f} CPU s, peak {peak:.0f} MB" for name, seconds, peak in costs)
                print(f"{write.__name__[6:]}, {megabytes} MB, {added:,} facts: {told}", flush=True)
                household.stop()


def questions(formats, part, starter):
    asked, tally = tomllib.loads((Path(__file__).parent / "data/readers.toml").read_text())[part], Counter()
    with tempfile.TemporaryDirectory() as folder:
        household = Household(folder, starter=starter)
        for name in ("wikidata", "conceptnet"):
            household.ingest(formats / name)
        for n, (question, expected) in enumerate(asked.items()):
            answer = household.ask(question, at=NOON + timedelta(hours=n))
            is_answered = answer.kind == "answer" and not answer.text.startswith("Not that I know")
            is_cited = any(source.source in ("Wikidata", "ConceptNet") for source in answer.sources)
            if not is_answered:
                outcome = "missed" if expected else "rightly declined"
            elif expected and expected in answer.text:
                outcome = "right" if is_cited else "right, from another source"
            else:
                outcome = "wrong"
            tally[outcome] += 1
            if outcome not in ("right", "rightly declined"):
                print(f"{outcome}: {question} -> {answer.text}")
        household.stop()
    print(f"{len(asked)} questions: {dict(tally)}")


if __name__ == "__main__":
    stay_offline()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["memory", "questions"])
    parser.add_argument("formats", nargs="?", type=Path)
    parser.add_argument("--megabytes", nargs="+", type=int, default=[100, 400])
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--starter", action="store_true")
    options = parser.parse_args()
    if options.what == "memory":
        memory(options.megabytes)
    else:
        questions(options.formats, "held_out" if options.held_out else "development", options.starter)
