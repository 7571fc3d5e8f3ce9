"""The same calls, by the official client over stdio, to `max3 mcp` and to the reference memory server from npm.

`.ci/run` installs that, and names it in MCP_MEMORY_SERVER. MCP_COMPARED_CALLS sets how many seeded calls are made.
"""

import os
import random
import shutil

import pytest
from mcp import Client, StdioServerParameters

from tests.interfaces.mcp.calls import TEXTS, random_call

pytestmark = pytest.mark.anyio
CALLS = int(os.environ.get("MCP_COMPARED_CALLS", "200"))
GRAPH = "memory://knowledge-graph"
UNCOMPARED = ("description", "$schema", "additionalProperties")
LAST_CALLS = [  # the first two leave something to move, however the random calls ended
    ("create_entities", {"entities": [{"name": "Bo", "entityType": "", "observations": TEXTS}] * 2}),
    ("create_relations", {"relations": [{"from": "Bo", "to": "nobody", "relationType": "knows"}] * 2}),
    *(("no_such_tool", {}), ("read_graph", None), ("search_nodes", None)),
]


@pytest.fixture
def reference(tmp_path):
    if not (program := shutil.which(os.environ.get("MCP_MEMORY_SERVER", "mcp-server-memory"))):
        if "MCP_MEMORY_SERVER" in os.environ:
            pytest.fail("MCP_MEMORY_SERVER is set, but names no program.")
        pytest.skip("It needs @modelcontextprotocol/server-memory. Put it on PATH, or name it in MCP_MEMORY_SERVER.")
    return StdioServerParameters(command=program, env={"MEMORY_FILE_PATH": str(tmp_path / "memory.jsonl")})


def shape(schema):
    if isinstance(schema, dict):
        return {key: shape(value) for key, value in schema.items() if key not in UNCOMPARED}
    return schema


def declared(tool):
    return tool.title, shape(tool.input_schema), shape(tool.output_schema), tool.annotations


def outcome(result):
    return result.is_error, [(part.type, part.text) for part in result.content], result.structured_content


async def test_every_result_is_the_references_and_files_pass_both_ways(reference, door, tmp_path):
    door.finish_starting()
    async with Client(door.command("--workspace", "shop"), mode="legacy") as ours, Client(reference) as theirs:
        expected = {tool.name: declared(tool) for tool in (await theirs.list_tools()).tools}
        assert len(expected) == 9
        assert {t.name: declared(t) for t in (await ours.list_tools()).tools if t.name in expected} == expected

        chance, seen = random.Random(7), set()
        for n in range(CALLS):
            call = random_call(chance)
            result = outcome(await theirs.call_tool(*call))
            assert outcome(await ours.call_tool(*call)) == result, (n, call)
            seen.add((call[0], result[0]))
        assert {(tool, False) for tool in expected} | {("add_observations", True), ("create_entities", True)} <= seen
        for call in LAST_CALLS:
            assert outcome(await ours.call_tool(*call)) == outcome(await theirs.call_tool(*call))
        assert (await ours.read_resource(GRAPH)).contents == (await theirs.read_resource(GRAPH)).contents

        graph, file = (await theirs.call_tool("read_graph")).structured_content, tmp_path / "memory.jsonl"
        door.household.ingest(file, workspace="moved")
        assert door.household.work("read_graph", workspace="moved") == graph
        file.write_text(door.household.work("export_graph")["text"])
        assert (await theirs.call_tool("read_graph")).structured_content == graph
