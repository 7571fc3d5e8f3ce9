"""`max3 mcp`, through the official client."""

import json
import signal
import subprocess
import uuid

import anyio
import pytest
from jsonschema import Draft202012Validator
from mcp import Client, MCPDeprecationWarning, MCPError
from mcp.types import ResourceUpdatedNotification

from max3.actors.workspaces.graph.tool import GraphTool
from max3.actors.workspaces.operations import OPERATIONS
from max3.events.workspaces.continuity import InstanceEnded
from max3.interfaces.mcp.instance import Instance
from max3.interfaces.mcp.server import GRAPH, Handlers
from max3.interfaces.mcp.tools import TOOLS
from tests.interfaces.local import resident_of
from tests.interfaces.place import PATIENCE_S

pytestmark = pytest.mark.anyio
ADA = {"name": "Ada", "entityType": "person", "observations": ["likes tea"]}
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "shell", "version": "1"}}


def in_process(door, **options):
    instance = Instance(resident_of(door.household, "ana").workspace("shop"))
    return Client(Handlers(instance, door.household.home).server(), **options)


async def test_it_lists_its_tools_while_the_resident_starts_and_a_call_outlives_a_restart(door):
    async with Client(door.command("--user", "Ben", "--workspace", "Shop")) as client:
        assert "bootstrap" in client.instructions
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {name for name, operation in OPERATIONS.items() if not operation.is_for_people}

        door.finish_starting()
        door.dies_after |= {"create_entities", "add_observations"}
        created = await client.call_tool("create_entities", {"entities": [ADA]})
        addition = {"entityName": "Ada", "contents": ["likes tea", "hates rain"]}
        added = await client.call_tool("add_observations", {"observations": [addition]})
    assert not door.dies_after
    assert created.structured_content == {"entities": [ADA]}
    assert added.structured_content == {"results": [{"entityName": "Ada", "addedObservations": ["hates rain"]}]}
    (kept,) = door.household.work("read_graph", user="ben")["entities"]
    assert kept["observations"] == ["likes tea", "hates rain"]
    assert len(door.household.logged(InstanceEnded)) == 1


@pytest.mark.parametrize("ending", ["the end of stdin", "SIGTERM"])
def test_piped_calls_are_answered_in_order_with_nothing_else_on_stdout(door, ending):
    door.finish_starting()
    command, pipes = door.command(), dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    messages = [
        {"id": 1, "method": "initialize", "params": HELLO},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "create_entities", "arguments": {"entities": [ADA]}}},
        {"id": 3, "method": "tools/call", "params": {"name": "read_graph"}},  # sent without waiting
    ]
    with subprocess.Popen([command.command, *command.args], env=command.env, text=True, **pipes) as server:
        print(*(json.dumps({"jsonrpc": "2.0", **each}) for each in messages), sep="\n", file=server.stdin, flush=True)
        if ending != "SIGTERM":
            server.stdin.close()
        replies = {reply["id"]: reply for reply in (json.loads(server.stdout.readline()) for _ in range(3))}
        if ending == "SIGTERM":
            server.send_signal(signal.SIGTERM)
        assert server.wait(PATIENCE_S) == 0
        assert server.stdout.read() == ""
    assert replies[3]["result"]["structuredContent"]["entities"] == [ADA]
    assert len(door.household.logged(InstanceEnded)) == 1


async def test_every_tool_has_a_description_and_schemas_that_stand_alone(door):
    async with in_process(door) as client:
        tools = (await client.list_tools()).tools
    for tool in tools:
        effect = OPERATIONS[tool.name].effect
        assert tool.description
        assert tool.annotations.read_only_hint == (effect == "reads")
        assert tool.annotations.destructive_hint == (effect == "erases")
        assert len(tool.input_schema["properties"]) == len(OPERATIONS[tool.name].model_fields)
        assert (tool.output_schema is None) == (tool.name in ("bootstrap", "context_packet"))
        for schema in filter(None, (tool.input_schema, tool.output_schema)):
            Draft202012Validator.check_schema(schema)
            assert schema["type"] == "object"
            assert "#/$defs" not in json.dumps(schema)


