"""Keep this machine in a cluster. Ray runs in a child, which is started again whenever the cluster has given it up."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from max3.actors.runtime.roles import membership
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.locks import lock_folder
from max3.config.offline import ENVIRONMENT
from max3.interfaces.processes import THRIFT, require_cluster

RAYS_PROCESS = "max3.actors.runtime.roles.node"
RETRY_S, LEAVE_S = 2, 10
Say = Callable[[str], None]


def head(home: Home, address: str, say: Say) -> None:
    ip, port = _place(address)
    try:
        socket.create_server((ip, port)).close()
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise MaxError(f"Can't listen at {address} ({why}). Give this machine's address and a free port.") from None
    if not membership.has_token():
        (path := membership.token_path()).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(secrets.token_hex(32))
    ready = f"The cluster is at {address}, until Ctrl-C. Start MAX on it with `max3 up --ray-address {address}`."
    folder = _claimed(home, "head")
    while True:
        _run(folder, [ip, f"{ip}:{port}"], lambda: say(ready))
        say("Ray has stopped, and is being started again.")


def join(home: Home, address: str, roles: Sequence[str], say: Say) -> None:
    ip, port = _place(address)
    if not membership.has_token():
        raise MaxError(f"There is no token at {membership.token_path()}. Copy the home machine's there.")
    ready = f"This machine offers {', '.join(roles)} to the cluster at {address}, until Ctrl-C."
    folder = _claimed(home, "node")
    while True:
        _await_admission(f"{ip}:{port}", say)
        try:
            _run(folder, [_own_ip(ip, port), f"{ip}:{port}", *roles], lambda: say(ready))
            say("This machine has dropped out of the cluster, and will join it again.")
        except (MaxError, OSError):
            if _knock(f"{ip}:{port}") == "admitted":  # or else it was the link that failed
                raise


def _own_ip(ip: str, port: int) -> str:
    """The one that the head is reached from. This sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((ip, port))
        return str(probe.getsockname()[0])


def _place(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    with suppress(OSError, ValueError):
        if 0 < int(port) < 1 << 16 and (ip := socket.gethostbyname(host)) != "0.0.0.0":
            return ip, int(port)
    raise MaxError(f"{address[:80]} is no HOST:PORT. Give the home machine's, such as 10.0.0.1:6379.")


def _claimed(home: Home, kind: str) -> Path:
    """The folder for Ray's files. The lock is held until this process ends."""
    home.runtime.mkdir(mode=0o700, exist_ok=True)
    (lock := home.runtime / f"{kind}.lock").mkdir(exist_ok=True)
    if lock_folder(lock) is None:
        raise MaxError("`max3 node` is already running here. Stop that one first.")
    return home.runtime / kind


def _await_admission(address: str, say: Say) -> None:
    is_said = False
    while (outcome := _knock(address)) == "unanswered":
        if not is_said:
            say(f"Waiting for a cluster at {address}.")
        is_said = True
        time.sleep(RETRY_S)
    if outcome == "refused":
        raise membership.refusal(address)


def _knock(address: str) -> membership.Outcome:
    try:
        require_cluster(address)
    except MaxError:
        return "unanswered"
    return membership.knock(address, {"RAY_AUTH_MODE": "token"})


def _run(folder: Path, words: Sequence[str], on_ready: Callable[[], None]) -> None:
    """Returns once a Ray that had started has ended. Whatever it held or wrote goes with it."""
    environment = {**THRIFT, **os.environ, **ENVIRONMENT, "RAY_AUTH_MODE": "token"}
    if not os.environ.get(membership.TOKEN):
        environment[membership.TOKEN_PATH] = str(membership.token_path())  # its daemons have another HOME
    command = [sys.executable, "-P", "-m", RAYS_PROCESS, str(folder), *words]
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    child = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=nowhere, cwd="/", env=environment, process_group=0, umask=0o077
    )
    try:
        if (report := child.stdout and child.stdout.read().decode()) != membership.READY:
            why = (report or "it crashed")[:300].rstrip(".")
            raise MaxError(f"Ray did not start ({why}). Run `max3 doctor`, and use one Python version on every node.")
        on_ready()
        child.wait()
    finally:
        with suppress(subprocess.TimeoutExpired):
            child.communicate(timeout=LEAVE_S)  # this closes its input
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        shutil.rmtree(folder, ignore_errors=True)
