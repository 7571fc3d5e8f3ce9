"""Count the times that one event, or one call, has brought an actor down. The count outlives the process."""

import errno
import json
import os
import struct
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from max3.actors.runtime.upkeep.watching.pulse import SLATE_BYTES, Stall, slate
from max3.config.errors import MaxError
from max3.events.fetching import SourceSwitched
from max3.events.household import MemberMarked
from max3.events.sight import CameraSwitched
from max3.events.system import DamageRepaired, EventLost
from max3.events.workspaces.authority import AccessGranted
from max3.storage.log.hindsight import WITHDRAWING

TRIES = 4  # a kill from outside may fall on one event by chance, but hardly four times running
HANG_TRIES = 2  # what a hang counts as, since each holds up turns for a while
APART_S = 0.5  # so that a passing fault has time to pass
MOST_REMEMBERED = 32
# To skip one of these could show or send what must not be, so the manager stays failed instead.
INDISPENSABLE = (*WITHDRAWING, MemberMarked, AccessGranted, SourceSwitched, CameraSwitched, EventLost, DamageRepaired)
SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EROFS)
SHORTAGE_WORDS = (*map(os.strerror, SHORTAGES), "can't start new thread", "bad_alloc", "Failed to allocate")
IN_HAND = struct.Struct("q")  # the position of the event that is being handled, or 0
FOLDING = "event"  # the token of work that is at an event


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen: list[BaseException] = []
    while error and error not in seen:
        seen.append(error)
        yield error
        error = error.__cause__ or error.__context__


def is_the_events_fault(error: Exception) -> bool:
    """Not if it is the machine's, the install's or a peer's. The engines pass the system's words on in their own."""
    return not any(
        isinstance(cause, MaxError | OSError | MemoryError | ImportError)
        or any(words in str(cause) for words in SHORTAGE_WORDS)
        for cause in _causes(error)
    )


def path_of(pulses: Path, name: str) -> Path:
    return pulses / f"{name}.trial"


def is_at_an_event(pulses: Path, name: str) -> bool:
    with suppress(OSError, struct.error):
        return bool(IN_HAND.unpack_from(path_of(pulses, name).read_bytes())[0])
    return False


class Trial:
    def __init__(self, path: Path | None = None, last_stall: Stall | None = None) -> None:
        """`last_stall` is the hang that the process before this one was killed for, if it was."""
        self._slate = slate(path)
        self._strikes: dict[str, tuple[int, str]] = {}  # by position or token: how many, and the last one's cause
        self.struck_at = time.monotonic()
        with suppress(ValueError):
            self._strikes = json.loads(self._slate[IN_HAND.size :])
        (position,) = IN_HAND.unpack_from(self._slate)
        self.hold(0)
        if not last_stall:
            if position:
                self.strike(position, "the death of its process")
        elif culprit := position if last_stall.token == FOLDING else last_stall.token:
            self.strike(culprit, "a hang", HANG_TRIES)

    def hold(self, position: int) -> None:
        IN_HAND.pack_into(self._slate, 0, position)

    def strikes(self, of: int | str) -> int:
        return self._strikes.get(str(of), (0, ""))[0] if self._strikes else 0

    def cause(self, of: int | str) -> str:
        return self._strikes[str(of)][1]

    def strike(self, of: int | str, cause: str, weight: int = 1) -> None:
        self._strikes[str(of)], self.struck_at = (self.strikes(of) + weight, cause[:60]), time.monotonic()
        self._save()

    def acquit(self, of: int | str) -> None:
        if self._strikes.pop(str(of), None):
            self._save()

    def pause(self) -> None:
        time.sleep(max(0, self.struck_at + APART_S - time.monotonic()))

    def _save(self) -> None:
        self._strikes = dict(list(self._strikes.items())[-MOST_REMEMBERED:])
        self._slate[IN_HAND.size :] = json.dumps(self._strikes).encode().ljust(SLATE_BYTES - IN_HAND.size)
