"""JSON lines over the resident's Unix socket.

A request is {"op", "fields", "caller"}. Its reply is any number of {"progress"} and {"notice"}, then {"result"} or
{"error"}.
"""

import json
import socket
from typing import Any, BinaryIO

from max3.config.errors import MaxError

LONGEST_REQUEST = 1 << 20
STARTING = "Starting MAX"  # the progress shown until a manager has something to say


def send(connection: socket.socket, message: dict[str, Any], limit: int | None = None) -> None:
    line = json.dumps(message, default=str).encode() + b"\n"
    if limit and len(line) > limit:
        raise MaxError(f"That request is larger than {limit >> 20} MB. Send less at a time.")
    connection.sendall(line)


def receive(stream: BinaryIO, limit: int = -1) -> dict[str, Any]:
    line = stream.readline(limit)
    if not line.endswith(b"\n"):
        raise ConnectionResetError
    message: dict[str, Any] = json.loads(line)
    return message


def unknown(op: str) -> MaxError:
    return MaxError(f"The running MAX doesn't know {op!r}. After an upgrade, run `max3 down` first.")