async def test_the_other_tools_results_fit_their_schemas(door):
    """The client raises if one does not."""
    called = set()
    async with in_process(door) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            read = json.loads(result.content[0].text)
            assert result.structured_content == (None if TOOLS[tool].is_budgeted else read)
            called.add(tool)
            return read

        await client.call_tool("create_entities", {"entities": [ADA]})
        note = await call("add_note", kind="blocker", text="The tea service is down", about=["tea"])
        task, handoff = await call("add_task", text="Buy tea"), await call("add_handoff", text="Brew the tea")
        for mode in ("continue", "warm", "compact", "full"):
            await call("bootstrap", mode=mode)
        await call("update_note", id=note["id"], pinned=True)
        await call("update_task", id=task["id"], status="done")
        await call("claim_handoff")
        await call("close_handoff", id=handoff["id"])
        await call("mark_records", ids=[note["id"]], epistemic="disputed")
        await call("propose_promotion", id=note["id"])
        await call("find_notes", about="tea")
        for what in ("tasks", "handoffs", "instances", "flags", "identity"):
            await call("browse", what=what, include_closed=True)
        await call("recall", query="tea")
        await call("context_packet", query="Why is the tea service down?")
        await call("ask", question="What does Ada like?")
        await call("history", entity="Ada")
        await call("erase_records", containing="tea service")
        await call("erase_records", ids=[note["id"]])
        await call("history", id=note["id"])
        await call("end_instance", summary="Made tea")
    assert called == {name for name, tool in TOOLS.items() if not issubclass(tool, GraphTool)}


async def test_a_budget_holds_for_the_whole_message(door):
    for n in range(12):
        door.household.work("add_task", text=f'Mend the "gateway" {n}: ' + "détail " * 9 * n)
    calls = [("context_packet", {"query": "gateway", "budget": budget}, budget) for budget in range(500, 4000, 250)]
    async with in_process(door) as client:
        for tool, arguments, budget in [("bootstrap", {"mode": "continue"}, 1000), *calls]:
            result = (await client.call_tool(tool, arguments)).model_dump(by_alias=True, exclude_none=True)
            message = {"jsonrpc": "2.0", "id": str(uuid.uuid4()), "result": result}
            assert budget / 2 < len(json.dumps(message, separators=(",", ":"))) <= budget


async def test_no_argument_reaches_another_member_or_workspace_or_a_persons_operation(door):
    for place in ({"user": "ben"}, {"workspace": "garden"}):
        door.household.work("create_entities", entities=[ADA], **place)
    seats = [{"user": "ben"}, {"workspace": "garden"}, {"instance": None}, {"tool": "export_graph"}, {"self": 1}]
    async with in_process(door) as client:
        for seat in seats:
            assert (await client.call_tool("read_graph", seat)).structured_content == {"entities": [], "relations": []}
            assert not (await client.call_tool("delete_entities", {"entityNames": ["Ada"], **seat})).is_error
        for name in (name for name, operation in OPERATIONS.items() if operation.is_for_people):
            refusal = await client.call_tool(name, {})
            assert refusal.is_error
            assert refusal.content[0].text.endswith(f"Tool {name} not found")
    for place in ({"user": "ben"}, {"workspace": "garden"}):
        assert door.household.work("read_graph", **place)["entities"] == [ADA]


async def test_a_refusal_is_a_tool_error_with_its_reason(door):
    leaky = {**ADA, "observations": ["the password is hunter2!x"]}
    async with in_process(door) as client:
        refusal = await client.call_tool("create_entities", {"entities": [leaky]})
        with pytest.raises(MCPError, match="not found"):
            await client.read_resource("memory://other")
    assert refusal.is_error
    assert "looks like a credential" in refusal.content[0].text
    assert "hunter2" not in refusal.content[0].text


async def test_a_server_outlives_the_folder_that_it_was_started_in(door, tmp_path, monkeypatch):
    (folder := tmp_path / "worktree").mkdir()
    monkeypatch.chdir(folder)
    async with in_process(door) as client:
        folder.rmdir()
        assert not (await client.call_tool("create_entities", {"entities": [ADA]})).is_error


async def test_a_client_that_listens_hears_that_the_graph_changed(door):
    async with in_process(door) as client, client.listen(resource_subscriptions=[GRAPH.uri]) as changes:
        await client.call_tool("create_entities", {"entities": [ADA]})
        with anyio.fail_after(PATIENCE_S):
            assert (await anext(changes)).uri == GRAPH.uri


async def test_so_does_one_that_subscribes_in_the_older_protocol(door):
    heard = anyio.Event()

    async def hear(message):
        if isinstance(message, ResourceUpdatedNotification):
            heard.set()

    async with in_process(door, mode="legacy", message_handler=hear) as client:
        await client.call_tool("create_entities", {"entities": [ADA]})
        with pytest.warns(MCPDeprecationWarning):
            await client.subscribe_resource(GRAPH.uri)
        assert not heard.is_set()
        await client.call_tool("delete_entities", {"entityNames": ["Ada"]})
        with anyio.fail_after(PATIENCE_S):
            await heard.wait()
