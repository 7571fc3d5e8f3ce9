"""`Resident().cognition`."""

from max3.actors.skills.cognition.report import Check, Choose, Hypotheses, Judgement, Whose
from max3.events.cognition import Mode
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection
from max3.interfaces.zone import local_zone


class CognitionClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def judge(self, claim: str, *, user: str | None = None) -> Judgement:
        """Check a statement or a yes/no question. One that nothing settles is held as that member's hypothesis."""
        zone = local_zone()
        request = Check.parse({"claim": claim, "user": self._who(user), "correlation_id": new_id(), "zone": zone})
        return Judgement(**self._connection.call("cognition.judge", request.model_dump()))

    def hypotheses(self, *, user: str | None = None) -> Hypotheses:
        """The member's own and MAX's about the world, the oldest of each first, and the mode in force."""
        request = Whose.parse({"user": self._who(user)})
        return Hypotheses(**self._connection.call("cognition.hypotheses", request.model_dump()))

    def set_mode(self, mode: Mode, *, user: str | None = None) -> None:
        """For this member, in place of the setting `cognition.mode`."""
        request = Choose.parse({"mode": mode, "user": self._who(user), "correlation_id": new_id()})
        self._connection.call("cognition.mode", request.model_dump())

    def _who(self, user: str | None) -> str:
        return self._user if user is None else user
