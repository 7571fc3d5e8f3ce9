"""What a replayed home must honour although it happened later: its parent's erasures and unshares."""

from max3.config.home import Home
from max3.events.envelope import Event
from max3.events.privacy import Erased, Unshared
from max3.storage.log.reader import LogReader, of_types

WITHDRAWING = (Erased, Unshared)


class Hindsight:
    def __init__(self, home: Home) -> None:
        self._parent = LogReader(home.origin)
        own = (of_types(table, WITHDRAWING) for table in LogReader(home).stored())
        self._known = {event_id for table in own for event_id in table["id"].to_pylist()}
        self._position, self._last_id = 0, self._parent.id_at(0)

    def news(self) -> list[Event]:
        """Those that neither the home's own log nor an earlier call has given."""
        if self._parent.id_at(self._position) != self._last_id:  # the parent was restored or repaired
            self._position = 0
        end = self._parent.position()
        events = [e for e in self._parent.events(self._position, end, WITHDRAWING) if e.id not in self._known]
        self._position, self._last_id = end, self._parent.id_at(end)
        self._known.update(event.id for event in events)
        return events
