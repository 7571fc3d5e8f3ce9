"""Start and stop the resident's processes, and only those.

The resident leads a session of its own, which Ray's daemons inherit. That is how the ones that outlive a
killed resident are found, without `ray stop`, which would end other people's clusters too.
"""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from max3.config.home import Home
from max3.config.locks import lock_folder
from max3.config.offline import ENVIRONMENT

STOP_WAIT_S = 20
LARGEST_PROCESS_LOG = 1 << 20


def _record(home: Home) -> Path:
    return home.runtime / "session.json"


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _wait(processes: list[psutil.Process], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while any(map(_is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)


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
        return pid, leader if _is_alive(leader) else None
    return pid, None


def end_leftovers(session: int) -> None:
    leftovers = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            is_rays = any("ray" in word for word in [process.name(), *process.cmdline()[:3]])
            if process.pid != session and os.getsid(process.pid) == session and is_rays:
                process.kill()
                leftovers.append(process)
    _wait(leftovers, STOP_WAIT_S)


def spawn(home: Home, ray_address: str | None) -> bool:
    """Start a resident unless one holds the lock. Its socket listens when this returns, so callers can queue."""
    home.runtime.mkdir(mode=0o700, exist_ok=True)
    lock = lock_folder(home.runtime)
    if lock is None:
        return False
    try:
        if last := _session(home):
            end_leftovers(last[0])
        home.create()
        home.socket.unlink(missing_ok=True)
        is_large = home.process_log.exists() and home.process_log.stat().st_size > LARGEST_PROCESS_LOG
        with socket.socket(socket.AF_UNIX) as listener, home.process_log.open("wb" if is_large else "ab") as log:
            listener.bind(str(home.socket))
            listener.listen(socket.SOMAXCONN)
            handed = (listener.fileno(), lock)
            resident = subprocess.Popen(
                [sys.executable, "-P", "-m", "max3.interfaces.daemon", home.root, *map(str, handed), ray_address or ""],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env=os.environ | ENVIRONMENT,
                pass_fds=handed,
                start_new_session=True,
                umask=0o077,
            )
        # Counted from boot, since the wall clock can be set.
        _record(home).write_text(
            json.dumps([resident.pid, psutil.Process(resident.pid).create_time() - psutil.boot_time()])
        )
        threading.Thread(target=resident.wait, daemon=True).start()  # a notebook outlives it, and must reap it
    finally:
        os.close(lock)
    return True


def stop(home: Home) -> bool:
    """Whether a resident was running."""
    if not (found := _session(home)):
        return False
    session, resident = found
    if resident:
        with suppress(psutil.NoSuchProcess):
            resident.terminate()
            _wait([resident], STOP_WAIT_S)
            resident.kill()
        _wait([resident], STOP_WAIT_S)
    end_leftovers(session)
    return resident is not None
