"""Bootstrap after many instances, on a real resident and on its replays: `python -m benchmarks.bootstrap`.

The history is generated, and written straight to the log. Each call is timed at the official MCP client.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from mcp import Client, StdioServerParameters

from benchmarks.measuring import MAX3, report, seconds
from max3 import Resident
from max3.actors.workspaces.continuity.bootstrap import PLANS
from max3.actors.workspaces.continuity.briefing import OPEN
from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.workspaces.continuity import (
    HandoffLeft,
    InstanceDigested,
    InstanceEnded,
    InstanceStarted,
    InstanceSummarised,
    NoteKept,
    TaskAdded,
)
from max3.events.workspaces.graph import EntityCreated, ObservationAdded
from max3.events.workspaces.records import Entry, FileMark, WorkspaceOpened
from max3.storage.log.reader import LogReader
from max3.storage.log.writer import LogWriter

WORKSPACE, FILES = "bench", 200
KINDS = {"context": 20, "decision": 20, "learned": 25, "observation": 30, "warning": 3, "blocker": 2}
PARTS = "cache queue parser retry schema index worker timeout build deploy lock batch route config shard café 缓存"
FILLER = 'should keeps fails before after slow because uses never always "quoted" tests the a with on'


def sentence(chance: random.Random) -> str:
    words = chance.choices(f"{PARTS} {FILLER}".split(), k=chance.choice((8, 15, 30, 60)))
    return f"{' '.join(words)} in module_{chance.randrange(5000)}"


def life(n: int, notes: int, project: Path, chance: random.Random) -> Iterator[Entry]:
    yield InstanceStarted(model="bench", agent="bench")
    for kind in chance.choices(list(KINDS), list(KINDS.values()), k=notes):
        files = [FileMark(path=str(project / f"{chance.randrange(FILES)}.py"), digest="old")] * (chance.random() < 0.2)
        text = sentence(chance) if chance.random() > 0.002 else "長い" * 5000
        about, pinned = [chance.choice(PARTS.split())], chance.random() < 0.01
        yield NoteKept.model_validate({"kind": kind, "text": text, "about": about, "pinned": pinned, "files": files})
    yield EntityCreated(name=f"module_{n}", entity_type="module")
    yield ObservationAdded(entity=f"module_{n}", text=sentence(chance))
    if n % 3 == 0:
        yield TaskAdded(text=sentence(chance), priority=chance.choice(("urgent", "high", "normal", "low")))
    if n % 5 == 0:
        yield HandoffLeft(text=sentence(chance), scope="backend")
    yield InstanceSummarised(text=sentence(chance))
    yield InstanceEnded(how="finished")


def age(home: Home, project: Path, instances: int, notes: int) -> dict[str, int]:
    """It returns how much is open."""
    (opened,) = LogReader(home).events(types=[WorkspaceOpened])
    writer, chance, kept = LogWriter(home, new_id()), random.Random(0), Counter[str]()

    def append(instance: str, entries: list[Entry]) -> int:
        placed = (entry.model_copy(update={"workspace": opened.id, "instance": instance}) for entry in entries)
        return writer.append([Draft(entry, instance, None, opened.owner, (opened.id,)) for entry in placed])[-1].seq

    for n in range(instances):
        position = append(instance := new_id(), entries := list(life(n, notes // instances, project, chance)))
        append(instance, [InstanceDigested(until=position)])
        kept.update(f"{entry.label}s" for entry in entries)
    writer.close()
    return {name: kept[name] for name in OPEN}


async def measure(home: Home, unfinished: dict[str, int], rounds: int) -> None:
    env = os.environ | {"MAX3_HOME": str(home.root)}
    server = StdioServerParameters(command=str(MAX3), args=["mcp", "--workspace", WORKSPACE], env=env)
    async with Client(server) as client:
        await client.list_tools()

        async def timed(tool: str, **arguments: Any) -> tuple[float, Any]:
            began = time.perf_counter()
            result = await client.call_tool(tool, arguments)
            if result.is_error:
                raise RuntimeError(result.content)
            return (time.perf_counter() - began) * 1000, result

        report("  the first bootstrap", (await timed("bootstrap"))[0], 300, "ms")
        for mode, plan in PLANS.items():
            times, results = zip(*[await timed("bootstrap", mode=mode) for _ in range(rounds)], strict=True)
            report(f"  {mode}: median", statistics.median(times), 300, "ms")
            report(f"  {mode}: slowest of {rounds}", max(times), 300, "ms")
            size = max(len(each.model_dump_json(by_alias=True, exclude_none=True).encode()) for each in results)
            report(f"  {mode}: size", size / 1000, plan.budget / 1000, "kB")
            for found in (json.loads(each.content[0].text) for each in results):
                if {name: len(found.get(name, ())) + found["omitted"][name] for name in OPEN} != unfinished:
                    raise RuntimeError(f"{mode} lost count of what is open")
        finds = [(await timed("find_notes", kind="decision", about=part, limit=3))[0] for part in PARTS.split()]
        print(f"  the last three decisions: {finds[0]:.0f} ms at first, median {statistics.median(finds):.0f} ms")


def start(resident: Resident, what: str) -> None:
    resident.down()
    taken = seconds(lambda: resident.workspace(WORKSPACE).call("list_identity"))
    (actor,) = (psutil.Process(actor.pid) for actor in resident.status().actors if actor.name == "workspaces")
    cpu, megabytes = sum(actor.cpu_times()[:2]), actor.memory_full_info().pss / 1e6
    print(f"{what}: up in {taken:.1f} s; the workspaces actor took {cpu:.1f} s of CPU, and holds {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--instances", type=int, default=1000)
    parser.add_argument("--notes", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=10, help="calls in each mode")
    options = parser.parse_args()
    os.environ |= {"MAX3_KNOWLEDGE__STARTER": "false", "MAX3_LEARNER__BACKGROUND": "false"}
    with tempfile.TemporaryDirectory() as folder, Resident(f"{folder}/home") as resident:
        past, project = Resident(f"{folder}/past"), Path(folder)
        for n in range(FILES):
            (project / f"{n}.py").write_text(f"value = {n}\n" * 500)
        try:
            text = "".join(f"## Project {n}\n{sentence(random.Random(n))}\n" for n in range(60))
            resident.workspace(WORKSPACE).call("set_identity", name="projects", text=text, here=True)
            start(resident, "empty")
            resident.down()
            unfinished = age(resident.home, project, options.instances, options.notes)
            start(resident, f"{options.instances:,} instances and {options.notes:,} notes, with open {unfinished}")
            asyncio.run(measure(resident.home, unfinished, options.rounds))
            print(f"after `max3 replay`, which took {resident.replay().seconds:.1f} s")
            asyncio.run(measure(resident.home, unfinished, options.rounds))
            resident.down()
            resident.replay(into=past.home.root)
            start(past, "a read-only replay")
            asyncio.run(measure(past.home, unfinished, options.rounds))
        finally:
            resident.down()
            past.down()


if __name__ == "__main__":
    main()
