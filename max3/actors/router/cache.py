"""Recent replies, in memory only. A prompt is held as a hash."""

import hashlib
from collections import OrderedDict

from max3.actors.router.calls import Call, Completion
from max3.actors.router.routes import Route
from max3.events.household import GUEST

MOST_REPLIES = 256  # of 16,000 characters at most


class Replies:
    def __init__(self) -> None:
        self._held: OrderedDict[tuple[Route, bytes], Completion] = OrderedDict()

    def get(self, route: Route, call: Call) -> Completion | None:
        if (key := _key(route, call)) not in self._held:
            return None
        self._held.move_to_end(key)
        return self._held[key].model_copy(deep=True)

    def put(self, route: Route, call: Call, completion: Completion) -> None:
        """Nothing is kept for a guest, and background work is not asked for twice."""
        if call.owner != GUEST and not call.is_background:
            self._held[_key(route, call)] = completion.model_copy(deep=True)
            if len(self._held) > MOST_REPLIES:
                self._held.popitem(last=False)

    def clear(self) -> None:
        self._held.clear()


def _key(route: Route, call: Call) -> tuple[Route, bytes]:
    """The owner is in it, or a quick reply would show what another member had said."""
    return route, hashlib.sha256(ascii((call.owner, call.messages, call.shape, call.most_tokens)).encode()).digest()
