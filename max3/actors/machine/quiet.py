"""Whether background work should wait, for any process. Both signals are files that hold a time, so they expire."""

import math
import os
import time
from contextlib import suppress
from pathlib import Path

from max3.config.home import Home


def disturb(home: Home) -> None:
    if not home.read_only:
        with suppress(OSError):  # a full disk must not fail a turn for this
            try:
                os.utime(home.last_turn)
            except FileNotFoundError:
                home.last_turn.parent.mkdir(exist_ok=True)
                home.last_turn.touch()


def quiet_for(home: Home) -> float:
    """In seconds. A clock that was set back counts as time passed, or the signal would stick."""
    try:
        return abs(time.time() - home.last_turn.stat().st_mtime)
    except OSError:
        return math.inf


def _rest(home: Home) -> Path:
    return home.last_turn.with_name("rest")


def is_resting(home: Home) -> bool:
    """Whether `max3 pause` is in force, so that no optional background work should start."""
    try:
        return time.time() < float(_rest(home).read_text())
    except (OSError, ValueError):
        return False


def rest_until(home: Home, end: float) -> None:
    """`end` is in seconds since 1970, and may be infinite. The log is the truth, and reflection keeps this copy."""
    if end <= time.time():
        _rest(home).unlink(missing_ok=True)
    else:
        _rest(home).parent.mkdir(exist_ok=True)
        (draft := _rest(home).with_suffix(".tmp")).write_text(repr(end))
        draft.replace(_rest(home))
