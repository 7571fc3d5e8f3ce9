"""Start a private, loopback-only Ray, or join one that the user started."""

import logging
import os
import secrets
import shutil
import signal
from pathlib import Path
from typing import Any

import psutil
import ray

from max3.config.errors import MaxError

OBJECT_STORE_BYTES = 256 << 20
VITAL = ("gcs_server", "raylet")
# The autoscaler, the log forwarder and an empty dashboard: 150 MB that `ray.init` has no option to leave out.
UNUSED = ("monitor.py", "log_monitor.py", "dashboard.py")


def _init(**options: Any) -> None:
    on_stop = signal.getsignal(signal.SIGTERM)
    ray.init(log_to_driver=False, logging_level=logging.ERROR, **options)
    signal.signal(signal.SIGTERM, on_stop)  # Ray's own handler logs a stop as a crash


def start_private(folder: Path) -> list[psutil.Process]:
    """Returns the daemons that it can't live without. Call it from the main thread: they die with their parent."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    # Unless it finds this file in its home, Ray asks cloud metadata addresses where it is running.
    (folder / "ray_bootstrap_config.yaml").write_text("{}")
    for name in [name for name in os.environ if name.startswith(("RAY_AUTH_", "RAY_ADDRESS"))]:
        del os.environ[name]
    os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))  # actors still need the real model cache
    os.environ.update(
        HOME=str(folder),
        RAY_AUTH_MODE="token",  # or any local account could run code in the cluster
        RAY_AUTH_TOKEN=secrets.token_hex(32),
        RAY_worker_niceness="0",  # at Ray's 15, any busy program would hold up a turn
        RAY_ROTATION_MAX_BYTES=str(8 << 20),
        RAY_ROTATION_BACKUP_COUNT="1",
    )
    _init(
        address="local",
        include_dashboard=False,
        num_cpus=0,
        num_gpus=0,
        resources={"TPU": 0},  # looking for TPUs also asks a metadata address
        object_store_memory=OBJECT_STORE_BYTES,
        _node_ip_address="127.0.0.1",
        _temp_dir=str(folder),
    )
    daemons = psutil.Process().children()
    for daemon in daemons:
        if any(Path(word).name in UNUSED for word in daemon.cmdline()[:3]):
            daemon.kill()
            daemon.wait()
    return [daemon for daemon in daemons if daemon.is_running() and daemon.name() in VITAL]


def join(address: str) -> None:
    os.environ.setdefault("RAY_AUTH_MODE", "token")
    try:
        _init(address=address)
    except Exception as error:
        remedy = "Start it from MAX's environment, and set RAY_AUTH_TOKEN_PATH to its token"
        raise MaxError(f"Could not join Ray at {address} ({type(error).__name__}). {remedy}.") from None


def leave() -> None:
    """Disconnect from a joined cluster, which goes on."""
    ray.shutdown()
