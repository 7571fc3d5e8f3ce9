"""Which book and which characters a question means. It is only read, here: nothing is looked up in the world."""

from collections.abc import Iterator
from typing import NamedTuple

from max3.actors.skills.library.cues import TITLES
from max3.actors.skills.library.holdings import EXACT, PARTLY, Held, Holdings, key
from max3.actors.skills.library.wording import DATA, grammar
from max3.actors.turn import Turn
from max3.events.books import Character
from max3.language.grammar import LONGEST_QUESTION
from max3.language.templates import Said, phrases
from max3.language.words import CLASS, Words

BOOK, CHARACTER, QUOTED = "books.book", "books.character", "books.quoted"  # in a reply's context
TRIGGERS, BOOKISH = frozenset(DATA["triggers"].split()), frozenset(DATA["bookish"].split())
THIS_BOOK, THIS_CHARACTER = phrases(DATA["this_book"]), phrases(DATA["this_character"])
OF_THE_LIBRARY = ("library", "next", "mine")
NOT_A_NAME = CLASS.possessives | {"a", "an", "any", "some", "your"}  # "a hatter" and "my cat" are in no book
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
LONGEST_NAME = 12  # words


class Subject(NamedTuple):
    held: Held
    people: tuple[Character, ...] = ()


class Question(NamedTuple):
    intent: str
    subjects: list[Subject]  # one for each book or namesake that may be meant, the likeliest first
    slots: dict[str, str]
    is_plain: bool  # it is about a book, whatever else the household or the world may know


def chapter_number(said: str) -> int | None:
    return int(said) if said.isdecimal() and len(said) < 5 else dict(zip(NUMBERS, range(1, 13), strict=True)).get(said)


def question_in(turn: Turn, holdings: Holdings) -> Question | None:
    said = Said.of(turn.text)
    if len(said.words) > LONGEST_QUESTION or (not holdings.books and TRIGGERS.isdisjoint(said.words)):
        return None
    reader = _Reader(holdings, turn.topic.focus.context if turn.topic else {}, said.words)
    found = (reader.question(intent, slots) for intent, slots in _readings(said))
    return next(filter(None, found), None)


def _readings(said: Said) -> Iterator[tuple[str, dict[str, str]]]:
    for intent, slots in grammar().readings(said):
        yield intent, slots
        # A template cuts at the first "of" or "in", which may be within a name, as in "the Queen of Hearts".
        last = "other" if "other" in slots else "name"
        if last in slots and "book" in slots:
            start = said.text.rfind(slots[last], 0, said.text.rfind(slots["book"]))
            rest = Said.of(said.text[start : said.text.rfind(slots["book"]) + len(slots["book"])])
            others = {slot: words for slot, words in slots.items() if slot != "book"}
            yield intent, others | {last: rest.text}
            for at in (n for n, word in enumerate(rest.words[1:-1], 1) if word in ("in", "from", "of")):
                yield intent, others | {last: rest.typed(0, at), "book": rest.typed(at + 1, len(rest.words))}


def _subjects(books: list[Held], names: list[str], loosely: bool) -> list[Subject]:
    subjects = []
    for held in books:
        first, *others = (held.called(name, loosely) for name in names)
        if not others:
            subjects += [Subject(held, (each,)) for each in first]
        elif first and others[0] and first[0] != others[0][0]:
            subjects.append(Subject(held, (first[0], others[0][0])))
    return subjects


