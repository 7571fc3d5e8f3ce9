"""What is to happen and when."""

from max3.actors.manager import Manager
from max3.actors.reports import Held
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer


class Agenda(Manager):
    name = "agenda"

    def respond(self, turn: Turn) -> tuple[Outcome | None, Outcome | None]:
        """What is to be said to the speaker before any reply, and the reply if the turn is the agenda's own."""
        return None, None

    def today(self, turn: Turn) -> Answer | None:
        """The speaker's reminders and timers for the day that the turn names."""
        return None

    def collect(self, member: str) -> list[str]:
        """What is due by the real clock, each thing once."""
        return []

    def held(self, member: str) -> list[Held]:
        return []

    def digest(self, names: dict[str, str]) -> str:
        return ""
