"""Language models for tests: a scripted server, and a real one."""

import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from max3.actors.router import adapter
from tests.smollm import program, served


class Raw(NamedTuple):
    """A whole HTTP response, for a server that fails or sends junk."""

    body: bytes = b"{}"
    status: int = 500
    headers: tuple[tuple[str, str], ...] = ()
    drip_s: float = 0  # between its bytes


class Scripted:
    """An OpenAI-compatible server on loopback.

    `reply` turns a request's JSON body into the model's words (a dict or a string) or into a `Raw`. It and
    `delay_s` may be changed at any time. `requests` holds the bodies of the chat requests, and `headers` theirs.
    """

    def __init__(self, reply=lambda body: {}, delay_s=0, models=("scripted",), key=None, port=0):
        self.reply, self.delay_s, self.models, self.key = reply, delay_s, models, key
        self.requests, self.headers, self.listings = [], [], 0
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.script = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        adapter.load().result()  # on a busy machine, LiteLLM's import would outlast a test's first call
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        script = self.server.script
        script.listings += 1
        self._send(Raw(json.dumps({"data": [{"id": name} for name in script.models]}).encode(), 200), "/v1/models")

    def do_POST(self):
        script, body = self.server.script, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.requests.append(body)
        script.headers.append({name.lower(): value for name, value in self.headers.items()})
        script.closing.wait(script.delay_s)
        if not isinstance(reply := script.reply(body), Raw):
            message = {"role": "assistant", "content": reply if isinstance(reply, str) else json.dumps(reply)}
            choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
            whole = {
                "id": "1",
                "object": "chat.completion",
                "created": 1,
                "model": body.get("model"),
                "choices": choices,
            }
            reply = Raw(json.dumps(whole).encode(), 200)
        self._send(reply, "/v1/chat/completions")

    def _send(self, raw, path):
        script = self.server.script
        if self.path != path:
            raw = Raw(status=404)
        elif script.key and self.headers["Authorization"] != f"Bearer {script.key}":
            raw = Raw(status=401)
        with suppress(OSError):  # the caller may have given up
            self.send_response(raw.status)
            for name, value in (("Content-Type", "application/json"), ("Content-Length", len(raw.body)), *raw.headers):
                self.send_header(name, value)
            self.end_headers()
            for piece in [bytes([byte]) for byte in raw.body] if raw.drip_s else [raw.body]:
                self.wfile.write(piece)
                script.closing.wait(raw.drip_s)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def smollm():
    """The `llm` settings for a real llama-server with SmolLM2-135M-Instruct."""
    if not program("llama-server"):
        if "LLAMA_CPP_BIN" in os.environ:
            pytest.fail("LLAMA_CPP_BIN is set, but that folder has no llama-server.")
        pytest.skip("It needs llama.cpp. Put llama-server on PATH, or name its folder in LLAMA_CPP_BIN.")
    with served() as url:
        adapter.load().result()
        yield {"url": url, "timeout_s": 120}  # tests share their cores
