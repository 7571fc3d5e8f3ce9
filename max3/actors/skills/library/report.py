"""What is asked of the library, and what it says."""

from typing import Literal

from pydantic import Field, StrictInt

from max3.actors.requests import Personal, Request, RequestId, Speaker, Text
from max3.events.books import Book
from max3.events.registry import Record

MOST_SUGGESTIONS = 100


class Study(Personal):
    """A book is everyone's, but as with an ingest only a member may change what there is."""

    path: Text


class Show(Request):
    book: Text


class Discard(Personal):
    book: Text
    correlation_id: RequestId


class Shelve(Personal):
    folder: Text | None


class Suggest(Request):
    user: Speaker
    count: StrictInt = Field(default=10, ge=1, le=MOST_SUGGESTIONS)


class Studied(Book):
    added: bool  # False if it had been studied before


class Listed(Record):
    id: str
    title: str
    author: str | None
    words: int
    chapters: int


class Shelved(Record):
    folder: str | None
    books: int
    unreadable: tuple[str, ...]


class Suggestion(Record):
    title: str
    author: str | None
    found_in: Literal["shelf", "graph"]
    path: str | None  # for `max3 study`, if it is on the shelf
    score: float
    reasons: tuple[str, ...]
    private: bool  # a reason comes from the reader's own turns
