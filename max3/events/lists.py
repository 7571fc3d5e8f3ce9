"""The household's lists. Every event here is owned by HOUSEHOLD."""

from datetime import datetime

from max3.events.registry import Payload, event


@event("lists.list.named", personal=True)
class ListNamed(Payload):
    """The first makes the list, and a later one renames it."""

    key: str  # random, and the same through every renaming
    name: str
    at: datetime

    def story(self) -> str:
        return f"named a list: {self.name}"


@event("lists.item.added", personal=True)
class ItemAdded(Payload):
    key: str  # its list's
    text: str
    at: datetime

    def story(self) -> str:
        return f"added to a list: {self.text}"


@event("lists.entries.struck", personal=True, clear=True)
class EntriesStruck(Payload):
    """These items and names no longer count. A list with no name left is deleted."""

    ids: tuple[str, ...]

    def story(self) -> str:
        return f"struck off list entries: {len(self.ids):,}"


@event("lists.entries.restored", personal=True, clear=True)
class EntriesRestored(Payload):
    ids: tuple[str, ...]

    def story(self) -> str:
        return f"put back list entries: {len(self.ids):,}"
