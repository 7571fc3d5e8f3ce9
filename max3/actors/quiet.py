"""Whether someone is interacting, for work in other processes. It is a file's age, so it expires by itself."""

import math
import os
import time
from contextlib import suppress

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
