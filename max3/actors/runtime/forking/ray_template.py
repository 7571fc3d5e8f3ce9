"""The process that workers are forked from. With "ray" in its name, it is ended with the rest of the cluster."""

import gc
import marshal
import os
import runpy
import select
import signal
import socket
import sys
from importlib import import_module

# What these do as they are imported is done once for all actors. So none may start a thread or seed a generator.
SHARED = ("max3.actors.runtime.shell", "max3.actors.wiring")


def await_fork(listener: socket.socket) -> socket.socket:
    """Returns only in a fork. The template itself ends when the resident does, which closes its input."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that the kernel reaps them
    while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
        connection, _ = listener.accept()
        if os.fork() == 0:
            listener.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setpgid(0, 0)  # the raylet ends a worker's whole group
            return connection
        connection.close()
    os._exit(0)


def main(listener_fd: str) -> None:
    gc.disable()
    for name in SHARED:
        import_module(name)
    gc.freeze()  # a collection would write to every object, and so copy its page
    gc.enable()
    with await_fork(socket.socket(fileno=int(listener_fd))) as connection, connection.makefile("rb") as request:
        sys.argv, environment = marshal.load(request)
        connection.sendall(b"\0")
    os.environ.update(environment)
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
