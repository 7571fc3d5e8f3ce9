"""What a replayed home must honour although it happened later: its parent's erasures, unshares and withdrawals."""

from collections.abc import Callable

from max3.config.home import Home
from max3.events.agenda import MessageWithdrawn
from max3.events.envelope import Event
from max3.events.privacy import Erased, Unshared
from max3.storage.log.head import head_path
from max3.storage.log.reader import LogReader, Types, of_types

WITHDRAWING = (Erased, Unshared, MessageWithdrawn)


class Hindsight:
    def __init__(self, home: Home) -> None:
        self._parent = LogReader(home.origin)
        own = (of_types(table, WITHDRAWING) for table in LogReader(home).stored())
        self._known = {event_id for table in own for event_id in table["id"].to_pylist()}
        self._read: tuple[int, str | None] = 0, None  # the last position of the parent's, and its event's ID
        self._head, self._mark = head_path(home.origin.log), (0, 0)  # a quick way to see that nothing has changed

    def tell(self, types: Types, fold: Callable[[Event], None]) -> None:
        """Fold those of these types that neither the home's own log nor an earlier call has given."""
        if not (wanted := [kind for kind in WITHDRAWING if kind in types]):
            return
        mark = self._parent.position(), self._head.stat().st_mtime_ns if self._head.exists() else 0
        if mark == self._mark:
            return
        position, last_id = self._read
        is_same_log = self._parent.id_at(position) == last_id  # or else it was restored or repaired
        for event in self._parent.events(position * is_same_log, mark[0], wanted):
            if event.id not in self._known:
                fold(event)
                self._known.add(event.id)
        self._read, self._mark = (mark[0], self._parent.id_at(mark[0])), mark
