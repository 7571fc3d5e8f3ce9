"""Who lives here."""

import unicodedata

from max3.config.errors import MaxError
from max3.events.registry import Payload, event

LONGEST_NAME = 100
# Two owners that are no member. No member can have either as a name.
HOUSEHOLD = "household"  # of what every member may see
GUEST = "guest"  # of the turns of anyone unknown


@event("household.member.joined", personal=True)
class MemberJoined(Payload):
    """The envelope's owner is the new member's ID. Only this encrypted payload ties it to a name."""

    name: str

    def story(self) -> str:
        return f"{self.name} joined the household"


@event("household.member.marked", personal=True)
class MemberMarked(Payload):
    """The latest one counts. Nothing of a child's leaves the machine, whatever the settings."""

    child: bool

    def story(self) -> str:
        return "marked as a child" if self.child else "no longer marked as a child"


def member_name(name: str) -> str:
    """The one spelling of a member's name: letter case and spacing are ignored."""
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise MaxError(f"A member's name needs 1 to {LONGEST_NAME} printable characters. Check --user.")
    if name in (HOUSEHOLD, "everyone", "everybody"):
        raise MaxError(f"{name!r} stands for everyone, so it can't be a member's name. Check --user.")
    return name
