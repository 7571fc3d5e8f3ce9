"""The resident's two threads for the watchdog: one watches, and one logs, since that may wait for a hung writer."""

import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import psutil

from max3.actors.manager import WRITER, Runtime, Setup
from max3.actors.runtime.failures import reported
from max3.actors.runtime.upkeep.watching import pulse
from max3.actors.runtime.upkeep.watching.watchdog import Watchdog
from max3.config.errors import MaxError
from max3.events.envelope import Draft, new_id
from max3.events.upkeep import Repaired

AUDIT_TRIES, AUDIT_APART_S = 10, 30  # the disk may be full


class Rounds:
    def __init__(self, setup: Setup, runtime: Runtime, names: Callable[[], Iterable[str]]) -> None:
        """Make it before any actor starts, since it clears the last start's pulses."""
        self._home, self._runtime, self._names = setup.home, runtime, names
        self._hung_s, self._is_over = setup.settings.watchdog.hung_s, False
        self._audits = queue.SimpleQueue[Repaired]()
        for path in pulse.folder(setup.home).glob("*"):
            if path.name != pulse.RESIDENT:
                path.unlink()
        self.watchdog = Watchdog(pulse.folder(setup.home), self._hung_s, self._audits.put)
        for target in (self._watch, self._log):
            threading.Thread(target=target, daemon=True).start()

    def end(self) -> None:
        self._is_over = True

    def _watch(self) -> None:
        resident = psutil.Process()
        for passed_s in pulse.beats(self._hung_s):
            if self._is_over:
                return
            try:
                self.watchdog.check(self._names(), passed_s)
                self.watchdog.look_round(resident, passed_s)
            except Exception as error:  # nothing else would notice that the watch had ended
                reported(self._home, error)

    def _log(self) -> None:
        while True:
            draft = Draft(self._audits.get(), key := new_id(), once=key)
            for _ in range(0 if self._home.read_only else AUDIT_TRIES):
                with suppress(MaxError):
                    self._runtime.call(WRITER, "append", [draft])
                    break
                time.sleep(AUDIT_APART_S)
