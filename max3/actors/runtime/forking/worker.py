"""Ask the template to fork a worker. The raylet runs this as a script, which imports little so as to be quick."""

import marshal
import os
import socket
import sys


def is_forked(template: str, command: list[str]) -> bool:
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(template)
            connection.sendall(marshal.dumps((command, dict(os.environ))))
            return bool(connection.recv(1))
    except OSError:
        return False


if __name__ == "__main__":
    os.environ["HOME"] = os.environ["MAX_RAY_WORKERS_HOME"]  # Ray's daemons have another, but a setting may say ~
    command = [os.environ["MAX_RAY_WORKER"], *sys.argv[1:]]
    if not is_forked(os.environ["MAX_RAY_TEMPLATE"], command):  # there is none, so start as Ray would have
        os.execv(sys.executable, [sys.executable, *command])
