"""One manager's way through its events: each is tried a few times, and one that always crashes it is set aside."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable

from max3.actors.manager import WRITER, Runtime
from max3.actors.runtime.upkeep.watching import work
from max3.actors.runtime.upkeep.watching.trial import FOLDING, INDISPENSABLE, TRIES, Trial, is_the_events_fault
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.envelope import Draft, Event, new_id
from max3.events.system import EventRetried, EventSetAside
from max3.events.upkeep import Repaired
from max3.storage.log.reader import LogReader

STAYS_FAILED_S = 60  # between later tries at an event that can't be set aside
ON_TRIAL = "is_on_trial"


def is_on_trial(error: Exception) -> bool:
    """Whether an event caused it that will soon have passed or been set aside, so that a caller may as well wait."""
    return ON_TRIAL in error.__dict__


class Docket:
    """What the log says is set aside. The writer keeps it, so that only one process has to read the whole log."""

    def __init__(self, home: Home) -> None:
        self._log, self._lock, self._read = LogReader(home), threading.Lock(), 0
        self._positions = defaultdict[str, set[int]](set)

    def of(self, manager: str) -> set[int]:
        with self._lock:
            end = self._log.position()
            for event in self._log.events(self._read, end, (EventSetAside, EventRetried)):
                if isinstance(event.payload, EventSetAside):
                    self._positions[event.payload.manager].add(event.payload.position)
                elif isinstance(event.payload, EventRetried):
                    self._positions[event.payload.manager].discard(event.payload.position)
            self._read = end
            return set(self._positions[manager])


class Skipping:
    def __init__(self, name: str, home: Home, runtime: Runtime, trial: Trial) -> None:
        self._name, self._home, self._runtime, self._trial = name, home, runtime, trial
        self.positions: frozenset[int] = frozenset()
        self.wants_fresh_manager = False
        self._unlogged: set[int] = set()  # a replayed home can't log its own

    def begin(self) -> None:
        """This waits for the writer, since nothing reads the log before the writer has checked it."""
        self.positions = frozenset(self._runtime.call(WRITER, "set_aside", self._name) | self._unlogged)
        self.wants_fresh_manager = False

    def handle(self, event: Event, handler: Callable[[Event], None]) -> None:
        if event.seq in self.positions or ((strikes := self._trial.strikes(event.seq)) and not self._admits(event)):
            return
        mine = work.current()
        before = mine.doing, mine.token, mine.patience
        mine.doing, mine.token, mine.patience, mine.steps = "fold", FOLDING, work.BRIEF, mine.steps + 1
        self._trial.hold(event.seq)
        try:
            handler(event)
        except Exception as error:
            if is_the_events_fault(error):
                self._trial.strike(event.seq, type(error).__name__)
                if strikes < TRIES:
                    error.__dict__[ON_TRIAL] = True
                    # The last try is a new manager's, in case the fault lay in this one. And what a failed
                    # handler left half done must not outlast the event, or a replay would differ.
                    self.wants_fresh_manager = strikes + 1 >= TRIES - 1
            raise
        else:
            if strikes:
                self._trial.acquit(event.seq)
        finally:
            self._trial.hold(0)
            mine.doing, mine.token, mine.patience = before
            mine.steps += 1

    def _admits(self, event: Event) -> bool:
        """For an event that has failed before."""
        if self._trial.strikes(event.seq) < TRIES:
            self._trial.pause()
            return True
        cause = self._trial.cause(event.seq)
        if not isinstance(event.payload, INDISPENSABLE):
            self._set_aside(event, cause)
            return False
        if time.monotonic() - self._trial.struck_at > STAYS_FAILED_S:
            return True
        remedy = "Upgrade MAX, or report it with run/resident.log from its home."
        diagnosis = f"The {self._name} manager fails on event {event.seq} ({cause}), which privacy forbids it to skip."
        if self._trial.strikes(told := f"told/{event.seq}") == 0:
            repair = "It answers nothing until it can take that event."
            self._tell(event, diagnosis, repair, remedy)
            self._trial.strike(told, "")
        raise MaxError(f"{diagnosis} {remedy}")

    def _set_aside(self, event: Event, cause: str) -> None:
        diagnosis = f"Event {event.seq} crashed the {self._name} manager each time, with {cause}."
        repair = "That manager now goes on without it. It is still in the log."
        remedy = "After an upgrade, run `max3 retry`."
        self._tell(event, diagnosis, repair, remedy, EventSetAside(manager=self._name, position=event.seq, cause=cause))
        if self._home.read_only:
            self._unlogged.add(event.seq)
        self.positions |= {event.seq}
        self._trial.acquit(event.seq)

    def _tell(self, event: Event, diagnosis: str, repair: str, remedy: str, *also: EventSetAside) -> None:
        """These name the event by its position alone, so they are not erased with it."""
        audit = Repaired(
            fault="crashing_event",
            subject=self._name,
            diagnosis=diagnosis,
            repair=repair,
            outcome="contained" if also else "failed",
            remedy=remedy,
        )
        self._log(*also, audit)

    def readmit(self) -> None:
        self._log(*(EventRetried(manager=self._name, position=position) for position in sorted(self.positions)))

    def _log(self, *payloads: EventSetAside | EventRetried | Repaired) -> None:
        if not self._home.read_only:
            key = new_id()
            drafts = [Draft(payload, key, once=f"{key}/{n}") for n, payload in enumerate(payloads)]
            self._runtime.call(WRITER, "append", drafts)
