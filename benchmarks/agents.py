"""MCP clients at once on a real resident, and latency beside the reference server: `python -m benchmarks.agents`."""

import argparse
import asyncio
import json
import os
import random
import signal
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

from mcp import Client, StdioServerParameters

from benchmarks.measuring import MAX3
from max3 import Resident

WRITERS, WRITES, RACERS, RACES = 5, 100, 10, 20
PER_ENTITY = 10  # observations, and there is a relation for each entity too
WORDS = "cache queue parser retry schema index worker timeout build deploy lock batch route config shard"
T = TypeVar("T")


def server(workspace: str) -> StdioServerParameters:
    return StdioServerParameters(command=str(MAX3), args=["mcp", "--workspace", workspace], env=dict(os.environ))


def reference(program: str, file: Path) -> StdioServerParameters:
    return StdioServerParameters(command=program, env={"MEMORY_FILE_PATH": str(file)})


async def call(client: Client, tool: str, **arguments: Any) -> Any:
    result = await client.call_tool(tool, arguments)
    if result.is_error:
        raise RuntimeError(f"{tool}: {result.content}")
    return result.structured_content


async def together(command: StdioServerParameters, count: int, job: Callable[[int, Client], Awaitable[T]]) -> list[T]:
    """Each client has a server of its own. They begin at one moment, and none leaves before the last is done."""
    barrier, began = asyncio.Barrier(count), time.perf_counter()

    async def one(n: int) -> T:
        async with Client(command) as client:
            await client.list_tools()
            if await barrier.wait() == 0:
                print(f"  {count} servers, started at once, listed their tools in {time.perf_counter() - began:.1f} s")
            result = await job(n, client)
            await barrier.wait()
            return result

    return await asyncio.gather(*map(one, range(count)))


async def write_at_once(command: StdioServerParameters, midway: Callable[[], None] = lambda: None) -> None:
    done = list[float]()

    async def write(n: int, client: Client) -> int:
        await call(client, "create_entities", entities=[{"name": "log", "entityType": "list", "observations": []}])
        acknowledged = 0
        for k in range(WRITES):
            addition = {"entityName": "log", "contents": [f"write {k} of client {n}"]}
            (result,) = (await call(client, "add_observations", observations=[addition]))["results"]
            acknowledged += len(result["addedObservations"])
            done.append(time.perf_counter())
            if len(done) == WRITERS * WRITES // 2:
                midway()
        return acknowledged

    acknowledged = sum(await together(command, WRITERS, write))
    async with Client(command) as client:
        kept = [text for entity in (await call(client, "read_graph"))["entities"] for text in entity["observations"]]
    doubled, seconds = len(kept) - len(set(kept)), done[-1] - done[0]
    print(f"  {acknowledged} acknowledged in {seconds:.1f} s, {len(set(kept))} kept, {doubled} doubled")


async def race(resident: Resident) -> None:
    ids = [resident.workspace("race").call("add_handoff", text=f"Finish part {n}")["id"] for n in range(RACES)]
    start = asyncio.Barrier(RACERS)

    async def claim(_: int, client: Client) -> list[str]:
        await call(client, "bootstrap", mode="continue")
        won = []
        for id in ids:
            await start.wait()
            won += [id] * (await call(client, "claim_handoff", id=id))["claimed"]
        return won

    wins = await together(server("race"), RACERS, claim)
    winners = Counter(id for won in wins for id in won)
    alone = sum(winners[id] == 1 for id in ids)
    print(f"  {alone} of {RACES} races had exactly one winner; {sum(map(bool, wins))} clients won at least one")


def write_graph(file: Path, observations: int) -> None:
    chance, names = random.Random(7), [f"part {n}" for n in range(observations // PER_ENTITY)]
    with file.open("w") as lines:
        for name in names:
            seen = [" ".join(chance.choices(WORDS.split(), k=9)) for _ in range(PER_ENTITY)]
            print(
                json.dumps({"type": "entity", "name": name, "entityType": "module", "observations": seen}), file=lines
            )
        for name in names:
            relation = {"from": name, "to": chance.choice(names), "relationType": "uses"}
            print(json.dumps({"type": "relation", **relation}), file=lines)


def calls_of(n: int) -> dict[str, dict[str, Any]]:
    name = f"new {n}"
    relations = [{"from": name, "to": "part 1", "relationType": "uses"}]
    return {
        "create_entities": {"entities": [{"name": name, "entityType": "module", "observations": ["was added"]}]},
        "create_relations": {"relations": relations},
        "add_observations": {"observations": [{"entityName": name, "contents": ["has a quirk"]}]},
        "open_nodes": {"names": [name, "part 2"]},
        "search_nodes": {"query": "Quirk"},
        "read_graph": {},
        "delete_observations": {"deletions": [{"entityName": name, "observations": ["has a quirk"]}]},
        "delete_relations": {"relations": relations},
        "delete_entities": {"entityNames": [name]},
    }


async def compare(resident: Resident, program: str, file: Path, observations: int, rounds: int) -> None:
    """Turn about, so that both meet the same load. The client's check of schemas would time only the client."""
    write_graph(file, observations)
    began = time.perf_counter()
    added = resident.ingest(file, workspace=file.stem).added
    print(f"{observations:,} observations: ingested {added:,} records in {time.perf_counter() - began:.1f} s")
    times, differences = {tool: (list[float](), list[float]()) for tool in calls_of(0)}, 0
    async with (
        Client(server(file.stem), validate_tool_results=False) as ours,
        Client(reference(program, file), validate_tool_results=False) as theirs,
    ):
        for n in range(rounds):
            for tool, arguments in calls_of(n).items():
                results = []
                for client, taken in zip((ours, theirs), times[tool], strict=True):
                    began = time.perf_counter()
                    results.append(await call(client, tool, **arguments))
                    taken.append(1000 * (time.perf_counter() - began))
                differences += results[0] != results[1]
    for tool, (mine, others) in times.items():
        ms, reference_ms = statistics.median(mine), statistics.median(others)
        print(f"  {tool:<20} median {ms:6.1f} ms, reference {reference_ms:6.1f} ms, ratio {ms / reference_ms:4.1f}")
    print(f"  {differences} of {rounds * len(times)} results differed")


async def measure(resident: Resident, folder: Path, program: str | None, rounds: int) -> None:
    print(f"{WRITERS} clients with {WRITES} writes each, on a home that has never been started")
    await write_at_once(server("fresh"))
    print("The same, with the resident killed halfway")
    pid = resident.status().pid
    assert pid
    await write_at_once(server("killed"), lambda: os.kill(pid, signal.SIGKILL))
    print(f"{RACERS} clients racing for each of {RACES} handoffs")
    await race(resident)
    if program:
        print("The same writes to five reference servers that share a file")
        try:
            await write_at_once(reference(program, folder / "shared.jsonl"))
        except Exception as error:
            print(f"  they failed: {error!r}")
        for observations in (200, 20_000):
            await compare(resident, program, folder / f"graph-{observations}.jsonl", observations, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", default=os.environ.get("MCP_MEMORY_SERVER"), help="its `mcp-server-memory`")
    parser.add_argument("--rounds", type=int, default=30, help="timed calls of each tool")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MAX3_HOME=f"{folder}/home", MAX3_LEARNER__BACKGROUND="false")
        with Resident() as resident:
            try:
                asyncio.run(measure(resident, Path(folder), options.reference, options.rounds))
            finally:
                resident.down()
    if not options.reference:
        print("No latency was measured. Name the reference server with --reference.")


if __name__ == "__main__":
    main()
