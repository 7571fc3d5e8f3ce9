"""Answer one MCP client. Only a call needs the resident, so the handshake and the lists never wait for a start."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ResourceUpdated

from max3.actors.runtime.failures import reported
from max3.actors.workspaces.graph.tool import GraphTool, pretty
from max3.config.home import Home
from max3.interfaces.mcp.instance import Instance
from max3.interfaces.mcp.tools import TOOLS, described

GRAPH = types.Resource(
    name="knowledge-graph",
    title="Knowledge Graph",
    uri="memory://knowledge-graph",
    description="Every entity and relation of this workspace",
    mime_type="application/json",
)
Context = ServerRequestContext[Any]


class Handlers:
    def __init__(self, instance: Instance, home: Home) -> None:
        self._instance, self._home = instance, home
        self._in_order = anyio.CapacityLimiter(1)  # calls that are sent without waiting run as they were sent
        self._is_subscribed = False  # in the protocol before 2026-07-28. Since then, clients listen to the bus
        self._bus = InMemorySubscriptionBus()

    def server(self) -> Server[Any]:
        server = Server(
            "max3",
            title="MAX",
            version=version("max3"),
            instructions=files(__package__).joinpath("instructions.md").read_text("utf-8").strip(),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=_answering(types.ListResourcesResult(resources=[GRAPH])),
            on_list_resource_templates=_answering(types.ListResourceTemplatesResult(resource_templates=[])),
            on_read_resource=self._read_resource,
            on_subscribe_resource=partial(self._subscribe, True),
            on_unsubscribe_resource=partial(self._subscribe, False),
            on_subscriptions_listen=ListenHandler(self._bus),
        )
        server.middleware.clear()  # the SDK's tracing: only MAX's own settings decide what is traced
        return server

    async def _list_tools(self, context: Context, _: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(map(described, TOOLS.values())))

    async def _call_tool(self, context: Context, request: types.CallToolRequestParams) -> types.CallToolResult:
        if (tool := TOOLS.get(request.name)) is None:
            return _failure(f"MCP error {types.INVALID_PARAMS}: Tool {request.name[:100]} not found")
        try:
            result = await self._call(context, request.name, request.arguments or {})
        except Exception as error:
            return _failure(reported(self._home, error).message)
        if issubclass(tool, GraphTool) and tool.effect != "reads":
            await self._bus.publish(ResourceUpdated(uri=GRAPH.uri))
            if self._is_subscribed:
                await context.session.send_resource_updated(GRAPH.uri)
        answer = types.CallToolResult(content=[types.TextContent(text=tool.text_of(result))])
        return answer if tool.is_budgeted else answer.model_copy(update={"structured_content": result})

    async def _read_resource(
        self, context: Context, request: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        if request.uri != GRAPH.uri:
            raise MCPError(types.INVALID_PARAMS, f"Resource {request.uri[:100]} not found")
        try:
            text = pretty(await self._call(context, "read_graph", {}))
        except Exception as error:
            raise MCPError(types.INTERNAL_ERROR, reported(self._home, error).message) from None
        graph = types.TextResourceContents(uri=GRAPH.uri, mime_type=GRAPH.mime_type, text=text)
        return types.ReadResourceResult(contents=[graph])

    async def _subscribe(
        self, is_wanted: bool, context: Context, request: types.SubscribeRequestParams | types.UnsubscribeRequestParams
    ) -> types.EmptyResult:
        if request.uri == GRAPH.uri:
            self._is_subscribed = is_wanted
        return types.EmptyResult()

    async def _call(self, context: Context, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        client = context.session.client_params
        call = partial(self._instance.call, tool, arguments, agent=client.client_info.name if client else None)
        return await anyio.to_thread.run_sync(call, abandon_on_cancel=True, limiter=self._in_order)


def _answering(result: object) -> Callable[..., Any]:
    async def answer(*_: object) -> object:
        return result

    return answer


def _failure(words: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=words)], is_error=True)
