"""What has fallen due, or waits for someone, and has not yet been said."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from dateutil import tz

from max3.actors.agenda import wording
from max3.actors.agenda.book import Book
from max3.actors.agenda.mailbox import Mailbox
from max3.events.agenda import EntryAnnounced, EntrySet, MessageDelivered
from max3.events.conversation import Citation


class Notice(NamedTuple):
    due: datetime
    member: str  # whom it is for
    author: str  # whose words it holds
    kind: str
    text: str
    citation: Citation
    delivered: EntryAnnounced | MessageDelivered  # to be logged once it has been said
    is_private: bool  # its words are not for a room

    @property
    def rings(self) -> bool:
        """Whether saying it to the room delivers it."""
        return not self.is_private and self.kind != "message"

    @property
    def key(self) -> tuple[str, str, datetime]:
        return self.delivered.id, self.member, self.due


def notices(book: Book, mailbox: Mailbox, now: datetime, pretend: bool, member: str | None = None) -> list[Notice]:
    """The oldest first. What was made at a pretended time and what was made at the real one never mix."""
    found = [*_entries(book, now, pretend, member), *_messages(mailbox, now, pretend, member)]
    return sorted(found, key=lambda notice: notice.due)


def _entries(book: Book, now: datetime, pretend: bool, member: str | None) -> Iterator[Notice]:
    for entry in book.waiting.values():
        if member in (None, entry.owner) and entry.made.pretend == pretend and entry.due and entry.due <= now:
            text = wording.announcement(entry.made, entry.due, now.astimezone(entry.zone))
            announced = EntryAnnounced(id=entry.id, due=entry.due, at=now)
            yield Notice(
                entry.due,
                entry.owner,
                entry.owner,
                entry.made.kind,
                text,
                entry.citation,
                announced,
                _is_private(entry.made),
            )


def _is_private(made: EntrySet) -> bool:
    """A timer's label, such as "pasta", is no secret if the room heard it being set."""
    is_label = made.kind == "timer" and made.aloud and not made.link
    return made.kind == "reminder" or (bool(made.subject) and not is_label)


def _messages(mailbox: Mailbox, now: datetime, pretend: bool, member: str | None) -> Iterator[Notice]:
    for message in mailbox.waiting.values():
        left = message.left
        for recipient in left.to if left.pretend == pretend and left.due <= now else ():
            if member in (None, recipient) and recipient not in message.heard_by:
                text = wording.passed_on(left, now.astimezone(tz.gettz(left.zone) or UTC))
                delivered = MessageDelivered(id=message.id)
                yield Notice(
                    left.due, recipient, message.owner, "message", text, message.citation, delivered, not left.everyone
                )
