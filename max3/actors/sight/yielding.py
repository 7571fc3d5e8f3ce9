"""Voice comes first: no frame is analysed while a turn is heard or answered, unless that turn asks for it."""

import time
from collections.abc import Callable

from max3.actors.machine.quiet import quiet_for
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.perception.sight.matching import Print

YIELD_S = 1.5  # a turn in progress says so every half second
LONGEST_WAIT_S, POLL_S = 60, 0.25
POSES, POSES_APART_S, MOST_TRIES = 5, 0.5, 40  # an enrolment by the camera


def is_yielding(home: Home) -> bool:
    return quiet_for(home) < YIELD_S


def await_quiet(home: Home) -> None:
    deadline = time.monotonic() + LONGEST_WAIT_S
    while is_yielding(home):
        if time.monotonic() > deadline:
            raise MaxError("MAX is in a conversation, which comes before pictures. Try again when it is over.")
        time.sleep(POLL_S)


def poses(home: Home, faces_in_view: Callable[[], list[Print]]) -> dict[str, Print]:
    """Prints from frames that show just one face, taken between turns."""
    found: dict[str, Print] = {}
    for _ in range(MOST_TRIES):
        await_quiet(home)
        if len(faces := faces_in_view()) == 1:
            found[f"the camera's frame {len(found) + 1}"] = faces[0]
        if len(found) == POSES:
            return found
        time.sleep(POSES_APART_S)
    raise MaxError("The camera did not show just one face for long enough. Face it alone, and try again.")