class _Reader:
    def __init__(self, holdings: Holdings, context: dict[str, str], words: Words) -> None:
        self._holdings, self._context, self._words = holdings, context, words
        self._topic = holdings.books.get(context.get(BOOK, ""))

    def question(self, intent: str, slots: dict[str, str]) -> Question | None:
        if intent in OF_THE_LIBRARY:
            return Question(intent, [], slots, intent != "mine")
        if intent == "more":
            speaker = {"name": self._context[CHARACTER]} if CHARACTER in self._context else {}
            return self.question("quote", speaker) if QUOTED in self._context else None
        if intent == "by":
            books = self._holdings.by(slots["name"])
            return Question(intent, list(map(Subject, books)), slots, "you" in self._words) if books else None
        if intent == "word":
            wanted, held = slots["word"].strip('"“”').lower(), self._holdings.books.values()
            books = [each for each in held if any(new.word == wanted for new in each.book.new_words)]
            return Question(intent, list(map(Subject, books)), {"word": wanted}, False) if books else None
        if intent == "chapter" and chapter_number(slots["number"].lower()) is None:
            return None
        if "name" in slots:
            return self._of_people(intent, slots) or self._of_a_title(intent, slots)
        books, is_sure = self._books(slots.get("book"), intent)
        if intent == "read" and not books and slots["book"][0].isupper():
            return Question("not_read", [], slots, False)
        return Question(intent, list(map(Subject, books)), slots, is_sure) if books else None

    def _books(self, said: str | None, intent: str) -> tuple[list[Held], bool]:
        """With whether a book is surely what is meant."""
        books, words = list(self._holdings.books.values()), Said.of(said or "").words
        if said is None or words in THIS_BOOK:
            if self._topic:
                return [self._topic], True
            is_of_books = len(words) > 1 and words != ("that", "one")
            is_of_books |= said is None and intent in ("quote", "characters", "hero", "extreme", "words")
            return books[-1:] if is_of_books else [], False
        books, fit = self._holdings.titled(said)
        if (words[0] in NOT_A_NAME and fit != EXACT) or len(words) > LONGEST_NAME:
            return [], False
        is_full = len(key(said)) > 1 or "book" in self._words
        is_titled = is_full or (fit == EXACT and intent in ("author", "read"))
        return books, intent in BOOKISH or (
            is_titled and (fit == EXACT or intent in ("author", "about", "quote", "arc"))
        )

    def _of_people(self, intent: str, slots: dict[str, str]) -> Question | None:
        books, is_named = list(self._holdings.books.values()), "book" in slots
        if is_named:
            books = self._books(slots["book"], intent)[0]
        names = [slots[slot] for slot in ("name", "other") if slot in slots]
        is_pronoun = Said.of(names[0]).words in THIS_CHARACTER and CHARACTER in self._context and self._topic
        if is_pronoun and self._topic:
            books, names[0] = [self._topic], self._context[CHARACTER]
        if any((words := Said.of(name).words)[0] in NOT_A_NAME or len(words) > LONGEST_NAME for name in names):
            return None
        if len(names) > 1 and names[0].lower() in TITLES:  # "Mr. and Mrs. Bennet"
            names[0] += f" {names[1].split()[-1]}"
        subjects = _subjects(books, names, loosely=len(names) > 1) or _subjects(books, names, loosely=True)
        subjects.sort(key=lambda each: (each.held != self._topic, each.held.book.characters.index(each.people[0])))
        if intent in ("what", "quote") and not is_named and self._is_a_title(names[0], subjects):
            return None
        is_plain = is_named or bool(is_pronoun) or intent == "where" or (intent == "quote" and QUOTED in self._context)
        return Question(intent, subjects, slots, is_plain) if subjects else None

    def _is_a_title(self, name: str, subjects: list[Subject]) -> bool:
        """As in "tell me about Moby Dick" and "a quote from Alice", but not "tell me about Alice"."""
        books, fit = self._holdings.titled(name)
        is_from = "from" in self._words and bool(books)
        return is_from or (fit == EXACT and (len(key(name)) > 1 or not subjects))

    def _of_a_title(self, intent: str, slots: dict[str, str]) -> Question | None:
        """What stood in a name's place may be a title, or an author's name."""
        if intent not in ("what", "quote") or "book" in slots:
            return None
        name = slots["name"]
        if intent == "quote" and (books := self._holdings.by(name)):
            return Question(intent, list(map(Subject, books)), slots, False)
        if intent == "quote":
            return self.question(intent, {"book": name})
        is_this = Said.of(name).words in THIS_BOOK and self._topic and "about" in self._words
        is_title = is_this or self._holdings.titled(name)[1] >= (PARTLY if len(key(name)) > 1 else EXACT)
        found = self.question("about", {"book": name}) if is_title else None
        return found and found._replace(is_plain=bool(is_this))
