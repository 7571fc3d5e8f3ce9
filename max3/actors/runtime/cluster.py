"""Start a private, loopback-only Ray, or join one that the user started."""

import logging
import os
import secrets
import shutil
import signal
from functools import partial
from pathlib import Path
from typing import Any

import psutil
import ray
from ray._private import services
from ray._private.node import Node
from ray._raylet import persist_port  # type: ignore[attr-defined]  # its stub leaves this out

from max3.actors.manager import Runtime, Setup
from max3.actors.runtime import forking
from max3.actors.runtime.roles import membership, speaking
from max3.actors.runtime.roles.heartbeat import Heartbeat
from max3.actors.runtime.roles.outpost import living_nodes
from max3.actors.runtime.roles.placing import Placer
from max3.config.errors import MaxError
from max3.config.home import Home

OBJECT_STORE_BYTES = 256 << 20
VITAL = ("gcs_server", "raylet")
# The autoscaler, the log forwarder and an empty dashboard.
UNUSED = ("start_monitor", "start_log_monitor", "start_api_server")
# The raylet must have its two agents, which serve metrics and runtime environments. This one only waits for it to end.
IDLE_AGENT = ("/bin/sh", "-c", "read -r until_the_raylet_ends")
AGENTS_PORTS = ("metrics_agent_port", "metrics_export_port", "dashboard_agent_listen_port", "runtime_env_agent_port")
NOT_IN_USE = -1


def _init(**options: Any) -> None:
    on_stop = signal.getsignal(signal.SIGTERM)
    ray.init(log_to_driver=False, logging_level=logging.ERROR, **options)
    signal.signal(signal.SIGTERM, on_stop)  # Ray's own handler logs a stop as a crash


def _start_less() -> None:
    """Leave out five Python processes that each import Ray, and fork the workers. `ray.init` has no option for it."""
    start_raylet = Node.start_raylet

    def start_lean_raylet(node: Any, *args: Any) -> None:
        for name in AGENTS_PORTS:  # the raylet waits for these
            persist_port(node.get_session_dir_path(), node.node_id, name, NOT_IN_USE)
        node._ray_params.worker_path = forking.in_place_of(node._ray_params.worker_path)
        start_raylet(node, *args)

    for name, method in {**dict.fromkeys(UNUSED, lambda *_, **__: None), "start_raylet": start_lean_raylet}.items():
        setattr(Node, name, method)
    services._build_python_executable_command_memory_profileable = lambda *_, **__: list(IDLE_AGENT)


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
        RAY_enable_pipe_based_agent_to_parent_health_check="1",  # the raylet holds its agents' input open
    )
    forking.start_template(folder / "template")
    _start_less()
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
    return [daemon for daemon in psutil.Process().children() if daemon.name() in VITAL]


def join(home: Home, address: str) -> None:
    os.environ.setdefault("RAY_AUTH_MODE", "token")
    try:
        _init(address=address)
    except Exception as error:
        remedy = "Start it from MAX's environment with RAY_AUTH_MODE=token, and set RAY_AUTH_TOKEN_PATH to its token"
        raise MaxError(f"Could not join Ray at {address} ({type(error).__name__}). {remedy}.") from None
    if len(living_nodes()) > 1 and not membership.is_guarded(address):
        ray.shutdown()
        raise MaxError(
            f"The Ray cluster at {address} has other nodes and asks for no token, so anyone who can reach it could "
            "read this home. Start every node with RAY_AUTH_MODE=token."
        )
    membership.remember(home, address)


def placer(setup: Setup, runtime: Runtime, address: str) -> Placer:
    is_guarded, warm_up = partial(membership.is_guarded, address), partial(speaking.warm_up, setup.home, setup.settings)
    return Placer(setup.home, runtime, living_nodes, Heartbeat, is_guarded, {"speak": warm_up})


def leave() -> None:
    """Disconnect from a joined cluster, which goes on."""
    ray.shutdown()
