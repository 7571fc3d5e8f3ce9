"""Run someone's own Cypher in a process that can be killed.

The engines' timeout and memory limit don't cover planning, and a short query can double its plan thirty times.
"""

import json
import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import psutil

from max3.config.errors import MaxError
from max3.storage.graph.engine import QUERY_TIMEOUT_S, Graph
from max3.storage.graph.guard import refuse_unsafe

LARGEST_RSS = 2 << 30
WATCH_S = 0.02


def run_query(engine: str, folder: Path, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    refuse_unsafe(cypher)
    with TemporaryFile("w+") as request, TemporaryFile("w+") as response:
        json.dump([engine, str(folder), cypher, parameters], request, default=str)
        request.seek(0)
        command, deadline = [sys.executable, "-P", "-m", __name__], time.monotonic() + QUERY_TIMEOUT_S + 5
        with subprocess.Popen(command, stdin=request, stdout=response, stderr=subprocess.DEVNULL) as child:
            while child.poll() is None and time.monotonic() < deadline and _rss(child.pid) < LARGEST_RSS:
                time.sleep(WATCH_S)
            if child.poll() is None:
                child.kill()
                raise MaxError(
                    f"That query needs more than {LARGEST_RSS >> 30} GB or {QUERY_TIMEOUT_S} s. Simplify it."
                )
        if child.returncode:
            raise MaxError("The graph engine could not run that query or return its result. Write it another way.")
        response.seek(0)
        outcome = json.load(response)
    if isinstance(outcome, str):
        raise MaxError(outcome)
    return list(outcome)


def _rss(pid: int) -> int:
    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss
    return 0


def _serve() -> None:
    os.nice(10)
    seconds = QUERY_TIMEOUT_S * (os.cpu_count() or 1) + 10  # so that it ends even if its watcher is killed
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    engine, folder, cypher, parameters = json.load(sys.stdin)
    outcome: object
    try:
        outcome = Graph(engine, Path(folder)).query(cypher, parameters)
    except MaxError as error:
        outcome = str(error)
    json.dump(outcome, sys.stdout, default=str)


if __name__ == "__main__":
    _serve()
