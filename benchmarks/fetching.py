"""Lookups on a real resident, against stand-ins that fail, and with kills: `python -m benchmarks.fetching`."""

import argparse
import os
import random
import signal
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

import psutil

from benchmarks.measuring import seconds
from max3 import Resident
from max3.config.home import Home
from max3.events.fetching import LookupAsked, LookupEnded
from max3.events.knowledge import IngestFinished, ReadingFetched
from max3.storage.log.reader import LogReader
from tests.stand_ins.made_up import ARTICLES
from tests.stand_ins.web import StandIns

FAULTS = ("stall", "429", "500", "hang up", "empty", "malformed")
VICTIMS = ("fetcher", "orchestrator", "writer", "knowledge", "resident")
TURNS = ("What is 17 times 3?", "Where is my ladder?", "What time is it?", "What is on my shopping list?")
PATIENCE_S = 180


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The queue did not drain.")
        time.sleep(0.1)


class Trial:
    def __init__(self, resident: Resident, web: StandIns, turns: int) -> None:
        self.resident, self.web, self.turns = resident, web, turns
        self.asked: list[str] = []
        self.heard: list[str] = []
        self._numbers = count(101)

    def look_up(self) -> None:
        name = f"Lenn Bridge {next(self._numbers)}"
        ARTICLES[name] = ("Footbridge", f"{name} is a footbridge.")
        self.asked.append(name)
        self.heard.append(self.resident.ask(f"search online for {name}").text)

    def drain(self) -> None:
        until(lambda: not self.resident.sources.overview().queue)
        self.heard += self.resident.notices()

    def latencies(self) -> list[float]:
        """Another member's, who is told nothing of the lookups."""
        return [seconds(lambda n=n: self.resident.ask(TURNS[n % len(TURNS)], user="ben")) for n in range(self.turns)]

    def under(self, fault: str) -> tuple[list[float], list[float]]:
        """Turns just before the fault, and turns while the source has it."""
        quiet = self.latencies()
        self.web.fail(fault, times=None)
        seen = len(self.web.requests)
        self.look_up()
        self.look_up()
        until(lambda: len(self.web.requests) > seen)
        loaded = self.latencies()
        if fault == "stall":
            until(lambda: any(letter.why == "timeout" for letter in self.resident.sources.overview().queue))
        self.web.mend()
        self.drain()
        return quiet, loaded

    def kill(self, victim: str, chance: random.Random) -> None:
        """While the source holds the request, or at a random moment after it lets go."""
        status = self.resident.status()
        pids = [actor.pid for actor in status.actors if actor.name == victim]
        if victim == "resident":
            pids = [status.pid, *(child.pid for child in psutil.Process(status.pid).children(recursive=True))]
        self.web.fail("stall")
        self.look_up()
        until(self.web.stalled.is_set)
        if chance.random() < 0.5:
            self.web.mend()
            time.sleep(chance.uniform(0, 0.5))
        for pid in pids:
            if psutil.pid_exists(pid):
                os.kill(pid, signal.SIGKILL)
        self.web.mend()
        self.resident.up()
        self.drain()
        until(lambda: all(actor.healthy for actor in self.resident.status().actors))

    def report(self, home: Home) -> None:
        def logged(kind):
            return list(LogReader(home).events(types=[kind]))

        def taken_in() -> Counter[str | None]:
            return Counter(event.causation_id for event in logged(IngestFinished))

        until(lambda: all(event.id in taken_in() for event in logged(ReadingFetched)))
        times = {
            "queued": Counter(event.payload.steps[0].term for event in logged(LookupAsked)),
            "found": Counter(event.payload.found.step.term for event in logged(LookupEnded) if event.payload.found),
            "told": Counter(name for name in self.asked for text in self.heard if f"{name} is a footbridge" in text),
            "in the graph": Counter(),
        }
        for event in logged(ReadingFetched):
            times["in the graph"][event.payload.page.rpartition("/")[2].replace("_", " ")] += taken_in()[event.id]
        for stage, counts in times.items():
            lost, doubled = (
                sum(test(counts[name]) for name in self.asked) for test in (lambda n: n < 1, lambda n: n > 1)
            )
            print(f"{stage}: {len(self.asked)} lookups, {lost} lost, {doubled} doubled")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--turns", type=int, default=60, help="for each fault, and as many before it")
    parser.add_argument("--seed", type=int, default=0)
    options, ratios = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, StandIns() as web:
        (home := Home(Path(folder) / "home")).create()
        home.config.write_text(
            "knowledge.starter = false\nlearner.background = false\n"
            f'[sources]\ntimeout_s = 5\nwait_s = 0.2\ndaily_budget = 0\nurls = {{"en.wikipedia.org" = "{web.url}"}}\n'
        )
        resident = Resident(home.root, "ana")
        try:
            resident.sources.enable("wikipedia")
            resident.ask("My ladder is in the shed.", user="ben")
            until(lambda: all(actor.healthy for actor in resident.status().actors))
            trial, chance = Trial(resident, web, options.turns), random.Random(options.seed)
            trial.latencies()
            for fault in FAULTS:
                quiet, loaded = map(statistics.median, trial.under(fault))
                ratios.append(loaded / quiet)
                print(f"{fault}: median turn {loaded * 1000:.1f} ms, quiet {quiet * 1000:.1f} ms, {ratios[-1]:.2f}×")
            print(f"Median of the ratios: {statistics.median(ratios):.2f}×")
            for n in range(options.kills):
                trial.kill(VICTIMS[n % len(VICTIMS)], chance)
            print(f"{options.kills} kills; {len(web.requests)} requests in all")
            trial.report(home)
        finally:
            resident.down()


if __name__ == "__main__":
    main()
