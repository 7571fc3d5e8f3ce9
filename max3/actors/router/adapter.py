"""LiteLLM, which takes many seconds to import. Requests run on one event loop, where they can be cut short."""

import asyncio
import logging
import os
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

import httpx
from pydantic_core import from_json

from max3.actors.router.calls import Call, Message
from max3.actors.router.routes import Route
from max3.actors.router.wire import CallError, client_for
from max3.config.offline import stay_offline

T = TypeVar("T")
LONGEST_REPLY = 16_000
COMPATIBLE = "hosted_vllm"  # LiteLLM's plainest OpenAI-compatible provider: it reads no OPENAI_* variable
LOGGERS = ("LiteLLM", "LiteLLM Router", "LiteLLM Proxy", "openai")  # they quote prompts, if a variable asks them to
_once = threading.RLock()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="models", daemon=True).start()
    return loop


def run(work: Coroutine[Any, Any, T]) -> Future[T]:
    """Cancelling it closes the connection, which tells the server to stop."""
    with _once:
        return asyncio.run_coroutine_threadsafe(work, _loop())


@cache
def _loading() -> Future[None]:
    return run(_load())


def load() -> Future[None]:
    """Begin the import, if nobody has."""
    with _once:
        return _loading()


def _import() -> None:
    stay_offline()
    os.environ["EXPERIMENTAL_OPENAI_BASE_LLM_HTTP_HANDLER"] = "True"  # so that OpenAI's likes take our client too
    import jsonschema  # noqa: F401
    import litellm

    litellm.suppress_debug_info = litellm.turn_off_message_logging = True
    litellm.disable_hf_tokenizer_download = True  # to count the tokens of any model with "llama" in its name
    for name in LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)


async def _load() -> None:
    """LiteLLM imports more at its first request, so it is given one that goes nowhere."""
    await asyncio.to_thread(_import)
    canned = httpx.MockTransport(lambda _: httpx.Response(200, json={"choices": [{"message": {"content": "{}"}}]}))
    call = Call(use="load", messages=(Message(role="user", content="."),), shape={}, most_tokens=1, correlation_id="")
    await _send(Route("local", "http://127.0.0.1/v1", None), "none", call, httpx.AsyncClient(transport=canned))


async def _send(route: Route, model: str, call: Call, client: httpx.AsyncClient) -> object:
    import litellm
    from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

    if is_azure := route.tier == "cloud" and model.startswith("azure/"):
        litellm.aclient_session = client  # it goes through Azure's SDK, which is handed this
    response = await litellm.acompletion(
        model=f"{COMPATIBLE}/{model}" if route.tier == "local" else model,
        api_base=route.url,
        api_key=route.key,
        client=None if is_azure else AsyncHTTPHandler(client=client),
        messages=[message.model_dump() for message in call.messages],
        response_format={"type": "json_schema", "json_schema": {"name": "reply", "schema": call.model_dump()["shape"]}},
        max_tokens=call.most_tokens,
        temperature=0,
        drop_params=True,  # some cloud models take no temperature
        max_retries=0,
    )
    return response.choices[0].message.content


async def ask(route: Route, model: str, call: Call) -> dict[str, Any]:
    """The reply, which fits the call's shape. A server may ignore the schema, or run out of tokens."""
    from jsonschema import Draft202012Validator

    text = await _send(route, model, call, client_for(route))
    try:
        data = from_json(text, allow_inf_nan=False) if isinstance(text, str) and len(text) <= LONGEST_REPLY else None
    except ValueError:
        data = None
    if not isinstance(data, dict) or not Draft202012Validator(call.shape).is_valid(data):
        raise CallError("invalid")
    return data
