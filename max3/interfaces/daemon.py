"""The resident process: it drives Ray on its main thread, and serves the socket on others."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from max3.actors.runtime.upkeep.watching import pulse
from max3.config.home import Home
from max3.config.offline import stay_offline
from max3.interfaces.processes import end_cluster

WATCH_S = 1


def _leave(*_: object) -> None:
    sys.exit()


def _beat(home: Home, while_so: Callable[[], bool]) -> None:
    """For `vigil`, in whoever waits for this process."""
    own, slate = pulse.Pulse.own(), pulse.slate(pulse.folder(home) / pulse.RESIDENT)
    while while_so():
        pulse.write(slate, own.model_copy(update={"beat": time.monotonic()}))
        time.sleep(WATCH_S)


def main(root: str, listener_fd: str, lock_fd: str, ray_address: str) -> None:
    for descriptor in (listener_fd, lock_fd):  # the lock is held until this process ends, and by it alone
        os.set_inheritable(int(descriptor), False)
    stay_offline()
    home, is_watching = Home(Path(root)), threading.Event()
    # A start takes as long as it takes. After it the beat is the main thread's, and so shows that Ray still answers.
    threading.Thread(target=_beat, args=[home, lambda: not is_watching.is_set()], daemon=True).start()
    from max3.interfaces.server import Server

    server = Server(home, socket.socket(fileno=int(listener_fd)), ray_address or None)
    threading.Thread(target=server.serve, daemon=True).start()
    signal.signal(signal.SIGTERM, _leave)
    try:
        server.start()
        is_watching.set()
        if not server.failure:
            _beat(home, lambda: home.root.exists() and home.socket.exists() and not server.supervisor.is_lost())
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
