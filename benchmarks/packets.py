"""Recall, simple queries and clashes on model-written cases, and their speed among 20,000 records.

    python -m benchmarks.packets quality [--held-out] [--distractors FOLDER]
    python -m benchmarks.packets speed [--records 20000]

The folder holds memory.jsonl files. Everything runs in one process, with the real managers and without Ray.
"""

import argparse
import random
import statistics
import tempfile
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measuring import milliseconds, seconds
from max3.actors.workspaces.desk import Desk, Seat
from max3.actors.workspaces.evidence.clashes import clashes
from max3.events.envelope import new_id
from max3.events.workspaces.continuity import NoteKept
from max3.language.relevance import BREVITY, SATURATION, rarity, search_terms
from max3.sources.mcp_memory import read_memory
from tests.household import Household

DATA = Path(__file__).parent / "data"
CASES = tomllib.loads((DATA / "workspace.toml").read_text("utf-8"))
TOP, BATCH, REPEATS = 5, 1000, 20

Search = Callable[[str], list[str]]


def desk_of(house: Any, workspace: str) -> Desk:
    house.work("add_task", workspace="admission", text="This makes the member.")
    manager = house.followers["workspaces"].catch_up()
    ((member, estate),) = ((member, estate) for member, estate in manager._estates.items() if estate.workspaces)
    return Desk(manager, estate, Seat(member, workspace, None, new_id()))


def keep(house: Any, texts: Sequence[str], workspace: str = "shop") -> list[str]:
    notes = [NoteKept(kind="learned", text=text) for text in texts]
    return [id for n in range(0, len(notes), BATCH) for id in desk_of(house, workspace).keep(notes[n : n + BATCH])]


def embed_all(house: Any) -> None:
    while house.work("recall", query="any word").get("note"):
        house.rest()
    house.rest()


def substring(texts: Sequence[str]) -> Search:
    """As the reference server's search_nodes matches."""
    return lambda query: [text for text in texts if query.lower() in text.lower()]


def bm25(texts: Sequence[str]) -> Search:
    counts = [Counter(search_terms(text)) for text in texts]
    usual, having = statistics.mean(each.total() for each in counts), Counter(t for each in counts for t in each)

    def score(terms: set[str], held: Counter[str]) -> float:
        damping = SATURATION * (1 - BREVITY + BREVITY * held.total() / usual)
        return sum(rarity(having[term], len(texts)) * held[term] / (held[term] + damping) for term in terms)

    def search(query: str) -> list[str]:
        scores = [score(set(search_terms(query)), held) for held in counts]
        return [texts[n] for n in sorted(range(len(texts)), key=lambda n: -scores[n]) if scores[n]]

    return search


def quality(house: Any, part: slice, distractors: list[str]) -> None:
    texts = [*CASES["notes"].values(), *distractors]
    keep(house, texts)
    embed_all(house)
    searches: dict[str, Search] = {"substring": substring(texts), "BM25": bm25(texts)}
    searches["hybrid"] = lambda query: [hit["text"] for hit in house.work("recall", query=query)["hits"]]
    print(f"{len(texts)} records. First / in the top {TOP} / queries:")
    for name, search in searches.items():
        cells = []
        for kind, cases in CASES["queries"].items():
            found = [(CASES["notes"][key], search(query)) for query, key in cases[part]]
            first, top = (sum(text in hits[:count] for text, hits in found) for count in (1, TOP))
            cells.append(f"{kind} {first}/{top}/{len(found)}")
        unrelated = CASES["nothing"]["unrelated"][part]
        print(
            f"  {name:10}",
            *cells,
            f"unrelated, empty {sum(not search(q) for q in unrelated)}/{len(unrelated)}",
            sep="  ",
        )
    for kind in ("simple", "not_simple"):
        retrieved = [house.work("context_packet", query=query)["retrieved"] for query in CASES["nothing"][kind][part]]
        print(f"{kind}: {sum(retrieved)} of {len(retrieved)} retrieved")
    print("Clashes among those records:", dict(Counter(flags(house, "shop"))))


def flags(house: Any, workspace: str) -> list[str]:

    desk = desk_of(house, workspace)
    return [clash.kind for clash in clashes(desk, list(desk.own.items.values()))]


def pairs(house: Any, part: slice) -> None:
    rows = [line.split(" | ") for line in (DATA / "clashes.txt").read_text("utf-8").splitlines() if line[0] != "#"]
    outcomes: Counter[tuple[str, str]] = Counter()
    for n, (label, *texts) in enumerate(row for kind in "CDN" for row in [r for r in rows if r[0] == kind][part]):
        keep(house, texts, f"pair {n}")
        outcomes[label, next(iter(flags(house, f"pair {n}")), "neither")[0].upper()] += 1
    for kind, name in (("C", "contradictions"), ("D", "duplicates")):
        flagged, wanted = (sum(count for pair, count in outcomes.items() if pair[side] == kind) for side in (1, 0))
        print(f"{name}: precision {outcomes[kind, kind]}/{flagged}, recall {outcomes[kind, kind]}/{wanted}")
    print(f"{outcomes.total()} pairs in all")


def speed(house: Any, count: int) -> None:
    """Each note is the start of one of the written ones and the end of another, with an identifier of its own."""
    chance, notes = random.Random(0), [text.split() for text in CASES["notes"].values()]
    halves = ((chance.choice(notes), chance.choice(notes)) for _ in range(count))
    keep(house, [" ".join([*a[: len(a) // 2], f"job_{n}", *b[len(b) // 2 :]]) for n, (a, b) in enumerate(halves)])
    queries = [query for cases in CASES["queries"].values() for query, _ in cases][:: 64 // REPEATS]

    def report(name: str, tool: str, arguments: Callable[[str], dict[str, Any]]) -> None:
        times = [milliseconds(partial(house.work, tool, **arguments(query))) for query in queries]
        print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")

    house.work("bootstrap")
    follower = house.followers["workspaces"]
    longest = max(milliseconds(follower.catch_up().index.tick) for _ in range(10))
    print(f"longest of 10 ticks while catching up: {longest:.0f} ms")
    print(f"embedding them all: {seconds(lambda: embed_all(house)):.0f} s")
    house.restart()
    house.work("bootstrap")
    print(f"first recall after a restart: {milliseconds(lambda: house.work('recall', query='orders database')):.0f} ms")
    print("left to embed:", house.work("recall", query="any word").get("note", "nothing"))
    report("recall", "recall", lambda query: {"query": query})
    report("packet", "context_packet", lambda query: {"query": query})
    report("a write", "add_note", lambda query: {"kind": "learned", "text": query})

    desk = desk_of(house, "shop")
    items = list(desk.own.items.values())
    print(f"clashes of 100 records with all: {milliseconds(lambda: clashes(desk, items[:100])):.0f} ms")
    print(f"erasing one: {milliseconds(lambda: house.work('erase_records', ids=[items[0].id])):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["quality", "speed"])
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--distractors", type=Path)
    parser.add_argument("--records", type=int, default=20_000)
    given = parser.parse_args()
    files = sorted(given.distractors.glob("*.jsonl")) if given.distractors else []
    distractors = [" ".join(row.texts) for file in files for row in read_memory(str(file)).rows]
    with tempfile.TemporaryDirectory() as folder:
        house = Household(Path(folder))
        if given.what == "speed":
            speed(house, given.records)
        else:
            part = slice(int(given.held_out), None, 2)
            quality(house, part, distractors)
            pairs(house, part)
        house.stop()


if __name__ == "__main__":
    main()
