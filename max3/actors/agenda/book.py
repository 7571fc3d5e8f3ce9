"""Every member's timers, alarms and reminders, as the log leaves them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, tzinfo
from typing import NamedTuple

from dateutil import tz

from max3.actors.agenda.repeats import occurrences
from max3.events.agenda import EntryAnnounced, EntryEnded, EntryMoved, EntryPaused, EntrySet, EntrySkipped
from max3.events.conversation import Citation
from max3.events.envelope import Event
from max3.events.privacy import Erased

Change = EntryMoved | EntryPaused | EntrySkipped | EntryEnded


class Entry(NamedTuple):
    id: str
    owner: str
    made: EntrySet
    logged: datetime
    turn: str  # the last one to change it, until it rings
    due: datetime | None  # None while it is paused, and once it is over
    left: float | None = None  # seconds, while it is paused
    skipped: frozenset[date] = frozenset()
    rang: EntryAnnounced | None = None  # the last time that it did
    before: "Entry | None" = None  # what an undo goes back to

    @property
    def is_open(self) -> bool:
        return self.due is not None or self.left is not None

    @property
    def zone(self) -> tzinfo:
        return tz.gettz(self.made.zone) or UTC

    @property
    def citation(self) -> Citation:
        return Citation(source="you", retrieved_at=self.logged, event_id=self.id)

    def regular(self, after: datetime) -> Iterator[datetime]:
        """The times that its rule gives."""
        zone = self.zone
        for due in occurrences(self.made.repeat, zone, after) if self.made.repeat else ():
            if due.astimezone(zone).date() not in self.skipped:
                yield due

    def coming(self, after: datetime) -> Iterator[datetime]:
        if self.due:
            yield from [self.due] if self.due > after else []
            yield from self.regular(max(self.due, after))

    def announced(self, announcement: EntryAnnounced) -> "Entry":
        """However many times were missed, the next is one that is still to come."""
        due = next(self.regular(announcement.at), None) if self.due == announcement.due else self.due
        return self._replace(due=due, rang=announcement, turn="")

    def changed(self, change: Change) -> "Entry":
        match change:
            case EntryMoved(due=due):
                return self._replace(due=due, left=None)
            case EntryPaused(left=left):
                return self._replace(due=None, left=left)
            case EntrySkipped(day=day, undone=True):
                return self._replace(skipped=self.skipped - {day})
            case EntrySkipped(day=day):
                entry = self._replace(skipped=self.skipped | {day})
                is_next = self.due and self.due.astimezone(self.zone).date() == day
                return entry._replace(due=next(entry.regular(self.due), None)) if self.due and is_next else entry
        return self._replace(due=None, left=None)


class Book:
    folds = (EntrySet, EntryMoved, EntryPaused, EntrySkipped, EntryEnded, EntryAnnounced, Erased)

    def __init__(self) -> None:
        self.entries: dict[str, dict[str, Entry]] = defaultdict(dict)  # by owner, then ID
        self.waiting: dict[str, Entry] = {}  # those that have a time: all that the clock need look at

    def fold(self, event: Event) -> None:
        payload, owner, turn = event.payload, event.owner or "", event.correlation_id
        if isinstance(payload, Erased):
            for entries in (self.waiting, *self.entries.values()):
                for erased in entries.keys() & payload.ids:
                    del entries[erased]
        elif isinstance(payload, EntrySet):
            self._keep(Entry(event.id, owner, payload, event.time, turn, payload.due))
        elif isinstance(payload, EntryAnnounced) and (entry := self.entries[owner].get(payload.id)):
            self._keep(entry.announced(payload))
        elif isinstance(payload, Change) and (entry := self.entries[owner].get(payload.id)):
            before = entry.before if entry.turn == turn else entry._replace(before=None)
            self._keep(entry.changed(payload)._replace(turn=turn, before=before))

    def _keep(self, entry: Entry) -> None:
        self.entries[entry.owner][entry.id] = self.waiting[entry.id] = entry
        if entry.due is None:
            del self.waiting[entry.id]
