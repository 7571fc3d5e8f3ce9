"""`Resident().observer`."""

from max3.actors.exchange.tuning.docket import Proposal
from max3.actors.observer.report import Choose, Growth, Proposals, Span, Topology, Trace, Waterfall
from max3.config.home import Home
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection


class ObserverClient:
    def __init__(self, connection: Connection, home: Home, user: str) -> None:
        self._connection, self._home, self._user = connection, home, user

    def proposals(self) -> Proposals:
        """All that MAX has proposed, and where each stands."""
        return Proposals(**self._connection.call("observer.proposals"))

    def cancel(self, proposal: str | None = None) -> Proposal:
        """Stop one, or undo a change. It takes an ID or its end, and by default the change that is under way."""
        return self._choose("observer.cancel", proposal)

    def approve(self, proposal: str | None = None) -> Proposal:
        """Let one that waits go ahead. Only an adult may."""
        return self._choose("observer.approve", proposal)

    def growth(self, by: str = "day") -> Growth:
        """By day, week or month. It is read from the log, whether or not MAX is running."""
        from max3.actors.observer.growth import growth

        return growth(self._home, self._user, Span.parse({"by": by}).by)

    def topology(self) -> Topology:
        """The managers, and the event types that each follows."""
        return Topology(**self._connection.call("observer.topology"))

    def turn(self, correlation_id: str) -> Waterfall | None:
        """The timings of one of the member's own turns."""
        request = Trace.parse({"turn": correlation_id.upper(), "user": self._user})
        found = self._connection.call("observer.turn", request.model_dump())
        return Waterfall(**found) if found else None

    def _choose(self, op: str, proposal: str | None) -> Proposal:
        request = Choose.parse({"id": proposal, "user": self._user, "correlation_id": new_id()})
        return Proposal(**self._connection.call(op, request.model_dump()))
