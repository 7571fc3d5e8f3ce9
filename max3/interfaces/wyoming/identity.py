"""Whom the server acts as. Wyoming has no authentication, so that is fixed at the start, and no peer has a say."""

from max3.config.errors import MaxError
from max3.events.household import GUEST, member_name
from max3.interfaces.client import Resident

# These are said to peers, so they name nobody.
NO_MEMBER = "The member whom the Wyoming server is set to act as doesn't exist. Start it as another, or as a guest."
CHILD = "A child's words never leave this machine. Start the Wyoming server on 127.0.0.1, or as a guest."


class Identity:
    def __init__(self, name: str | None, is_exposed: bool) -> None:
        self.name, self._is_exposed = GUEST if name is None else member_name(name), is_exposed
        self._id: str | None = None  # or a newcomer who took the name would be exposed unasked
        self._lapse: str | None = None

    def require(self, resident: Resident) -> str:
        """The name for a turn."""
        if lapse := self._check(resident):
            raise MaxError(lapse)
        return self.name

    def member(self, resident: Resident) -> str | None:
        """Whose names and tuning apply. Hearing and speech go on without any, so that a refusal can be spoken."""
        return None if self.name == GUEST or self._check(resident) else self.name

    def _check(self, resident: Resident) -> str | None:
        if self.name != GUEST and not self._lapse:
            member = next((member for member in resident.members() if member.name == self.name), None)
            self._id = self._id or (member.id if member else None)
            if member is None or member.id != self._id:
                self._lapse = NO_MEMBER
            elif member.child and self._is_exposed:
                self._lapse = CHILD
        return self._lapse
