"""Morality's part of the Python client: `Resident().morality`."""

from typing import Any

from max3.actors.morality.report import Conclude, Decided, Decisions, Judge, Restore, Verdict, Version, Weigh, Weighed
from max3.actors.requests import Request
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection


class MoralityClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def weigh(self, text: str) -> Weighed:
        """Six views on a question, a story or a bare action. Nothing is logged."""
        return Weighed(**self._request("morality.weigh", Weigh.parse({"text": text})))

    def judge(self, action: str) -> Verdict:
        """Accept, defer or reject something that MAX might do. The decision is logged as this member's."""
        request = Judge.parse({"action": action, "user": self._user, "correlation_id": new_id()})
        return Verdict(**self._request("morality.judge", request))

    def decisions(self) -> list[Decided]:
        """On MAX's own proposals and on this member's, oldest first."""
        return [Decided(**each) for each in self._request("morality.decisions", Decisions.parse({"user": self._user}))]

    def outcome(self, decision: str, *, good: bool) -> Version:
        """Record how an action turned out, and return the weights as that moved them."""
        fields = {"decision": decision, "is_good": good, "user": self._user, "correlation_id": new_id()}
        return Version(**self._request("morality.outcome", Conclude.parse(fields)))

    def weights(self) -> list[Version]:
        """Every version. The last one is in force."""
        return [Version(**each) for each in self._connection.call("morality.weights")]

    def rollback(self, version: int | None = None) -> Version:
        """Take back the latest outcome that still stands, or return to a version."""
        request = Restore.parse({"version": version, "correlation_id": new_id()})
        return Version(**self._request("morality.rollback", request))

    def _request(self, op: str, request: Request) -> Any:
        return self._connection.call(op, request.model_dump())
