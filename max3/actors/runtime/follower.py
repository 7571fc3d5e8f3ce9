"""Keep one manager in step with the log. This is the part of the actor shell that needs no Ray."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from typing import Any

from max3.actors.machine.priority import give_back_memory
from max3.actors.manager import WRITER, Manager, Runtime, Setup, verb_of
from max3.actors.reports import Progress
from max3.actors.runtime.upkeep.watching import work
from max3.actors.runtime.upkeep.watching.skipping import Skipping
from max3.actors.runtime.upkeep.watching.trial import Trial
from max3.config.errors import MaxError
from max3.events.envelope import Draft, Event, new_id
from max3.events.system import CursorMoved
from max3.storage.log.hindsight import Hindsight
from max3.storage.log.reader import LogReader, Types

RECENT_EVENTS = 2000
BULK_EVENTS = 100  # to settle more than these may take minutes
QUIET_S = 5.0  # the time since the last query is the whole "someone is interacting" signal, so it can't stick
POLLS = (
    "collect",
    "announce",
    "profiles",
    "own_state",
    "proposals",
    "note_lag",
    "fragmentation",
    "broken",
    "browse",
    "plans",
    "held",
)  # a chat, the voice loop or a monitor asks these every second, whether or not anyone is there


class Follower:
    def __init__(
        self,
        kind: type[Manager],
        setup: Setup,
        runtime: Runtime,
        trial: Trial | None = None,
        restart: Callable[[], None] = lambda: None,
    ) -> None:
        """`restart` ends the process, for when the manager must be made afresh while calls are running in it."""
        self._kind, self._setup, self._runtime, self._restart = kind, setup, runtime, restart
        self.skipping = Skipping(kind.name, setup.home, runtime, trial or Trial())
        self._owed: list[int] = []  # retried events, which the cursor has passed without a reaction
        self._beside: set[object] = set()  # what runs in the manager without the lock
        self._log = LogReader(setup.home)
        self._lock = work.Queue()
        self._manager: Manager | None = None
        self._hindsight: Hindsight | None = None
        self._reactions: list[Draft] = []
        self._cursor = self._folded = self._recent_from = self.position = 0
        self._last_query = time.monotonic()
        self._trimmed_at: tuple[int, float] | None = None
        self.has_caught_up = False

    @property
    def progress(self) -> Progress | None:
        return manager.progress if (manager := self._manager) else None

    def call(self, method: str, *args: Any) -> Any:
        """Run a query once the manager has seen every acknowledged event, so that a caller reads its own writes."""
        if verb_of(method) not in POLLS:
            self._last_query = time.monotonic()
        try:
            return self._run(method, args)
        except (MaxError, OSError):
            raise
        except Exception:
            if not (self._manager and self._manager.cache) or self._manager.cache.is_sound():
                raise
            self.close()  # its cache went bad on disk, and a new manager rebuilds it
            return self._run(method, args)

    def _run(self, name: str, args: tuple[Any, ...]) -> Any:
        with self._lock:
            method = attrgetter(name)(self.catch_up())
            if not getattr(method, "concurrent", False):
                return method(*args)
        with self._unlocked():
            return method(*args)

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        self._beside.add(mine := object())
        try:
            yield
        finally:
            self._beside.remove(mine)

    def step(self) -> None:
        """What happens between queries."""
        with self._lock:
            manager = self.catch_up()
            if not self._setup.home.read_only:  # a replayed home has no effects
                manager.tick()
        if time.monotonic() - self._last_query > QUIET_S:
            self.save()
            with self._unlocked(), work.paced(work.IDLE):
                manager.idle()
            if self._trimmed_at != (moment := (self.position, self._last_query)):
                self._trimmed_at = moment
                give_back_memory()

    def save(self) -> None:
        with self._lock:
            if self.has_caught_up:
                manager = self.catch_up()
                with work.paced(work.LENGTHY):
                    manager.save(self.position)

    def rebuild(self) -> None:
        with self._lock:
            if cache := self.catch_up().cache:
                self.close()
                cache.discard()
                self.catch_up()
                self.save()

    def retry(self) -> None:
        """Take what was set aside again, at the next catching up: each event in its place, as in a replay."""
        with self._lock:
            cache = self.catch_up().cache
            if not (positions := self.skipping.positions):
                return
            if cache:  # first, so that no kill can leave a cache that lacks them
                self.close()
                cache.discard()
            self.skipping.readmit()
            self._owed = sorted(positions) if self._kind.reacts_to else []
            self._renew()

    def _renew(self) -> None:
        if self._beside:
            self._restart()
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._manager:
                self._manager.close()
            self._manager, self.has_caught_up = None, False

    def _start(self) -> Manager:
        self._kind.warm_up()
        if self._kind.name != WRITER:
            self.skipping.begin()
        manager = self._kind(self._setup, self._runtime)
        try:
            for event in manager.backlog():
                self.skipping.handle(event, manager.fold)
        except BaseException:
            manager.close()
            raise
        self._hindsight = Hindsight(self._setup.home) if self._setup.home.read_only else None
        self._reactions, self._folded, self.position = [], 0, manager.resumes_at()
        self._cursor, self._recent_from = self.position, self._log.position() - RECENT_EVENTS
        if manager.reacts_to:
            for event in self._log.events(self.position, types=[CursorMoved]):
                if isinstance(event.payload, CursorMoved) and event.payload.manager == manager.name:
                    self._cursor = max(self._cursor, event.payload.position)
        return manager

    def catch_up(self) -> Manager:
        """A handler that fails is tried again at the next call, and fails that call, until its event is set aside."""
        with self._lock:
            if self._manager and self.skipping.wants_fresh_manager:
                self._renew()
            if self._manager and self._manager.cache and not self._manager.cache.is_present():
                self.close()
            if not (manager := self._manager):
                with work.paced(work.LENGTHY):
                    manager = self._manager = self._start()
            began_at = self.position
            self._send_reactions()
            while self.position < (end := self._log.position()):
                stop = min(limit for limit in (self._recent_from, self._cursor, end) if limit > self.position)
                folds = manager.folds + (manager.folds_recent if self.position >= self._recent_from else ())
                reacts_to = (
                    manager.reacts_to if self.position >= self._cursor and not self._setup.home.read_only else ()
                )
                take = partial(self._take, manager, folds, reacts_to)
                for event in self._log.events(self.position, stop, folds + reacts_to) if folds + reacts_to else ():
                    self.skipping.handle(event, take)
                    self.position = event.seq
                    self._send_reactions()
                self.position = stop
            while self._owed:
                for event in self._log.events(self._owed[0] - 1, self._owed[0], manager.reacts_to):
                    self.skipping.handle(event, partial(self._react, manager))
                del self._owed[0]
                self._send_reactions()
            if self._hindsight:
                self._hindsight.tell(manager.folds + manager.folds_recent, manager.fold)
            is_bulk = not self.has_caught_up or self.position - began_at > BULK_EVENTS
            with work.paced(work.LENGTHY if is_bulk else work.current().patience):
                manager.settle()
            self.has_caught_up = True
            return manager

    def _take(self, manager: Manager, folds: Types, reacts_to: Types, event: Event) -> None:
        if type(event.payload) in folds and event.seq > self._folded:  # its reaction may have failed
            manager.fold(event)
            self._folded = event.seq
        if type(event.payload) in reacts_to:
            self._react(manager, event)

    def _react(self, manager: Manager, event: Event) -> None:
        moved = Draft(CursorMoved(manager=manager.name, position=event.seq), new_id())
        self._reactions = [
            draft._replace(causation_id=event.id, once=f"{manager.name}/{event.id}/{index}")
            for index, draft in enumerate([*manager.react(event), moved])
        ]

    def _send_reactions(self) -> None:
        if self._reactions:
            self._runtime.call(WRITER, "append", self._reactions)
            self._reactions = []
