"""Recall and forgetting in a large memory, and the wear of many turns: `python -m benchmarks.recall`.

Embedding 100,000 sentences takes minutes, and a search compares every vector whatever it holds. So unless `--embed` is
given, the set-up stores the sum of each sentence's word embeddings. Everything that is timed uses the real model.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks.measuring import report, seconds
from benchmarks.resident import ROOMS, THINGS
from max3 import Resident
from max3.actors.manager import Setup
from max3.actors.memory.archive import Archive
from max3.actors.memory.archive.files import read_private
from max3.config.models import obtain_embedder
from max3.events.envelope import Draft, new_id
from max3.events.household import MemberJoined
from max3.events.memory import StatementKept
from max3.language.embedder import Embedder
from max3.sources import origin_of
from max3.storage.log.reader import LogReader
from max3.storage.log.writer import LogWriter

PEOPLE = "Priya Marek Ingrid Kwame Hattie Idris Noemie Rafa Dmitri Mei Joaquin Cleo"
DEEDS = "bought lost painted borrowed repaired sold cleaned dropped wrapped measured photographed returned"
LOOKS = "old new red spare big blue broken heavy tiny wooden shiny striped"
SYLLABLES = "ka lo mi ren tu sa vik dor pel nu ash bry"
FIRST_DAY = datetime(2022, 1, 1, tzinfo=UTC)
TURNS_PER_SESSION, EVENTS_PER_APPEND, SAMPLE = 25, 1000, 200
IDLE_S = 7  # long enough for what waits in RAM to be written to its shard
MOST_FILES = 200


class Summing(Embedder):
    def __init__(self, tokenizer: Path, model: Path) -> None:
        super().__init__(tokenizer, model)
        self._word = cache(super().embed)

    def embed(self, text: str) -> np.ndarray:
        total = np.sum([self._word(word.strip(".,:")) for word in text.split()], axis=0)
        return total / np.linalg.norm(total)


def parts(chance: random.Random) -> list[str]:
    town = "".join(chance.choices(SYLLABLES.split(), k=3)).capitalize()
    return [*(chance.choice(words.split()) for words in (PEOPLE, DEEDS, LOOKS, THINGS)), chance.choice(ROOMS), town]


def sentence(chance: random.Random) -> str:
    return "{} {} the {} {} that was in the {} at {}.".format(*parts(chance))


def query(chance: random.Random) -> str:
    shapes = ("Who {1} the {2} {3}?", "what did {0} say about {5}", "{3} in the {4}", "What had {0} {1} in May 2023?")
    return chance.choice(shapes).format(*parts(chance))


def transcript(path: Path, count: int, chance: random.Random) -> Path:
    with path.open("w") as file:
        for n in range(count):
            at, speaker = (FIRST_DAY + timedelta(minutes=15 * n)).isoformat(), PEOPLE.split()[n % 2]
            row = {"id": n, "speaker": speaker, "text": sentence(chance), "time": at, "session": n // TURNS_PER_SESSION}
            print(json.dumps(row), file=file)
    return path


def fill(resident: Resident, note: Path, options: argparse.Namespace) -> None:
    """Give Ana the note, so that it is in her oldest shard, and then a transcript and statements."""
    chance, home, ana, batch = random.Random(0), resident.home, new_id(), new_id()
    talk = transcript(note.with_name("talk.jsonl"), options.memories - options.statements, chance)
    steps = (step for path in (note, talk) for step in read_private(origin_of(str(path), None, None), None).steps)
    payloads = [MemberJoined(name="ana"), *(passage for step in steps for passage in step.passages)]
    payloads += [
        StatementKept(text=sentence(chance), at=FIRST_DAY + timedelta(hours=n)) for n in range(options.statements)
    ]
    home.create()
    writer = LogWriter(home, new_id())
    for start in range(0, len(payloads), EVENTS_PER_APPEND):
        writer.append([Draft(payload, batch, owner=ana) for payload in payloads[start : start + EVENTS_PER_APPEND]])
    writer.close()
    files, log = obtain_embedder(resident.settings.models), LogReader(home)
    archive = Archive(
        Setup(home, resident.settings, new_id(), files), log, (Embedder if options.embed else Summing)(*files)
    )
    for event in log.events(types=archive.folds):
        archive.fold(event)
    archive.save(log.position())


@contextmanager
def fresh() -> Iterator[tuple[Resident, Path]]:
    with tempfile.TemporaryDirectory() as folder, Resident(Path(folder, "home"), user="ana") as resident:
        try:
            yield resident, Path(folder)
        finally:
            resident.down()


def require_gone(resident: Resident, secret: str) -> None:
    files = filter(Path.is_file, resident.home.root.rglob("*"))
    is_found = any(secret in hit.text for hit in resident.recall(secret))
    if is_found or any(secret.encode() in file.read_bytes() for file in files):
        raise SystemExit(f"{secret} was not forgotten")


def measure_large(options: argparse.Namespace) -> None:
    with fresh() as (resident, folder):
        note, chance = folder / "house.md", random.Random(1)
        note.write_text("The gate code is zq7741xv.\n\nThe safe opens with kw5520yb.\n")
        print(f"set-up took {seconds(partial(fill, resident, note, options)):.0f} s")
        report(f"start with {options.memories:,} memories", seconds(resident.up), 12, "s")
        times = [seconds(partial(resident.recall, query(chance), k=10)) * 1000 for _ in range(SAMPLE)]
        report("recall p50", statistics.median(times), 60, "ms")
        print(f"  p99 {statistics.quantiles(times, n=100)[98]:.0f} ms; the first, {times[0]:.0f} ms")
        asks = [seconds(partial(resident.ask, query(chance) + "?")) * 1000 for _ in range(SAMPLE // 4)]
        print(f"  a question that searches them: median {statistics.median(asks):.0f} ms")
        for what, told, secret in (
            ("a statement", "bike lock", "hx8352pt"),
            ("with an old passage", "safe", "kw5520yb"),
        ):
            resident.ask(f"my {told} code is {secret}")
            time.sleep(IDLE_S)
            forget = partial(resident.ask, f"forget my {told} code")
            report(f"forgetting {what}", seconds(forget), 3, "s")
            require_gone(resident, secret)
        note.write_text("The gate has no code now.\n")
        report("replacing a note in the oldest shard", seconds(partial(resident.ingest, note)), 3, "s")
        require_gone(resident, "zq7741xv")
        measure_ingest(resident, transcript(folder / "more.jsonl", options.ingested, chance), options.ingested)


def measure_ingest(resident: Resident, file: Path, count: int) -> None:
    with ThreadPoolExecutor(1) as pool, Resident(resident.home.root, user="ben") as ben:
        ben.ask("my kettle is blue")
        ingest, times = pool.submit(seconds, partial(resident.ingest, file)), []
        while not ingest.done():
            times.append(seconds(partial(ben.ask, "what colour is my kettle?")) * 1000)
            time.sleep(0.25)
    print(f"ingesting {count:,} turns took {ingest.result():.1f} s")
    print(f"  another member's turns meanwhile: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def talk(resident: Resident, count: int, chance: random.Random) -> float:
    """The median of statements and questions about them, said in turn."""
    times = []
    for _ in range(count // 2):
        _, _, look, thing, room, town = parts(chance)
        for text in (f"My {look} {thing} from {town} is in the {room}.", f"Where is my {look} {thing} from {town}?"):
            times.append(seconds(partial(resident.ask, text)) * 1000)
    return statistics.median(times)


def measure_wear(turns: int) -> None:
    with fresh() as (resident, _):
        chance = random.Random(2)
        talk(resident, 20, chance)  # the first turns load what later ones find loaded
        new = talk(resident, SAMPLE, chance)
        talk(resident, turns - SAMPLE - 20, chance)
        time.sleep(IDLE_S)
        worn = talk(resident, SAMPLE, chance)
        print(f"turn p50: {new:.1f} ms in a fresh home, {worn:.1f} ms after {turns:,} turns")
        report("their ratio", worn / new, 1.5, "×")
        report("files in the home", sum(path.is_file() for path in resident.home.root.rglob("*")), MOST_FILES, "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=100_000, help="up to 100,000 more than --statements; 0 skips")
    parser.add_argument("--statements", type=int, default=10_000, help="how many of the memories were said")
    parser.add_argument("--ingested", type=int, default=2000, help="turns ingested while another member talks")
    parser.add_argument("--turns", type=int, default=10_000, help="0 skips")
    parser.add_argument("--embed", action="store_true", help="embed every memory in the set-up")
    options = parser.parse_args()
    os.environ["MAX3_KNOWLEDGE__STARTER"] = "false"
    if options.memories:
        measure_large(options)
    if options.turns:
        measure_wear(options.turns)


if __name__ == "__main__":
    main()
