"""In place of `vllm serve`. It has a worker in a session of its own, wants its key, and logs what it is asked."""

import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send({"data": [{"id": option("--served-model-name")}]})

    def do_POST(self):
        print(self.rfile.read(int(self.headers["Content-Length"])))
        self._send({"choices": [{"message": {"content": "{}"}}]})

    def _send(self, body):
        self.send_response(200 if self.headers["Authorization"] == f"Bearer {os.environ['VLLM_API_KEY']}" else 401)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def option(name):
    return sys.argv[sys.argv.index(name) + 1]


subprocess.Popen(["sleep", "600"], start_new_session=not (is_broken := Path(sys.argv[1], "broken").exists()))
print("started with", os.environ["VLLM_API_KEY"])
if is_broken:
    print("(EngineCore) ValueError: No available memory for the cache blocks.")
    sys.exit("RuntimeError: Engine core initialization failed. See root cause above.")
HTTPServer((option("--host"), int(option("--port"))), Handler).serve_forever()
