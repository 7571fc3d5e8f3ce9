"""The library's side of the orchestrator: study a book, answer from one, and choose the next."""

import hashlib
import threading
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from max3.actors.machine.room import require_room
from max3.actors.manager import Manager
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.orchestrator.parts.interests import interests, works
from max3.actors.reports import Progress
from max3.actors.requests import Request
from max3.actors.skills.library import jobs
from max3.actors.skills.library.answering import Answering, suggested
from max3.actors.skills.library.asking import question_in
from max3.actors.skills.library.holdings import Holdings
from max3.actors.skills.library.report import Discard, Listed, Shelve, Shelved, Show, Studied, Study, Suggest
from max3.actors.skills.library.shelf import stamps_in
from max3.actors.skills.library.suggesting import Ranked, ranked
from max3.actors.skills.library.telling import titled
from max3.actors.turn import Outcome, Turn
from max3.config.errors import MaxError
from max3.events.books import Book, BookRemoved, BookStudied, ShelfScanned
from max3.events.envelope import Draft, Event, new_id
from max3.events.registry import Payload
from max3.language.phrasing import listed

MOST_SAID = 3  # suggestions in a reply
BROWSED_AT_ONCE = 25  # files, so that a kill loses little of a long scan


class Books:
    folds: tuple[type[Payload], ...] = Holdings.folds

    def __init__(self, manager: Manager, roster: Roster) -> None:
        self._manager, self._roster, self._holdings = manager, roster, Holdings()
        self._answering = Answering(self._holdings)
        self._writing, self._scanning = threading.Lock(), threading.Lock()

    def fold(self, event: Event) -> None:
        self._holdings.fold(event)

    def respond(self, turn: Turn) -> Outcome | None:
        """A turn that is plainly about a book."""
        question = question_in(turn, self._holdings)
        if not question or not question.is_plain:
            return None
        is_next = question.intent == "next"
        return Outcome(suggested(self._for(turn)) if is_next else self._answering.answer(turn, question))

    def amended(self, turn: Turn, outcome: Outcome) -> Outcome:
        """What a book has to add to the usual answer, or to say in place of "I don't know"."""
        if outcome.drafts or outcome.forget or not (question := question_in(turn, self._holdings)):
            return outcome
        if question.intent in ("mine", "next"):
            found = self._for(turn) if outcome.answer.kind != "answer" else []
            return Outcome(suggested(found)) if found else outcome
        return Outcome(self._answering.beside(turn, question, outcome.answer))

    def _for(self, turn: Turn) -> list[Ranked]:
        """What someone asked in private is not told to a room."""
        return self._ranked(None if turn.is_guest or turn.is_aloud else turn.member, turn.at)[:MOST_SAID]

    def _ranked(self, member: str | None, now: datetime) -> list[Ranked]:
        found = works(self._manager, self._holdings)
        return ranked(found, interests(self._manager, member, now), self._holdings) if found else []

    def serve(self, request: Request) -> Any:
        match request:
            case Study():
                require_room(self._manager.setup.home)
                return self._study(Path(request.path))
            case Show():
                return self._book(request.book)
            case Discard():
                with self._writing:
                    self._log(BookRemoved(id=(book := self._book(request.book)).id))
                return _listed(book)
            case Shelve():
                return self._shelve(request.folder)
            case Suggest():
                folder = self._holdings.folder
                if folder and not self._manager.setup.home.read_only and Path(folder).is_dir():
                    self._shelve(folder)
                found = self._ranked(self._roster.ids.get(request.user), datetime.now(UTC))
                return [each.suggestion for each in found[: request.count]]
        return [_listed(held.book) for held in self._holdings.books.values()]

    def digest(self) -> str:
        """Empty if there are no books."""
        books = sorted(held.book.model_dump_json() for held in self._holdings.books.values())
        return hashlib.sha256("".join(books).encode()).hexdigest() if books else ""

    def _log(self, payload: Payload) -> None:
        self._manager.setup.home.require_writable()
        self._manager.append([Draft(payload, key := new_id(), once=f"books/{key}")])
        self._manager.catch_up()

    def _study(self, path: Path) -> Studied:
        """A book is one event, so a kill leaves all of it or none."""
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

    def _book(self, name: str) -> Book:
        held = self._holdings.books.get(name.strip().lower())
        match [held] if held else self._holdings.titled(name)[0]:
            case [only]:
                return only.book
            case []:
                raise MaxError(f"No book that MAX has studied is called {name[:60]!r}. `max3 books` lists them.")
            case several:
                names = listed([f"{titled(each.book)} ({each.book.id})" for each in several], 5, "or")
                raise MaxError(f"That could be {names}. Give its ID.")

    def _shelve(self, folder: str | None) -> Shelved:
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


def _listed(book: Book) -> Listed:
    return Listed(id=book.id, title=book.title, author=book.author, words=book.words, chapters=len(book.arc))
