"""Start a private, loopback-only Ray or a node of the user's cluster, or join that cluster."""

import logging
import os
import secrets
import shutil
import signal
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import psutil
import ray
from ray._private import services
from ray._private.node import Node
from ray._private.parameter import RayParams
from ray._raylet import persist_port  # type: ignore[attr-defined]  # its stub leaves this out
from ray.exceptions import AuthenticationError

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


def _prepare(folder: Path) -> None:
    """For a Ray that this process is about to start."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    # Unless it finds this file in its home, Ray asks cloud metadata addresses where it is running.
    (folder / "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))  # the real model cache
    os.environ.update(
        MAX_RAY_WORKERS_HOME=str(Path.home()),
        HOME=str(folder),
        RAY_AUTH_MODE="token",  # or any local account could run code in the cluster
        RAY_worker_niceness="0",  # at Ray's 15, any busy program would hold up a turn
        RAY_ROTATION_MAX_BYTES=str(8 << 20),
        RAY_ROTATION_BACKUP_COUNT="1",
        RAY_enable_pipe_based_agent_to_parent_health_check="1",  # the raylet holds its agents' input open
    )
    forking.start_template(folder / "template")
    _start_less()


def start_private(folder: Path) -> list[psutil.Process]:
    """Returns the daemons that it can't live without. Call it from the main thread: they die with their parent."""
    for name in [name for name in os.environ if name.startswith(("RAY_AUTH_", "RAY_ADDRESS"))]:
        del os.environ[name]
    os.environ[membership.TOKEN] = secrets.token_hex(32)
    _prepare(folder)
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


def start_node(folder: Path, own_ip: str, address: str, roles: Sequence[str]) -> Callable[[], bool]:
    """The head at `address`, or with roles a node of it. It ends with this process. Returns whether it still runs."""
    os.environ.setdefault("RAY_DEFAULT_PYTHON_VERSION_MATCH_LEVEL", "minor")  # or 3.12.3 could not join 3.12.4
    _prepare(folder)
    place: dict[str, Any] = {"gcs_address": address} if roles else {"gcs_server_port": int(address.rpartition(":")[2])}
    options = RayParams(
        node_ip_address=own_ip,
        include_dashboard=False,
        num_cpus=0,
        num_gpus=0,
        resources={"TPU": 0, **dict.fromkeys(roles, 1)},
        object_store_memory=OBJECT_STORE_BYTES,
        temp_dir=str(folder),
        **place,
    )
    node = Node(options, head=not roles)
    return lambda: not node.dead_processes()


def _has_token() -> bool:
    """Once joined, this tells whether the cluster asks for one: Ray connects no caller whose mode is not its own."""
    return os.environ["RAY_AUTH_MODE"].lower() == "token"


def join(home: Home, address: str) -> None:
    os.environ.setdefault("RAY_AUTH_MODE", "token")
    try:
        _init(address=address)
    except AuthenticationError:
        raise membership.refusal(address) from None
    except Exception as error:
        remedy = "This machine must be a node of it, started by this account from MAX's environment"
        raise MaxError(f"Could not join Ray at {address} ({type(error).__name__}). {remedy}.") from None
    if not _has_token() and len(living_nodes()) > 1:
        ray.shutdown()
        raise membership.unguarded(address)
    membership.remember(home, address)


def placer(setup: Setup, runtime: Runtime) -> Placer:
    warm_up = partial(speaking.warm_up, setup.home, setup.settings)
    return Placer(setup.home, runtime, living_nodes, Heartbeat, _has_token(), {"speak": warm_up})


def leave() -> None:
    """Disconnect from a joined cluster, which goes on."""
    ray.shutdown()
