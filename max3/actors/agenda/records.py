"""The agenda written out: for a member to see what is held on them, and for the digest."""

from datetime import UTC

from max3.actors.agenda import wording
from max3.actors.agenda.book import Book
from max3.actors.agenda.mailbox import Mailbox
from max3.actors.reports import Held
from max3.events.household import HOUSEHOLD


def held(book: Book, mailbox: Mailbox, member: str) -> list[Held]:
    found = []
    for entry in book.entries.get(member, {}).values():
        made, due = entry.made, (entry.due or entry.made.due).astimezone(entry.zone)
        text = f"{wording.name(made)}, {due:%Y-%m-%d %H:%M}" + (
            f", {wording.how_often(made.repeat)}" if made.repeat else ""
        )
        found.append(
            Held(id=entry.id, kind=made.kind if entry.is_open else f"past {made.kind}", text=text, time=made.at)
        )
    for message in mailbox.messages.values():
        if message.owner == member:
            left = message.left
            to = () if message.is_withdrawn else (HOUSEHOLD,) if left.everyone else left.to
            found.append(Held(id=message.id, kind="message", text=left.text, time=left.at, shared_with=to))
    return found


def rows(book: Book, mailbox: Mailbox, names: dict[str, str]) -> list[str]:
    """Sorted, and with names in place of members' IDs."""
    found: list[object] = [
        (names.get(e.owner), e.made.model_dump_json(), e.due and e.due.astimezone(UTC), e.left, sorted(e.skipped))
        for entries in book.entries.values()
        for e in entries.values()
    ]
    for message in mailbox.messages.values():
        to, heard_by = (sorted(names.get(member, "") for member in ids) for ids in (message.left.to, message.heard_by))
        found.append((message.left.model_dump_json(exclude={"to"}), to, heard_by, message.is_withdrawn))
    return sorted(map(repr, found))
