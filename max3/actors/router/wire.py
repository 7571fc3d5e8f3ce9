"""The HTTP client that every request goes through, LiteLLM's included, and what can go wrong on it."""

from collections.abc import AsyncIterator
from functools import cache
from typing import cast

import httpx

from max3.actors.router.routes import Route
from max3.config.addresses import is_loopback, is_relayed
from max3.events.llm import Result

LARGEST_RESPONSE = 1 << 20


class CallError(Exception):
    """It holds no words, since a server's error may quote the prompt or the key."""

    def __init__(self, outcome: Result) -> None:
        self.outcome: Result = outcome


class _Bounded(httpx.AsyncByteStream):
    def __init__(self, stream: httpx.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > LARGEST_RESPONSE:
                raise CallError("invalid")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _ask_plainly(request: httpx.Request) -> None:
    request.headers["Accept-Encoding"] = "identity"  # so that the bound is on what is held in memory


async def _screen(response: httpx.Response) -> None:
    """An error ends here, before LiteLLM can follow it, retry it or quote it."""
    if not response.is_success or response.headers.get("Content-Encoding", "identity") != "identity":
        raise CallError("refused" if response.is_client_error else "failed")
    response.stream = _Bounded(cast(httpx.AsyncByteStream, response.stream))


@cache
def _client(may_use_proxy: bool) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        trust_env=may_use_proxy,
        timeout=None,  # its timeouts are between bytes, and the router's is for the whole call
        limits=httpx.Limits(max_keepalive_connections=0),  # a kept connection may have been closed meanwhile
        event_hooks={"request": [_ask_plainly], "response": [_screen]},
    )


def client_for(route: Route) -> httpx.AsyncClient:
    return _client(route.tier == "cloud" and not is_loopback(route.url or ""))


async def chat_models(route: Route) -> list[str]:
    """In the server's order. Ollama also lists embedders, and models that it would pass on to its cloud."""
    response = await client_for(route).get(f"{route.url}/models", headers={"Authorization": f"Bearer {route.key}"})
    names = [str(entry["id"]) for entry in response.json()["data"] or ()]
    return [name for name in names if "embed" not in name.casefold() and not is_relayed(name)]


def outcome_of(error: BaseException) -> Result:
    """LiteLLM wraps what the client raised, more than once."""
    cause: BaseException | None = error
    seen = set()
    while cause is not None and id(cause) not in seen:
        if isinstance(cause, CallError):
            return cause.outcome
        if isinstance(cause, httpx.ConnectError):
            return "unreachable"
        seen.add(id(cause))
        cause = cause.__cause__ or cause.__context__
    return "failed"
