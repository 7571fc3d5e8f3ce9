"""The think role: a net is trained on another node, a short stretch at a time, while its job at home keeps the pace.

Only the net travels, and it holds world knowledge alone.
"""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from max3.actors.runtime.roles.away import Away, AwayError
from max3.config.home import Home
from max3.learning.checkpoint import FILE
from max3.learning.results import Triple
from max3.learning.settings import Settings

if TYPE_CHECKING:
    from max3.learning.net import VectorAgentNet
    from max3.learning.tuning import Trial

STRETCH_S = 0.5  # so that a pause or a stop is heeded as soon as at home
CALL_S, TRIAL_S = 300, 3600  # only a process that has hung takes these; a lost node is noticed in seconds


def _packed(net: "VectorAgentNet", scratch: Path | None = None) -> bytes:
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        net.save(folder)
        return (Path(folder) / FILE).read_bytes()


def _unpacked(saved: bytes, scratch: Path | None = None) -> "VectorAgentNet":
    from max3.learning.net import VectorAgentNet

    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        (Path(folder) / FILE).write_bytes(saved)
        return VectorAgentNet.load(folder)


class Thinker:
    """On the node."""

    def begin(self, saved: bytes) -> None:
        self._net = _unpacked(saved)
        self._steps = self._net.study()

    def stretch(self) -> float | None:
        """The share that is done, or None at the end."""
        until = time.monotonic() + STRETCH_S
        return next((done for done in self._steps if time.monotonic() > until), None)

    def packed(self) -> bytes:
        return _packed(self._net)

    def trial(self, rows: Sequence[Triple], current: Settings, candidate: Settings, seed: int) -> "Trial":
        from max3.learning.tuning import trial

        return trial(rows, current, candidate, seed)


class Pupil:
    """A net in training, wherever that is. If its node is lost, it goes on at home from the last copy."""

    def __init__(self, home: Home, net: "VectorAgentNet") -> None:
        self._net, self._scratch, self._away = net, home.learner, Away(home, "think", Thinker)
        self._is_away = False

    def study(self) -> Iterator[float]:
        if self._away.is_placed:
            with suppress(AwayError), closing(self._away):
                self._scratch.mkdir(parents=True, exist_ok=True)
                self._away.call("begin", _packed(self._net, self._scratch), within_s=CALL_S)
                self._is_away = True
                while self._is_away and (done := self._away.call("stretch", within_s=CALL_S)) is not None:
                    yield done
                self.net()
            self._is_away = False
        yield from self._net.study()  # nothing is left, if it came back whole

    def net(self) -> "VectorAgentNet":
        """As it is now or, if its node has just been lost, as it last was."""
        if self._is_away:
            try:
                self._net = _unpacked(self._away.call("packed", within_s=CALL_S), self._scratch)
            except AwayError:
                self._is_away = False
        return self._net


def tried(
    home: Home, rows: Sequence[Triple], current: Settings, candidate: Settings, seed: int, between: Callable[[], None]
) -> "Trial":
    with suppress(AwayError), closing(Away(home, "think", Thinker)) as away:
        found: Trial = away.call("trial", rows, current, candidate, seed, within_s=TRIAL_S, meanwhile=between)
        return found
    from max3.learning.tuning import trial

    return trial(rows, current, candidate, seed, between=between)
