"""The watch over the resident itself, kept by whoever is waiting for it: a client, or the service."""

from contextlib import suppress

import psutil

from max3.actors.runtime.upkeep.watching import pulse
from max3.config.home import Home
from max3.interfaces.processes import resident_process

STOPPED_S, SILENT_S = 5, 35  # the second leaves time for a new start within the minute


class Vigil:
    """Like the watchdog, it counts only the time that it has watched."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._last: pulse.Pulse | None = None
        self._silent_s = 0.0

    def look(self, passed_s: float) -> None:
        """A stopped resident is told to go on. A hung one is killed, and whoever needs it starts another."""
        found, last = pulse.read(pulse.folder(self._home), pulse.RESIDENT), self._last
        self._last, self._silent_s = found, self._silent_s + passed_s if found == last else 0.0
        if self._silent_s < STOPPED_S or not (resident := resident_process(self._home)):
            return
        with suppress(psutil.Error):
            if pulse.is_stopped(resident):
                resident.resume()
                self._silent_s = 0.0
            elif found and found.pid == resident.pid and self._silent_s >= SILENT_S:
                resident.kill()
