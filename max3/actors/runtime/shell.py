"""The one shell that makes any manager a Ray actor."""

import os
import secrets
import threading
import time
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar, cast

import ray
from ray.exceptions import ActorUnavailableError, RayActorError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from max3.actors.machine import priority
from max3.actors.machine.meter import enlist, enlisted
from max3.actors.manager import Manager, Setup, verb_of
from max3.actors.reports import Progress
from max3.actors.runtime import tracing
from max3.actors.runtime.failures import Failure, reported, unwrapped
from max3.actors.runtime.follower import Follower
from max3.actors.runtime.upkeep.watching import pulse, work
from max3.actors.runtime.upkeep.watching.heart import Heart
from max3.actors.runtime.upkeep.watching.skipping import is_on_trial
from max3.actors.runtime.upkeep.watching.trial import TRIES
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.offline import stay_offline

T = TypeVar("T")
Handles = dict[str, Any]

STEP_S, STEP_AFTER_FAILURE_S = 0.5, 5.0
RESTART_WAIT_S = 60
MOST_RESTARTS_PER_CALL = TRIES + 2  # a call outlasts an event that kills its actor, but must not kill it for ever
LOOK_S, MOST_STALLED = 0.25, 0.15  # how often a turn looks whether an optional manager is down; of `hung_s`
# These may compute for minutes without a step. They are still hung if they are blocked.
LENGTHY_CALLS = (
    *("ingest", "keep", "study", "shelve", "suggest"),
    *("digest", "resume", "take_in", "read_all", "compact", "verify"),
)
CONCURRENT_CALLS = 64


class Health(NamedTuple):
    pid: int
    position: int
    problem: str | None
    progress: Progress | None
    set_aside: tuple[int, ...]


def _here() -> NodeAffinitySchedulingStrategy:
    """Everything runs beside the home folder, even in a cluster with other machines."""
    return NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)


def _enter_process() -> None:
    stay_offline()
    os.umask(0o077)


def _run_aside(home: Home, job: Callable[..., T], args: tuple[Any, ...]) -> T | Failure:
    _enter_process()
    priority.step_aside()
    try:
        with enlisted(home):
            return job(*args)
    except Exception as error:
        return reported(home, error)


def _down(manager: str) -> MaxError:
    return MaxError(f"The {manager} manager is being restarted. Try again in a moment.")


class RayRuntime:
    def __init__(self, home: Home, reachable: Collection[str] = ()) -> None:
        self._home, self._reachable, self._pulses = home, reachable, pulse.folder(home)
        self.handles: Handles = {}
        self.local: dict[str, Follower] = {}

    def call(self, manager: str, method: str, *args: Any) -> Any:
        """Ray restarts a dead actor, and the call is sent again. Every write carries a key, so that is safe."""
        if manager in self.local:
            return self.local[manager].call(method, *args)
        with work.waiting():
            if manager not in self.handles and manager in self._reachable:
                self.handles[manager] = ray.get_actor(manager)
            token = secrets.token_hex(8)
            for _ in range(MOST_RESTARTS_PER_CALL):
                try:
                    sent = self.handles[manager].call.remote(method, args, tracing.carrier(), token)
                    return unwrapped(self._result(manager, sent))
                except RayActorError:
                    if work.can_do_without(manager):
                        raise _down(manager) from None
                    self._await_restart(manager)
        raise MaxError(f"The {manager} manager died each time it tried that. Please report it.")

    def _result(self, manager: str, sent: Any) -> Any:
        while work.can_do_without(manager) and not ray.wait([sent], timeout=LOOK_S)[0]:
            if pulse.is_down(self._pulses, manager, MOST_STALLED):
                raise _down(manager)
        return ray.get(sent)

    def _await_restart(self, manager: str) -> None:
        deadline = time.monotonic() + RESTART_WAIT_S
        while time.monotonic() < deadline:
            try:
                ray.get(self.handles[manager].health.remote())
            except ActorUnavailableError:
                time.sleep(0.1)
            except RayActorError:
                break
            else:
                return
        raise MaxError(f"The {manager} manager did not come back. Run `max3 down` and try again.")

    @work.waiting()
    def aside(self, job: Callable[..., T], *args: Any) -> T:
        task: Any = ray.remote(num_cpus=0, max_calls=1, max_retries=2)(_run_aside)
        try:
            return cast(T, unwrapped(ray.get(task.options(scheduling_strategy=_here()).remote(self._home, job, args))))
        except RayError:
            raise MaxError("A background job was killed, perhaps for want of memory. Try again.") from None


