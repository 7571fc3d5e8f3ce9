"""Timers, alarms, reminders and messages. The words are encrypted; what becomes of them is IDs and times alone."""

from datetime import date, datetime
from typing import Literal

from max3.events.registry import Payload, Record, event

EntryKind = Literal["timer", "alarm", "reminder"]


class Repeat(Record):
    """A rule on the wall clock of its entry's zone. Only minutes and hours are counted as time that passes."""

    unit: Literal["minutes", "hours", "days", "weeks", "months", "years"]
    every: int = 1
    start: date
    minutes: int  # after midnight
    weekdays: tuple[int, ...] = ()  # Monday is 0
    nth: int | None = None  # the day of the month, or which of its `weekdays`; -1 is the last
    until: date | None = None  # the last day


@event("agenda.entry.set", personal=True)
class EntrySet(Payload):
    kind: EntryKind
    subject: str = ""  # in the speaker's words
    link: str = ""  # what leads into the subject: "to", "about" or "that", or "event" for one in the calendar
    due: datetime
    repeat: Repeat | None = None
    at: datetime
    zone: str | None = None
    pretend: bool = False  # it falls due only in turns that set their own time
    aloud: bool = False  # it was set by voice

    def story(self) -> str:
        return f"set a {self.kind} for {self.due:%Y-%m-%d %H:%M}: {self.subject}".removesuffix(": ")


@event("agenda.entry.moved", personal=True, clear=True)
class EntryMoved(Payload):
    """When it is next due, even if it had ended. A repeating one then goes back to its rule."""

    id: str
    due: datetime


@event("agenda.entry.paused", personal=True, clear=True)
class EntryPaused(Payload):
    id: str
    left: float  # seconds


@event("agenda.entry.skipped", personal=True, clear=True)
class EntrySkipped(Payload):
    id: str
    day: date
    undone: bool = False


@event("agenda.entry.ended", personal=True, clear=True)
class EntryEnded(Payload):
    """Cancelled, done or replaced."""

    id: str


@event("agenda.entry.announced", personal=True, clear=True)
class EntryAnnounced(Payload):
    id: str
    due: datetime
    at: datetime


@event("agenda.message.left", personal=True)
class MessageLeft(Payload):
    """It belongs to the sender."""

    sender: str  # their name
    to: tuple[str, ...]  # members' IDs
    everyone: bool = False  # a member who joins later may also ask for it
    text: str
    manner: str  # "tell", "ask", "ask_to", "remind" or "remind_to"
    due: datetime
    at: datetime
    zone: str | None = None
    pretend: bool = False

    def story(self) -> str:
        return f"left a message: {self.text}"


@event("agenda.message.delivered", personal=True, clear=True)
class MessageDelivered(Payload):
    """It belongs to the recipient."""

    id: str


@event("agenda.message.withdrawn", personal=True, clear=True)
class MessageWithdrawn(Payload):
    id: str


@event("agenda.command.started", personal=True, clear=True)
class CommandStarted(Payload):
    """The intent. The command is not run twice for one time, even if MAX stopped before it could finish."""

    id: str  # of the entry or the message
    at: datetime


@event("agenda.command.finished", personal=True, clear=True)
class CommandFinished(Payload):
    id: str
    succeeded: bool
