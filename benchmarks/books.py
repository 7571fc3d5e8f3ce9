"""Study books on a real resident: `python -m benchmarks.books BOOK[=NAME,NAME...] ...`.

The names after a book are looked for among its top ten characters.
"""

import argparse
import os
import random
import re
import signal
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.measuring import seconds
from max3 import Resident
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.books import Book, BookStudied
from max3.sources.books import read_book
from max3.storage.log.reader import LogReader

RUN = 8  # words in a row: titles and names are shorter
LICENCE = re.compile(r"gutenberg|e-?book|e-?text|copyright|licen[cs]e|trademark|donat|transcrib|refund", re.IGNORECASE)
TURNS = ("What is 17 times 3?", "Where is my ladder?", "What is on my shopping list?")
VICTIMS = ("orchestrator", "writer", "resident")


def runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]+", text.lower())
    return {tuple(words[n : n + RUN]) for n in range(len(words) - RUN + 1)}


def left_over(path: Path, book: Book, home: Home) -> tuple[int, int]:
    """Runs of the book's words that the home holds: within its quotes, and anywhere else."""
    held = [event.payload.model_dump_json() for event in LogReader(home).events()]
    held += [file.read_bytes().decode(errors="ignore") for file in home.root.rglob("*") if file.is_file()]
    text = runs(" ".join(paragraph for chapter in read_book(path).chapters for paragraph in chapter.paragraphs))
    found, quoted = text & runs(" ".join(held)), set().union(*(runs(quote.text) for quote in book.quotes))
    return len(found & quoted), len(found - quoted)


def turn_ms(resident: Resident, n: int) -> float:
    time.sleep(0.1)
    return 1000 * seconds(lambda: resident.ask(TURNS[n % len(TURNS)]))


def measure(home: Home, asker: Resident, path: Path, wanted: list[str]) -> None:
    quiet, busy, began = [turn_ms(asker, n) for n in range(21)], [], time.perf_counter()
    with ThreadPoolExecutor() as threads:
        studying = threads.submit(Resident(home.root, "ana").books.study, path)
        while not studying.done():
            busy.append(turn_ms(asker, len(busy)))
    book, took = studying.result(), time.perf_counter() - began
    top = book.characters[:10]
    found = [name for name in wanted if any(name in each for one in top for each in (one.name, *one.aliases))]
    kept = [*(quote.text for quote in book.quotes), *book.subjects, *(each.name for each in book.characters)]
    kept += [new.word for new in book.new_words]
    print(f"{book.title}: {book.words:,} words, {len(book.arc)} chapters, {took:.1f} s")
    print(f"  top ten: {', '.join(each.name for each in top)}")
    print(f"  wanted among them: {len(found)} of {len(wanted)}; missing: {sorted(set(wanted) - set(found))}")
    print(f"  quotes: {len(book.quotes)}; anything like a licence: {list(filter(LICENCE.search, kept))}")
    print("  runs of {} words in the home: {} within quotes, {} outside".format(RUN, *left_over(path, book, home)))
    print(f"  median turn: {statistics.median(quiet):.0f} ms before, {statistics.median(busy):.0f} ms during")


def kill_during(home: Home, resident: Resident, path: Path, victim: str, chance: random.Random) -> int:
    """How many times the book is then in the log, beyond those before."""
    took = seconds(lambda: resident.books.study(path))
    resident.books.remove(resident.books.study(path).id)
    before, status = len(list(LogReader(home).events(types=[BookStudied]))), resident.status()
    pids = [actor.pid for actor in status.actors if actor.name == victim]
    with ThreadPoolExecutor() as threads:
        studying = threads.submit(Resident(home.root, "ana").books.study, path)
        time.sleep(chance.uniform(0.2, 1.0) * took)
        if victim == "resident":
            pids = [status.pid, *(child.pid for child in psutil.Process(status.pid).children(recursive=True))]
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    try:
        studying.result()
    except MaxError as error:
        print(f"  the study failed, and is tried again: {error}")
        resident.books.study(path)
    return len(list(LogReader(home).events(types=[BookStudied]))) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+")
    parser.add_argument("--kills", type=int, default=3, help="during a study of the first book")
    options, chance = parser.parse_args(), random.Random(0)
    books = [
        (Path(file), names.split(",") if names else []) for file, _, names in (b.partition("=") for b in options.books)
    ]
    with tempfile.TemporaryDirectory() as folder:
        (home := Home(Path(folder) / "home")).create()
        home.config.write_text("knowledge.starter = false\nlearner.background = false\n")
        resident = Resident(home.root, "ana")
        try:
            resident.ask("My ladder is in the shed.")
            while not all(actor.healthy for actor in resident.status().actors):
                time.sleep(0.5)
            for path, wanted in books:
                measure(home, resident, path, wanted)
            for n in range(options.kills):
                victim = VICTIMS[n % len(VICTIMS)]
                print(f"killed the {victim}: kept {kill_during(home, resident, books[0][0], victim, chance)} time(s)")
            print(f"the digest is the same after a replay: {resident.digest() == resident.replay().digest}")
        finally:
            resident.down()


if __name__ == "__main__":
    main()
