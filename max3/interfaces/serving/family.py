"""Find and end the model server's processes, and only those."""

import os
import time
from contextlib import suppress

import psutil

from max3.actors.router.served import Served
from max3.config.errors import MaxError
from max3.config.liveness import is_alive, wait_gone

GRACE_S = 10  # for vLLM to take down its workers and their shared memory
KILL_WAIT_S = 20


def members(served: Served) -> list[psutil.Process]:
    """Those on record that still live, the rest of the supervisor's session, and all their descendants.

    A session's ID is trusted only while a recorded process is in it: after that, it could be anyone's.
    """
    recorded = [served.supervisor, *filter(None, [served.server]), *served.children]
    found = {process for identity in recorded if (process := identity.find())}
    if any(_session(process.pid) == served.supervisor.pid for process in found):
        found |= {process for process in psutil.process_iter() if _session(process.pid) == served.supervisor.pid}
    for process in list(found):
        with suppress(psutil.Error):
            found.update(process.children(recursive=True))
    return [process for process in found if is_alive(process) and process.pid != os.getpid()]


def _session(pid: int) -> int | None:
    with suppress(OSError):
        return os.getsid(pid)
    return None


def end(served: Served) -> bool:
    """Whether any was running. The supervisor is not ended if it is the caller."""
    processes = members(served)
    was_running, server = bool(processes), served.server.find() if served.server else None
    if served.supervisor.pid != os.getpid() and (supervisor := served.supervisor.find()):
        with suppress(psutil.Error):
            supervisor.kill()  # first, or it would start another
    if server:
        with suppress(psutil.Error):
            server.terminate()
        wait_gone([server], GRACE_S)
    deadline = time.monotonic() + KILL_WAIT_S
    while processes := [*filter(is_alive, processes), *members(served)]:
        if time.monotonic() > deadline:
            raise MaxError(f"The model server's process {processes[0].pid} won't end. Check the GPU's driver.")
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        wait_gone(processes, KILL_WAIT_S)
    return was_running
