"""The members' names and face prints. Each change makes new tables, since the eyes' thread reads them meanwhile."""

from typing import NamedTuple

import numpy as np

from max3.events.envelope import Event
from max3.events.household import MemberJoined
from max3.events.privacy import Erased
from max3.events.sight import FaceEnrolled
from max3.perception.sight.matching import Gallery, Print


class Enrolment(NamedTuple):
    member: str
    pack: str
    prints: Print


class Album:
    folds = (MemberJoined, FaceEnrolled, Erased)

    def __init__(self) -> None:
        self._names: dict[str, tuple[str, str]] = {}  # member and name, by the event's ID
        self._enrolments: dict[str, Enrolment] = {}  # likewise

    def fold(self, event: Event) -> None:
        payload, member = event.payload, event.owner or ""
        if isinstance(payload, MemberJoined):
            self._names = self._names | {event.id: (member, payload.name)}
        elif isinstance(payload, FaceEnrolled):
            enrolment = Enrolment(member, payload.pack, np.array(payload.vectors, np.float32))
            self._enrolments = self._enrolments | {event.id: enrolment}
        elif isinstance(payload, Erased):
            gone = set(payload.ids)
            self._names = {key: held for key, held in self._names.items() if key not in gone}
            self._enrolments = {key: held for key, held in self._enrolments.items() if key not in gone}

    def gallery(self, pack: str | None) -> Gallery:
        """By name."""
        names, prints = dict(self._names.values()), dict[str, list[Print]]()
        for enrolment in self._enrolments.values():
            if enrolment.pack == pack and enrolment.member in names:
                prints.setdefault(names[enrolment.member], []).append(enrolment.prints)
        return {name: np.concatenate(rows) for name, rows in prints.items()}

    def enrolled(self) -> dict[str, str]:
        """The IDs of the members who have prints from any pack, by name."""
        members = {enrolment.member for enrolment in self._enrolments.values()}
        return {name: member for member, name in self._names.values() if member in members}

    def enrolments(self, member: str | None) -> tuple[str, ...]:
        """The IDs of their events."""
        return tuple(key for key, enrolment in self._enrolments.items() if enrolment.member == member)
