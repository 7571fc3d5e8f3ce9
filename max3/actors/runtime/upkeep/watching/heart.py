"""An actor's side of the watch: it beats, and remembers what its last process was killed for."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from max3.actors.runtime.upkeep.watching import pulse
from max3.actors.runtime.upkeep.watching.pulse import Pulse
from max3.actors.runtime.upkeep.watching.strain import Strain
from max3.actors.runtime.upkeep.watching.trial import Trial, path_of


class Heart:
    def __init__(self, pulses: Path, name: str, hung_s: float) -> None:
        last = pulse.read(pulses, name)
        hang = last.stall if last and last.stall and last.stall.share >= 1 else None
        self.trial = Trial(path_of(pulses, name), hang)
        self._pulse, self._hung_s = Pulse.own(last.life + 1 if last else 1), hung_s
        self._slate = pulse.slate(pulses / name)
        pulse.write(self._slate, self._pulse)

    def start(self, is_ready: Callable[[], bool]) -> None:
        threading.Thread(target=self._beat, args=[is_ready], daemon=True).start()

    def _beat(self, is_ready: Callable[[], bool]) -> None:
        strain = Strain(self._hung_s)
        for passed_s in pulse.beats(self._hung_s):
            with suppress(MemoryError):  # a shortage may pass, and a thread that ended would not come back
                now = {"beat": time.monotonic(), "is_ready": is_ready(), "stall": strain.worst(passed_s)}
                pulse.write(self._slate, self._pulse.model_copy(update=now))
