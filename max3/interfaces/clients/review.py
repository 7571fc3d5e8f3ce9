"""`Resident().review`: the facts that a model read into a member's words, and what their agents propose to share."""

from max3.actors.reports import Pending
from max3.actors.requests import Decide, Personal
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection
from max3.interfaces.zone import local_zone


class ReviewClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def pending(self, *, user: str | None = None) -> list[Pending]:
        request = Personal.parse({"user": self._user if user is None else user})
        return [Pending(**item) for item in self._connection.call("review.pending", request.model_dump())]

    def accept(self, id: str, *, user: str | None = None) -> Pending:
        """Keep it, as if the member had said it."""
        return self._decide(id, "accept", user)

    def reject(self, id: str, *, user: str | None = None) -> Pending:
        return self._decide(id, "reject", user)

    def _decide(self, id: str, decision: str, user: str | None) -> Pending:
        zone = local_zone()
        fields = {"id": id, "decision": decision, "user": self._user if user is None else user, "zone": zone}
        request = Decide.parse(fields | {"correlation_id": new_id()})
        before = {item.id: item for item in self.pending(user=user)}  # deciding erases it, so a retry couldn't tell it
        self._connection.call("review.decide", request.model_dump())
        return before[id.upper()]
