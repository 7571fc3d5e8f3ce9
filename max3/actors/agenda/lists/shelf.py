"""The lists as they stand, folded from the log."""

import hashlib
import json
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from max3.events.conversation import Citation
from max3.events.envelope import Event
from max3.events.lists import EntriesRestored, EntriesStruck, ItemAdded, ListNamed
from max3.events.privacy import Erased
from max3.language.items import gist


class Entry(NamedTuple):
    """An item, or a list's name."""

    id: str
    key: str
    text: str
    at: datetime
    is_name: bool

    @property
    def citation(self) -> Citation:
        return Citation(source="the household's lists", retrieved_at=self.at, event_id=self.id)


class Sheet(NamedTuple):
    """One list. It has no `names` until something is first put on it."""

    key: str
    name: str
    names: tuple[Entry, ...] = ()
    items: tuple[Entry, ...] = ()

    def matching(self, text: str, loosely: bool = False) -> list[Entry]:
        """The same thing if it is there; else kinds of it ("oat milk" for "milk") or, loosely, any that mention it."""
        wanted, gists = gist(text), [(item, gist(item.text)) for item in self.items]
        within = [(item, words) for item, words in gists if set(wanted) <= set(words)]
        same = [item for item, words in within if words == wanted]
        return same or [item for item, words in within if loosely or words[-1] == wanted[-1]]


class Change(NamedTuple):
    """The entries that one turn brought in and took out."""

    brought: list[str]
    struck: list[str]


class Shelf:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}  # struck ones too, which an undo restores and forgetting must find
        self.changes: dict[str, Change] = {}  # by turn
        self._struck: set[str] = set()

    def fold(self, event: Event) -> None:
        payload = event.payload
        self.__dict__.pop("sheets", None)
        if isinstance(payload, Erased):
            for erased in payload.ids:
                self.entries.pop(erased, None)
            return
        change = self.changes.setdefault(event.correlation_id, Change([], []))
        if isinstance(payload, ListNamed | ItemAdded):
            text = payload.name if isinstance(payload, ListNamed) else payload.text
            self.entries[event.id] = Entry(event.id, payload.key, text, payload.at, isinstance(payload, ListNamed))
            change.brought.append(event.id)
        elif isinstance(payload, EntriesStruck):
            self._struck.update(payload.ids)
            change.struck.extend(payload.ids)
        elif isinstance(payload, EntriesRestored):
            self._struck.difference_update(payload.ids)
            change.brought.extend(payload.ids)

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        names: dict[str, list[Entry]] = {}
        items: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            if entry.id not in self._struck:
                (names if entry.is_name else items).setdefault(entry.key, []).append(entry)
        return {key: Sheet(key, own[-1].text, tuple(own), tuple(items.get(key, ()))) for key, own in names.items()}

    def named(self, name: str) -> Sheet | None:
        """The list of that name, or else the only one that it is short for: "film" for "films to watch"."""
        wanted, names = gist(name), [(sheet, gist(sheet.name)) for sheet in self.sheets.values()]
        longer = [sheet for sheet, own in names if own[: len(wanted) + 1] == (*wanted, "to")]
        return next((sheet for sheet, own in names if own == wanted), longer[0] if len(longer) == 1 else None)

    def digest(self) -> str:
        rows = sorted((sheet.name, sorted(item.text for item in sheet.items)) for sheet in self.sheets.values())
        return hashlib.sha256(json.dumps(rows).encode()).hexdigest()
