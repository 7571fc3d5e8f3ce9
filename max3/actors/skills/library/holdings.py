"""The books and the shelf, as the log has them, and how a book or a character is found by name."""

from collections import defaultdict
from functools import cached_property, lru_cache

from max3.actors.skills.library.cues import TITLES
from max3.events.books import Book, BookRemoved, BookStudied, Character, ShelfScanned, Volume
from max3.events.conversation import Citation
from max3.events.envelope import Event
from max3.events.vocabulary import name_key
from max3.language import lexicon
from max3.language.templates import Said
from max3.language.words import CLASS, Words

EXACT, PARTLY = 2, 1
SAME_LENGTH = 0.1  # two editions of one work differ by less than this share of their words
_FILLERS = CLASS.articles | CLASS.prepositions | {"and", "or", "s"}
_SPELT_OUT = {"mister": "mr", "missus": "mrs", "doctor": "dr", "saint": "st"}


@lru_cache(20_000)
def key(name: str) -> Words:
    """Without case, articles or possessives, which people say as they please. "Alices" is "Alice's"."""
    words = [word for each in Said.of(name).words for word in name_key(each).split()]
    kept = [_SPELT_OUT.get(word, word) for word in words if word not in _FILLERS] or words
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in kept)


_TITLES = frozenset(word for title in TITLES for word in key(title))


def fit(said: str, title: str, author: str | None) -> int:
    """How well some words name a work: "Emma", "Alice in Wonderland" or "Poems by Blake"."""
    wanted, whole = key(said), key(title)
    main = key(title.replace(";", ":").replace(", or", ":").partition(":")[0])
    if not wanted or wanted in (whole, main):
        return EXACT * bool(wanted)
    by = set(key(author or "")) - set(whole)
    rest = tuple(word for word in wanted if word not in by)
    if rest in (whole, main):
        return EXACT
    return PARTLY * bool(rest and set(rest) <= set(whole))


def is_same_work(title: str, author: str | None, book: Book) -> bool:
    is_by_them = not (author and book.author) or not set(key(author)).isdisjoint(key(book.author)[-1:])
    return is_by_them and EXACT in (fit(title, book.title, None), fit(book.title, title, None))


class Held:
    def __init__(self, book: Book, source: Citation) -> None:
        self.book, self.source = book, source

    @cached_property
    def _names(self) -> tuple[dict[Words, list[Character]], ...]:
        """Whole names, and first or last parts of them. Most turns are tried against these, so they are tables."""
        whole: dict[Words, list[Character]] = defaultdict(list)
        parts: dict[Words, list[Character]] = defaultdict(list)
        for character in self.book.characters:
            names = {key(name) for name in (character.name, *character.aliases)}
            for name in names:
                whole[name].append(character)
            bare = (name[1:] if name[0] in _TITLES else name for name in names if name)
            for part in {part for name in bare for part in (name, name[-1:], name[-2:]) if part}:
                parts[part].append(character)
        return dict(whole), dict(parts)

    def called(self, said: str, loosely: bool = False) -> list[Character]:
        """Loosely, "Bennet" is any of the Bennets, and "the Mad Hatter" is the Hatter."""
        (whole, parts), wanted = self._names, key(said)
        if wanted in whole or not loosely:
            return whole.get(wanted, [])
        if len(wanted) == 2 and wanted[1] not in _TITLES and wanted[1:] in whole and lexicon.is_often(wanted[0], "adj"):
            return [
                each for each in whole[wanted[1:]] if each.name.startswith("the ") and each.name != each.name.lower()
            ]
        return parts.get(wanted, [])


class Holdings:
    """Its tables are replaced and never changed, so a turn may read them while the log is folded."""

    folds = (BookStudied, BookRemoved, ShelfScanned)

    def __init__(self) -> None:
        self.books: dict[str, Held] = {}  # by ID, the oldest first
        self.removed: dict[str, Book] = {}  # by the request's correlation ID, for its retries
        self.folder: str | None = None
        self.shelf: dict[str, Volume] = {}  # by file

    def fold(self, event: Event) -> None:
        match payload := event.payload:
            case BookStudied(book=book):
                source = Citation(source=book.title, retrieved_at=event.time, event_id=event.id)
                self.books = self.books | {book.id: Held(book, source)}
            case BookRemoved() if payload.id in self.books:
                self.removed = self.removed | {event.correlation_id: self.books[payload.id].book}
                self.books = {each: held for each, held in self.books.items() if each != payload.id}
            case ShelfScanned():
                old = self.shelf if payload.folder == self.folder else {}
                kept = {file: volume for file, volume in old.items() if file not in payload.gone}
                self.folder, self.shelf = payload.folder, kept | {volume.file: volume for volume in payload.found}

    def titled(self, said: str) -> tuple[list[Held], int]:
        """The books that these words name best, and how well."""
        fits = [(held, fit(said, held.book.title, held.book.author)) for held in self.books.values()]
        best = max((each for _, each in fits), default=0)
        return [held for held, each in fits if best and each == best], best

    def by(self, said: str) -> list[Held]:
        wanted = key(said)
        authors = ((held, key(held.book.author or "")) for held in self.books.values())
        return [held for held, name in authors if wanted and name[-1:] == wanted[-1:] and set(wanted) <= set(name)]

    def edition_of(self, book: Book) -> Book | None:
        """This book, or another file of the same work."""
        for other in (held.book for held in self.books.values()):
            is_as_long = abs(other.words - book.words) <= SAME_LENGTH * book.words
            subjects = len(set(other.subjects) & set(book.subjects))
            is_alike = is_as_long and 2 * subjects > min(len(book.subjects), len(other.subjects))
            if other.id == book.id or (is_alike and is_same_work(book.title, book.author, other)):
                return other
        return None
