"""The library's part of the Python client: `Resident().books`."""

from pathlib import Path
from typing import Any

from max3.actors.requests import Request
from max3.actors.skills.library.report import (
    Discard,
    Listed,
    Shelve,
    Shelved,
    Show,
    Studied,
    Study,
    Suggest,
    Suggestion,
)
from max3.config.errors import MaxError
from max3.events.books import Book
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection


class BooksClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def study(self, path: str | Path) -> Studied:
        """Read a plain text or an EPUB, for everyone. Studying a book again adds nothing."""
        return Studied(**self._request("books.study", Study.parse({"user": self._user, "path": _existing(path)})))

    def studied(self) -> list[Listed]:
        """The oldest first."""
        return [Listed(**each) for each in self._connection.call("books.list")]

    def show(self, book: str) -> Book:
        """All that is kept of it. `book` is its ID, its title or enough of that."""
        return Book(**self._request("books.show", Show.parse({"book": book})))

    def remove(self, book: str) -> Listed:
        request = Discard.parse({"user": self._user, "book": book, "correlation_id": new_id()})
        return Listed(**self._request("books.remove", request))

    def shelf(self, folder: str | Path | None) -> Shelved:
        """Name the folder of books to choose from, or with None have none."""
        request = Shelve.parse({"user": self._user, "folder": None if folder is None else _existing(folder)})
        return Shelved(**self._request("books.shelf", request))

    def reading_list(self, count: int = 10) -> list[Suggestion]:
        """What to read next, by this member's questions and the world's gaps."""
        request = Suggest.parse({"user": self._user, "count": count})
        return [Suggestion(**each) for each in self._request("books.next", request)]

    def _request(self, op: str, request: Request) -> Any:
        return self._connection.call(op, request.model_dump())


def _existing(path: str | Path) -> str:
    """Checked here, so that a slip of the keys doesn't start MAX."""
    if not str(path) or not (whole := Path(path).expanduser().absolute()).exists():
        raise MaxError(f"There is nothing at {str(path)[:200]!r}. Check the path.")
    return str(whole)
