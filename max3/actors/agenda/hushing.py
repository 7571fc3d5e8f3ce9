"""What may be said where anyone might hear. Private words wait until their owner asks for them."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from max3.actors.agenda.hearing import Heard
from max3.actors.agenda.notices import Notice
from max3.actors.agenda.wording import say
from max3.actors.reports import Announcement
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer

ASKING = ("list", "when", "left", "read", "snooze")  # about one kind of thing
ASKING_FOR_ALL = ("reminder.missed", "reminder.day")


def goes_ahead(turn: Turn) -> bool:
    """As in "what is it?" after an announcement. After a question of MAX's, "go ahead" answers that."""
    is_answering = turn.last is not None and turn.last.kind == "question"
    shapes = {shape.name for shape in Heard(turn.text, turn.names).readings("announced")}
    return "asking" in shapes or ("go_ahead" in shapes and not is_answering)


def asked_for(due: Sequence[Notice], reply: Outcome | None) -> list[Notice]:
    """The public ones, and the private ones that this reply shows the speaker to have asked about."""
    intent = reply.answer.intent if reply else ""
    kind, _, action = intent.partition(".")
    return [n for n in due if not n.is_private or intent in ASKING_FOR_ALL or (n.kind == kind and action in ASKING)]


def hint(held: Sequence[Notice]) -> Answer:
    return Answer(text=say("held", kind=held[0].kind), kind="answer", intent="agenda.due", confidence=1)


def announcement(notice: Notice, names: Mapping[str, str], again: datetime | None) -> Announcement:
    """`again` is when a repeating one next comes round. It is then news, even if nobody asked for it the last time."""
    key, name = f"{notice.delivered.id} {notice.due} {again}", names[notice.member]
    if notice.is_private:
        text = say("announce_private", name=name.title(), kind=notice.kind)
        return Announcement(key=f"{key} {notice.member}", member=name, text=text)
    if notice.kind == "message":
        return Announcement(key=key, member=None, text=notice.text)
    return Announcement(
        key=key, member=name, text=say("announce", name=name.title(), text=notice.text), is_delivered=True
    )
