"""Start a private, loopback-only Ray, or join one that the user started."""

import logging
import os
import secrets
import shutil
import socket
from pathlib import Path

import ray

from max3.config.errors import MaxError

OBJECT_STORE_BYTES = 256 << 20
QUIET = {"log_to_driver": False, "logging_level": logging.ERROR}


def start_private(folder: Path) -> None:
    """`folder` is emptied first. Call this from the main thread: Ray's daemons die with their parent thread."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    # Unless it finds this file in its home, Ray asks cloud metadata addresses where it is running.
    (folder / "ray_bootstrap_config.yaml").write_text("{}")
    for name in [name for name in os.environ if name.startswith(("RAY_AUTH_", "RAY_ADDRESS"))]:
        del os.environ[name]
    os.environ.update(
        HOME=str(folder),
        RAY_AUTH_MODE="token",  # or any local account could run code in the cluster
        RAY_AUTH_TOKEN=secrets.token_hex(32),
        RAY_ROTATION_MAX_BYTES=str(8 << 20),
        RAY_ROTATION_BACKUP_COUNT="1",
    )
    ray.init(
        address="local",
        include_dashboard=False,
        num_cpus=0,
        num_gpus=0,
        resources={"TPU": 0},  # looking for TPUs also asks a metadata address
        object_store_memory=OBJECT_STORE_BYTES,
        _node_ip_address="127.0.0.1",
        _temp_dir=str(folder),
        **QUIET,  # type: ignore[arg-type]
    )


def join(address: str) -> None:
    host, _, port = address.rpartition(":")
    try:
        socket.create_connection((host, int(port)), timeout=3).close()  # Ray would keep trying for minutes
    except (OSError, ValueError, OverflowError):
        raise MaxError(f"No Ray cluster answers at {address}. Give the HOST:PORT that `ray start` printed.") from None
    os.environ.setdefault("RAY_AUTH_MODE", "token")
    try:
        ray.init(address=address, **QUIET)  # type: ignore[arg-type]
    except Exception as error:
        remedy = "Start it from MAX's environment, and set RAY_AUTH_TOKEN_PATH to its token"
        raise MaxError(f"Could not join Ray at {address} ({type(error).__name__}). {remedy}.") from None


def leave() -> None:
    """A private cluster stops. A joined one goes on, without MAX's actors."""
    ray.shutdown()
