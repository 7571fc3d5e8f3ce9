"""Rank what to read next by what MAX and the reader are curious about. Every title is a file's or the graph's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from max3.actors.skills.library.cues import KIN
from max3.actors.skills.library.holdings import Holdings, is_same_work, key
from max3.actors.skills.library.report import Suggestion
from max3.actors.skills.library.wording import REASONS
from max3.events.books import Book
from max3.events.conversation import Citation
from max3.language import lexicon
from max3.language.words import Words

# What each reason is worth. A gap's is times its priority, which is below one.
TITLE, AUTHOR, KEYWORD, SAME_AUTHOR = 3.0, 2.0, 1.5, 0.25
ASKED = 0.3  # the priority of a question that was answered, a little below that of a fresh gap
OF_THE_WORLD = 0.25  # any thinly known work is one of the world's gaps, so these count for less than the reader's
MOST_REASONS = 3


class Work(NamedTuple):
    title: str
    author: str | None
    path: str | None = None
    keywords: tuple[str, ...] = ()


class Interest(NamedTuple):
    text: str
    priority: float
    is_gap: bool
    turn: Citation | None  # the reader's own, or None for one of the world's gaps


class Reason(NamedTuple):
    weight: float
    text: str
    turn: Citation | None = None


class Ranked(NamedTuple):
    suggestion: Suggestion
    turns: list[Citation]  # that its reasons speak of


def ranked(works: Sequence[Work], interests: Sequence[Interest], holdings: Holdings) -> list[Ranked]:
    """The shelf's books come first among equals. A work that only the graph knows needs a reason."""
    read, found, seen = [held.book for held in holdings.books.values()], [], set[tuple[Words, Words]]()
    mentions: dict[Words, list[Interest]] = {}
    for interest in sorted(interests, key=lambda each: -each.priority):
        for phrase in _phrases(interest.text):
            mentions.setdefault(phrase, []).append(interest)
    for work in works:
        identity = key(work.title), key(work.author or "")[-1:]
        if identity in seen or (not work.author and any(title == identity[0] for title, _ in seen)):
            continue
        reasons = sorted(_reasons(work, mentions, read), key=lambda reason: -reason.weight)[:MOST_REASONS]
        if (reasons or work.path) and not any(is_same_work(work.title, work.author, book) for book in read):
            seen.add(identity)
            suggestion = Suggestion(
                title=work.title,
                author=work.author,
                found_in="shelf" if work.path else "graph",
                path=work.path,
                score=round(sum(reason.weight for reason in reasons), 3),
                reasons=tuple(reason.text for reason in reasons) or (REASONS["unread"],),
                private=any(reason.turn for reason in reasons),
            )
            found.append(Ranked(suggestion, [reason.turn for reason in reasons if reason.turn]))
    return sorted(found, key=lambda each: (-each.suggestion.score, not each.suggestion.path, each.suggestion.title))


@lru_cache(2000)
def _phrases(text: str) -> frozenset[Words]:
    words = key(text)[:40]
    return frozenset(words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))


def _reasons(work: Work, mentions: dict[Words, list[Interest]], read: list[Book]) -> Iterator[Reason]:
    def first(name: str, needs_capital: bool, gaps_only: bool = False) -> Interest | None:
        """A title such as "Persuasion" is only a word, unless it was written as a name."""
        for interest in mentions.get(key(name), ()):
            is_meant = not needs_capital or name.split()[-1] in interest.text[1:]
            if is_meant and (interest.is_gap or not gaps_only):
                return interest
        return None

    def reason(about: str, weight: float, interest: Interest, name: str) -> Reason:
        whose = "world" if not interest.turn else "gap" if interest.is_gap else "asked"
        weight *= 1 if interest.turn else OF_THE_WORLD
        return Reason(weight * interest.priority, REASONS[about][whose].format(name=name), interest.turn)

    title = work.title.replace(";", ":").partition(":")[0]
    if named := first(title, _is_ordinary(title)):
        yield reason("title", TITLE, named, title)
    if work.author:
        surname = work.author.split()[-1]
        if interest := first(work.author, False) or (None if _is_ordinary(surname) else first(surname, False)):
            yield reason("author", AUTHOR, interest, work.author)
        if other := next((book for book in read if book.author and key(book.author) == key(work.author)), None):
            yield Reason(SAME_AUTHOR, REASONS["same_author"].format(title=other.title))
    used = [named]
    for keyword in (keyword for keyword in work.keywords if keyword not in KIN):
        last = keyword.split()[-1] if keyword.strip() else ""
        is_name = last[:1].isupper()
        interest = first(keyword, is_name and _is_ordinary(keyword), gaps_only=not is_name)
        interest = interest or (first(last, True) if is_name and not _is_ordinary(last) else None)
        if interest and interest not in used and (is_name or interest.turn):  # the world has a gap on any common word
            used.append(interest)
            yield reason("keyword", KEYWORD if is_name else KEYWORD / 2, interest, keyword)


def _is_ordinary(name: str) -> bool:
    return len(key(name)) < 2 and lexicon.is_common(name.lower().removeprefix("the "))
