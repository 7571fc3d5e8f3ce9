"""`Resident().memory` and `Resident().agenda`: act on one thing by its ID, as the resident's member.

Every act returns a sentence on what it did. `key` is a ULID of the caller's: an act that is sent again under the same
one happens once. `zone` is that in which times are meant, and is this machine's by default.
"""

from typing import Any

from max3.actors.exchange.tending import report
from max3.actors.exchange.tending.report import Group, Loss, Page, Plans
from max3.actors.requests import Personal
from max3.events.agenda import EntryKind
from max3.events.envelope import new_id
from max3.events.household import HOUSEHOLD
from max3.interfaces.connection import Connection
from max3.interfaces.zone import local_zone


class Acting:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def _ask(self, op: str, request: type[Personal], **fields: Any) -> Any:
        return self._connection.call(op, request.parse({"user": self._user, **fields}).model_dump())

    def _act(self, op: str, act: type[report.Act], key: str | None, zone: str | None = None, **fields: Any) -> str:
        zone = report.known_zone(zone) if zone else local_zone()
        return str(self._ask(op, act, correlation_id=key or new_id(), zone=zone, **fields)["text"])


class MemoryClient(Acting):
    def browse(self, query: str = "", *, group: Group = "all", offset: int = 0, count: int = 50) -> Page:
        """The newest first or, given a query, those with its words and then a few that are near it in meaning."""
        fields = {"query": query.strip() or None, "group": group, "offset": offset, "count": count}
        return Page(**self._ask("memory.browse", report.Browse, **fields))

    def correct(self, id: str, text: str, *, key: str | None = None, zone: str | None = None) -> str:
        """Mark a fact as mistaken, and keep this sentence in its place."""
        return self._act("memory.correct", report.Correct, key, zone, id=id, text=text)

    def share(self, id: str, audience: str = HOUSEHOLD, *, key: str | None = None) -> str:
        return self._act("memory.share", report.Share, key, id=id, audience=audience)

    def unshare(self, id: str, audience: str = HOUSEHOLD, *, key: str | None = None) -> str:
        """From one member or, by default, from everyone. The replies that repeated it to others are erased."""
        return self._act("memory.unshare", report.Unshare, key, id=id, audience=audience)

    def loss(self, id: str) -> Loss:
        """All that `forget` would take. This erases nothing."""
        return Loss(**self._ask("memory.loss", report.Forget, id=id, correlation_id=new_id()))

    def forget(self, id: str, *, key: str | None = None) -> str:
        """Erase it and its traces, at once and for good."""
        return self._act("memory.forget", report.Forget, key, id=id)


class AgendaClient(Acting):
    def plans(self) -> Plans:
        """The member's reminders, timers and alarms that are still open, and the household's lists."""
        return Plans(**self._ask("agenda.plans", Personal))

    def set(
        self, kind: EntryKind, when: str, subject: str = "", *, key: str | None = None, zone: str | None = None
    ) -> str:
        """`when` is in words: "tomorrow at 9am", "every Monday at 18:00" or, for a timer, "10 minutes"."""
        return self._act(
            "agenda.set", report.Schedule, key, zone, kind=kind, when=when, subject=subject.strip() or None
        )

    def cancel(self, id: str, *, key: str | None = None) -> str:
        return self._act("agenda.cancel", report.Cancel, key, id=id)

    def add_item(self, list: str, text: str, *, key: str | None = None) -> str:
        """`list` is a list's ID, or the name of one that is made if need be. The text is one item, commas and all."""
        return self._act("agenda.add", report.AddItem, key, list=list, text=text)

    def tick(self, id: str, *, done: bool = True, key: str | None = None) -> str:
        """Take an item off its list, or put it back."""
        return self._act("agenda.tick", report.Tick, key, id=id, done=done)

    def delete_list(self, id: str, *, key: str | None = None) -> str:
        return self._act("agenda.delete", report.DeleteList, key, id=id)
