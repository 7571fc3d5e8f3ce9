"""Rest a server that is dead or slow, so that it costs later turns nothing."""

import time
from collections.abc import Callable

from max3.events.llm import Result

DOWN_REST_S = 5  # a refused connection costs little, and whoever starts their server wants it seen
FIRST_REST_S, LONGEST_REST_S = 30, 600  # doubling
STRIKES = 3  # one error may be the prompt's fault


class Breaker:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._strikes, self._next_rest_s, self._until = 0, FIRST_REST_S, 0.0

    @property
    def rests_for_s(self) -> float:
        return max(0, self._until - self._clock())

    def note(self, outcome: Result, had_time: bool) -> None:
        """A timeout says little if the call had only the end of a turn."""
        if outcome in ("answered", "invalid"):
            self._strikes, self._next_rest_s = 0, FIRST_REST_S
        elif outcome == "unreachable":
            self._until = self._clock() + DOWN_REST_S
        elif outcome in ("timeout", "refused", "failed") and not self.rests_for_s:
            self._strikes += STRIKES if outcome == "timeout" and had_time else 1
            if self._strikes >= STRIKES:
                self._until = self._clock() + self._next_rest_s
                self._next_rest_s = min(2 * self._next_rest_s, LONGEST_REST_S)
