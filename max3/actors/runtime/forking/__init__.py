"""Ray's workers are forked from a template: one process that has already imported Ray and the managers.

Importing would be a second of each actor's start, and forks share the memory that it fills.
"""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

# Only one thread survives a fork, so numpy and Arrow start none. Ray gives its workers the same limit.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "JE_ARROW_MALLOC_CONF": "background_thread:false"}


def start_template(path: Path) -> None:
    """Its socket listens when this returns, so the first workers can queue while it imports."""
    os.environ["MAX_RAY_TEMPLATE"] = str(path)
    if sys.platform == "linux":  # the system libraries of macOS don't survive a fork
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(path))
            listener.listen(socket.SOMAXCONN)
            template = subprocess.Popen(
                [sys.executable, "-Pm", "max3.actors.runtime.forking.ray_template", str(listener.fileno())],
                stdin=subprocess.PIPE,
                env={**ONE_THREAD, **os.environ},
                pass_fds=[listener.fileno()],
            )
        threading.Thread(target=template.wait, daemon=True).start()  # this also keeps its input open


def in_place_of(worker_script: str) -> str:
    """The script that the raylet should run to start a worker."""
    os.environ["MAX_RAY_WORKER"] = worker_script
    return str(Path(__file__).with_name("worker.py"))
