"""`max3 books`: study a book, keep up with a shelf, and list what there is."""

import threading
from datetime import UTC, datetime
from pathlib import Path

from max3.actors.machine.room import require_room
from max3.actors.manager import Manager, concurrent
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.orchestrator.parts.books import Books
from max3.actors.reports import Progress
from max3.actors.skills.library import jobs
from max3.actors.skills.library.report import Discard, Listed, Shelved, Studied, Suggest, Suggestion
from max3.actors.skills.library.shelf import stamps_in
from max3.actors.skills.library.telling import titled
from max3.config.errors import MaxError
from max3.events.books import Book, BookRemoved, BookStudied, ShelfScanned
from max3.events.envelope import Draft, new_id
from max3.events.registry import Payload
from max3.language.phrasing import listed

BROWSED_AT_ONCE = 25  # files, so that a kill loses little of a long scan


class Library:
    def __init__(self, manager: Manager, roster: Roster, books: Books) -> None:
        self._manager, self._roster, self._books, self._holdings = manager, roster, books, books.holdings
        self._writing, self._scanning = threading.Lock(), threading.Lock()

    @concurrent
    def catalogue(self) -> list[Listed]:
        return [_listed(held.book) for held in self._holdings.books.values()]

    @concurrent
    def study(self, path: Path) -> Studied:
        """A book is one event, so a kill leaves all of it or none."""
        require_room(self._manager.setup.home)
        self._manager.setup.home.require_writable()
        self._manager.progress = Progress(f"Studying {path.name}", 0.1)
        try:
            book = self._manager.runtime.aside(jobs.study, path)
        finally:
            self._manager.progress = None
        with self._writing:
            self._manager.catch_up()
            if not (known := self._holdings.edition_of(book)):
                self._log(BookStudied(book=book))
        return Studied(**dict(known or book), added=not known)

    @concurrent
    def book(self, name: str) -> Book:
        held = self._holdings.books.get(name.strip().lower())
        match [held] if held else self._holdings.titled(name)[0]:
            case [only]:
                return only.book
            case []:
                raise MaxError(f"No book that MAX has studied is called {name[:60]!r}. `max3 books` lists them.")
            case several:
                names = listed([f"{titled(each.book)} ({each.book.id})" for each in several], 5, "or")
                raise MaxError(f"That could be {names}. Give its ID.")

    @concurrent
    def discard(self, request: Discard) -> Listed:
        """A retry must not look the name up again: by then it may fit another book."""
        with self._writing:
            self._manager.catch_up()
            if not (book := self._holdings.removed.get(key := request.correlation_id)):
                self._log(BookRemoved(id=(book := self.book(request.book)).id), key)
        return _listed(book)

    @concurrent
    def suggest(self, request: Suggest) -> list[Suggestion]:
        folder = self._holdings.folder
        if folder and not self._manager.setup.home.read_only and Path(folder).is_dir():
            self.shelve(folder)
        found = self._books.ranked_for(self._roster.id_of(request.user), datetime.now(UTC))
        return [each.suggestion for each in found[: request.count]]

    @concurrent
    def shelve(self, folder: str | None) -> Shelved:
        self._manager.setup.home.require_writable()
        with self._scanning:
            stamps = stamps_in(Path(folder)) if folder else {}
            old = self._holdings.shelf if folder == self._holdings.folder else {}
            if (gone := tuple(sorted(old.keys() - stamps.keys()))) or folder != self._holdings.folder:
                self._log(ShelfScanned(folder=folder, gone=gone))
            changed = [(file, stamp) for file, stamp in stamps.items() if file not in old or old[file].stamp != stamp]
            try:
                for at in range(0, len(changed), BROWSED_AT_ONCE):
                    self._manager.progress = Progress("Browsing the shelf", (at + 1) / (len(changed) + 1))
                    part = dict(changed[at : at + BROWSED_AT_ONCE])
                    found = self._manager.runtime.aside(jobs.browse, Path(folder or ""), part)
                    self._log(ShelfScanned(folder=folder, found=tuple(found)))
            finally:
                self._manager.progress = None
            unreadable = tuple(file for file, volume in self._holdings.shelf.items() if not volume.title)
            return Shelved(folder=folder, books=len(stamps) - len(unreadable), unreadable=unreadable)

    def _log(self, payload: Payload, key: str | None = None) -> None:
        self._manager.setup.home.require_writable()
        self._manager.append([Draft(payload, key := key or new_id(), once=f"books/{key}")])
        self._manager.catch_up()


def _listed(book: Book) -> Listed:
    return Listed(id=book.id, title=book.title, author=book.author, words=book.words, chapters=len(book.arc))
