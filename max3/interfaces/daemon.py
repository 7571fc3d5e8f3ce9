"""The resident process: it drives Ray on its main thread, and serves the socket on others."""

import os
import signal
import socket
import sys
import threading
import time
from pathlib import Path

from max3.config.home import Home
from max3.config.offline import stay_offline
from max3.interfaces.processes import end_cluster

WATCH_S = 1


def _leave(*_: object) -> None:
    sys.exit()


def main(root: str, listener_fd: str, lock_fd: str, ray_address: str) -> None:
    for descriptor in (listener_fd, lock_fd):  # the lock is held until this process ends, and by it alone
        os.set_inheritable(int(descriptor), False)
    stay_offline()
    from max3.interfaces.server import Server

    home = Home(Path(root))
    server = Server(home, socket.socket(fileno=int(listener_fd)), ray_address or None)
    threading.Thread(target=server.serve, daemon=True).start()
    signal.signal(signal.SIGTERM, _leave)
    try:
        server.start()
        while not server.failure and home.root.exists() and home.socket.exists() and not server.supervisor.is_lost():
            time.sleep(WATCH_S)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        try:
            server.stop()
        finally:
            end_cluster(home, os.getpid())
            server.dismiss()
            os._exit(0)  # this hangs up on every client, and threads may be waiting on actors that are gone


if __name__ == "__main__":
    main(*sys.argv[1:])
