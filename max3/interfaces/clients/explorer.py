"""`Resident().explorer`: walk the world graph, together with the member's own and shared facts."""

from datetime import datetime

from max3.actors.exchange.exploring.report import FIRST_FEW, Find, Neighbourhood, Node, Visit
from max3.actors.requests import Personal
from max3.interfaces.connection import Connection


class ExplorerClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def beginnings(self) -> list[Node]:
        """Some things that are worth a look, the member among them."""
        request = Personal.parse({"user": self._user})
        return [Node(**node) for node in self._connection.call("explorer.beginnings", request.model_dump())]

    def find(self, text: str) -> list[Node]:
        """By a name, the start of one or a misspelling. The member's own things come first."""
        request = Find.parse({"user": self._user, "text": text})
        return [Node(**node) for node in self._connection.call("explorer.find", request.model_dump())]

    def visit(
        self, id: str, *, as_of: datetime | None = None, relation: str | None = None, most: int = FIRST_FEW
    ) -> Neighbourhood:
        """A thing's facts, up to `most` of each relation. `as_of` leaves out what MAX learned after that moment."""
        request = Visit.parse({"user": self._user, "id": id, "as_of": as_of, "relation": relation, "most": most})
        return Neighbourhood(**self._connection.call("explorer.visit", request.model_dump(mode="json")))
