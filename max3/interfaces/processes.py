"""Start and stop the resident's processes, and only those.

The resident leads a session of its own, which Ray's daemons inherit. That is how the ones that outlive a
killed resident are found, without `ray stop`, which would end other people's clusters too.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import psutil

from max3.actors.runtime.roles import membership
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.liveness import is_alive, wait_gone
from max3.config.locks import lock_folder
from max3.config.offline import ENVIRONMENT
from max3.interfaces import unit

STOP_WAIT_S = 20
LARGEST_PROCESS_LOG = 1 << 20
# Every thread of an actor would otherwise keep its own freed memory: about 40 MB an actor.
THRIFT = {"MALLOC_ARENA_MAX": "2", "ARROW_DEFAULT_MEMORY_POOL": "system"}
PROBE_S = 5
HTTP2_GREETING, HTTP2_SETTINGS = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", b"\x04"


def _record(home: Home) -> Path:
    return home.runtime / "session.json"


def _last_stop(home: Home) -> Path:
    return home.runtime / "stopped"


def _session(home: Home) -> tuple[int, psutil.Process | None] | None:
    """The last resident's session ID, and the resident if it lives. None if that ID is someone else's by now."""
    try:
        pid, created = json.loads(_record(home).read_text())
    except (FileNotFoundError, ValueError):
        return None
    with suppress(psutil.NoSuchProcess):
        leader = psutil.Process(pid)
        if abs(leader.create_time() - psutil.boot_time() - created) > 1:
            return None
        return pid, leader if is_alive(leader) else None
    return pid, None


def resident_process(home: Home) -> psutil.Process | None:
    return found[1] if (found := _session(home)) else None


def _rays_processes(session: int) -> list[psutil.Process]:
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if pid != session and os.getsid(pid) == session:
                process = psutil.Process(pid)
                if is_alive(process) and any("ray" in word for word in [process.name(), *process.cmdline()[:3]]):
                    found.append(process)
    return found


def end_cluster(home: Home, session: int) -> None:
    """Kill the private Ray, if there is one, and delete its folder. The caller holds the lock."""
    deadline = time.monotonic() + STOP_WAIT_S
    while (processes := _rays_processes(session)) and time.monotonic() < deadline:  # one may have begun another
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        wait_gone(processes, STOP_WAIT_S)
    shutil.rmtree(home.ray, ignore_errors=True)


def require_cluster(address: str) -> None:
    """Refuse an address where no gRPC server answers, which Ray would keep trying for minutes."""
    host, _, port = address.rpartition(":")
    with suppress(OSError, ValueError, OverflowError):
        if host and int(port) < 1 << 16:
            with socket.create_connection((host.strip("[]"), int(port)), PROBE_S) as connection:
                connection.sendall(HTTP2_GREETING)
                if os.environ.get("RAY_USE_TLS") or connection.recv(9)[3:4] == HTTP2_SETTINGS:
                    return
    raise MaxError(f"No Ray cluster answers at {address[:80]}. Give the HOST:PORT that `max3 node head` was given.")


@contextmanager
def detached(module: str, home: Home, log: BinaryIO, handed: tuple[int, int], *words: str) -> Iterator[int]:
    """Run a module in a session of its own, with a listener and a lock. The block records its process's ID."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module, home.root, *map(str, handed), *words],
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        cwd="/",
        env={**THRIFT, **os.environ, **ENVIRONMENT},
        pass_fds=handed,
        start_new_session=True,
        umask=0o077,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # a notebook outlives it, and must reap it
    try:
        yield process.pid
    except BaseException:
        process.kill()  # `down` could never find it
        raise


def spawn(home: Home, ray_address: str | None) -> bool:
    """Start a resident unless one holds the lock. Its socket listens when this returns, so callers can queue."""
    home.runtime.mkdir(mode=0o700, exist_ok=True)
    lock = lock_folder(home.runtime)
    if lock is None:
        return False
    try:
        if ray_address is not None:
            require_cluster(ray_address)
        if last := _session(home):
            end_cluster(home, last[0])
        home.create()
        home.socket.unlink(missing_ok=True)
        is_large = home.process_log.exists() and home.process_log.stat().st_size > LARGEST_PROCESS_LOG
        with socket.socket(socket.AF_UNIX) as listener, home.process_log.open("wb" if is_large else "ab") as log:
            listener.bind(str(home.socket))
            listener.listen(socket.SOMAXCONN)
            handed = (listener.fileno(), lock)
            with detached("max3.interfaces.daemon", home, log, handed, ray_address or "") as pid:
                # Counted from boot, since the wall clock can be set.
                created = psutil.Process(pid).create_time() - psutil.boot_time()
                _record(home).write_text(json.dumps([pid, created]))
    finally:
        os.close(lock)
    return True


def stop(home: Home) -> bool:
    """Whether a resident was running. Its service stops too, even one that is just about to restart it."""
    was_running = stop_resident(home)
    unit.ask(home, "stop")
    return was_running


def stop_resident(home: Home) -> bool:
    membership.forget(home)
    if not (found := _session(home)):
        return False
    session, resident = found
    if resident:
        with suppress(OSError):  # a full disk must not stand in the way
            _last_stop(home).touch()
            os.utime(_last_stop(home), (time.time(),) * 2)  # the file system's own clock is coarse
        with suppress(psutil.NoSuchProcess):
            resident.terminate()
            resident.resume()  # a stopped process would never see that
            wait_gone([resident], STOP_WAIT_S)
            resident.kill()
        wait_gone([resident], STOP_WAIT_S)
    if (lock := lock_folder(home.runtime)) is not None:  # or else another start is clearing up
        try:
            end_cluster(home, session)
        finally:
            os.close(lock)
    return resident is not None


def was_stopped_since(home: Home, moment: float) -> bool:
    """Tells `down` from a crash, so that a request which it cut short does not start MAX again."""
    return _last_stop(home).exists() and _last_stop(home).stat().st_mtime >= moment
