"""Who is here. A glimpse is no arrival and a turned head no departure, so the log gains little."""

import threading
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from typing import NamedTuple

from max3.events.envelope import Event
from max3.events.privacy import Erased
from max3.events.sight import Arrived, Left

ARRIVE_WITHIN_S = 10.0  # of watching, between two sightings
LEAVE_AFTER_S = 60.0  # of watching, without one
IN_VIEW_S = 4.0  # before the last frame, which takes in the ambient frame before it
# No frame is taken while someone speaks, so those from before must last an utterance, and not much longer.
VIEW_LASTS_S = 20.0
LONGEST_GAP_S = 4.0  # that two frames in a row count for: nobody has left just because MAX was busy


class Sighting(NamedTuple):
    watched: float
    clock: float
    time: datetime
    is_repeated: bool


class Presence:
    """Members are IDs. The eyes' thread reports sightings while the manager folds and asks."""

    folds = (Arrived, Left)

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._arrivals: dict[str, str] = {}  # the event's ID, for each member who is here by the log
        self._seen: dict[str, Sighting] = {}
        self._watched, self._last_frame = 0.0, clock()

    def fold(self, event: Event) -> None:
        payload, member = event.payload, event.owner or ""
        with self._lock:
            if isinstance(payload, Arrived):
                self._arrivals[member] = event.id
            elif isinstance(payload, Left):
                self._arrivals.pop(member, None)
            elif isinstance(payload, Erased) and self._arrivals.get(member) in payload.ids:
                del self._arrivals[member]

    def saw(self, members: Collection[str]) -> None:
        """In one frame."""
        with self._lock:
            now = self._clock()
            self._watched += min(now - self._last_frame, LONGEST_GAP_S)
            self._last_frame = now
            for member in members:
                before = self._seen.get(member)
                is_repeated = before is not None and self._watched - before.watched <= ARRIVE_WITHIN_S
                self._seen[member] = Sighting(self._watched, now, datetime.now(UTC), is_repeated)

    def go_blind(self) -> None:
        """Nobody is in view of a camera that is asleep."""
        with self._lock:
            self._watched += LEAVE_AFTER_S + 1

    def keep(self, members: Collection[str]) -> None:
        with self._lock:
            self._seen = {member: seen for member, seen in self._seen.items() if member in members}

    def changes(self) -> dict[str, Arrived | Left]:
        """What the log has yet to be told."""
        changes: dict[str, Arrived | Left] = {}
        with self._lock:
            for member in self._seen.keys() | self._arrivals.keys():
                seen = self._seen.get(member)
                unseen = self._watched - (seen.watched if seen else 0)
                if member in self._arrivals and unseen > LEAVE_AFTER_S:
                    changes[member] = Left(last_seen=seen.time if seen else None)
                elif member not in self._arrivals and seen and seen.is_repeated and unseen <= ARRIVE_WITHIN_S:
                    changes[member] = Arrived()
        return changes

    def present(self) -> set[str]:
        """After a restart, the log's word is not enough."""
        with self._lock:
            recent = {member for member, seen in self._seen.items() if self._watched - seen.watched <= LEAVE_AFTER_S}
            return recent & self._arrivals.keys()

    def in_view(self) -> set[str]:
        with self._lock:
            if self._clock() - self._last_frame > VIEW_LASTS_S:
                return set()
            return {
                member
                for member, seen in self._seen.items()
                if max(self._last_frame - seen.clock, self._watched - seen.watched) <= IN_VIEW_S
            }