def _persisting(action: Callable[[], T], home: Home) -> T:
    """A caller is not told of an event's failure while that may yet pass or be set aside."""
    while True:
        try:
            return action()
        except Exception as error:
            if not is_on_trial(error):
                raise
            reported(home, error)


class Shell:
    def __init__(self, kind: type[Manager], setup: Setup, earlier: Collection[str]) -> None:
        """Nothing here can fail, since Ray would give up on the actor. The manager is made at its first step."""
        _enter_process()
        enlist(setup.home)
        self._name, self._home = kind.name, setup.home
        runtime = RayRuntime(setup.home, earlier)
        heart = Heart(pulse.folder(setup.home), kind.name, setup.settings.watchdog.hung_s)
        self._trial = heart.trial
        self._follower = runtime.local[kind.name] = Follower(kind, setup, runtime, heart.trial, lambda: os._exit(0))
        heart.start(lambda: self._follower.has_caught_up)
        self._tracing = tracing.Tracing(setup.settings.telemetry, kind.name)
        self._problem: str | None = None
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        while True:
            try:
                with work.working("step"):
                    _persisting(self._follower.step, self._home)
                self._problem = None
            except Exception as error:
                self._problem = self._problem or reported(self._home, error).message
            time.sleep(STEP_AFTER_FAILURE_S if self._problem else STEP_S)

    def _attempt(self, action: Callable[[], T], doing: str, token: str = "", is_lengthy: bool = True) -> T | Failure:
        try:
            with work.working(doing, token, work.LENGTHY if is_lengthy else work.BRIEF):
                return _persisting(action, self._home)
        except Exception as error:
            return reported(self._home, error)

    def call(self, method: str, args: tuple[Any, ...], parent: tracing.Carrier | None, token: str) -> Any:
        def traced() -> Any:
            with self._tracing.span(f"{self._name}.{method}", parent):
                return self._follower.call(method, *args)

        if self._trial.strikes(token) >= TRIES:
            return Failure(f"The {self._name} manager hung each time it tried that. Please report it.")
        return self._attempt(traced, method, token, verb_of(method) in LENGTHY_CALLS)

    def health(self) -> Health:
        follower = self._follower
        problem = self._problem or (None if follower.has_caught_up else "catching up with the log")
        return Health(
            os.getpid(), follower.position, problem, follower.progress, tuple(sorted(follower.skipping.positions))
        )

    def rebuild(self) -> Failure | None:
        return self._attempt(self._follower.rebuild, "rebuild")

    def retry(self) -> Failure | None:
        return self._attempt(self._follower.retry, "retry")

    def wind_down(self) -> Failure | None:
        self._tracing.flush()
        return self._attempt(self._follower.save, "save")


def launch(kind: type[Manager], setup: Setup, earlier: Collection[str]) -> Any:
    """Peers are passed by name, since Ray warns that a restart may not find an argument that holds a reference.

    Names are scoped to this resident's job, so several homes can share a cluster.
    """
    actor = ray.remote(Shell).options(
        name=kind.name,
        num_cpus=0,
        max_restarts=-1,
        max_concurrency=CONCURRENT_CALLS,
        enable_task_events=False,
        scheduling_strategy=_here(),
    )
    return actor.remote(kind, setup, tuple(earlier))


def gather(handles: Handles, method: str, timeout_s: float | None) -> dict[str, Any]:
    """Call one of the shell's own methods on every actor at once. An actor that doesn't answer gives its error."""
    pending = {name: getattr(handle, method).remote() for name, handle in handles.items()}
    ray.wait(list(pending.values()), num_returns=len(pending), timeout=timeout_s)
    outcomes: dict[str, Any] = {}
    for name, reference in pending.items():
        try:
            outcomes[name] = ray.get(reference, timeout=0.05)
        except RayError as error:
            outcomes[name] = error
    return outcomes


def end(handles: Handles) -> None:
    for handle in handles.values():
        ray.kill(handle)


def is_gone(outcome: object) -> bool:
    """Whether Ray has stopped restarting the actor, as when its node has died."""
    return isinstance(outcome, RayActorError) and not isinstance(outcome, ActorUnavailableError)
