"""Take the time out of a clause, and fix it while "tomorrow" still means what it did."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from max3.events.memory import Period
from max3.language.clauses import DEFINITE, KIND
from max3.language.clauses.namesakes import NAMES, is_someone_at
from max3.language.clauses.tokens import Phrase, Word, bare, has_any, is_content, key_at, offsets, written
from max3.language.times import Lean, find_when, say_when

OPENS_A_NAME = DEFINITE | KIND.indefinite | KIND.naming | {"'s"}
ANOTHER_YEAR = 4  # a leap year, so that 29 February can be moved to it


class Dated(NamedTuple):
    rest: Phrase
    said: Phrase = ()  # the words that named the time
    when: Period | None = None
    bound: str = ""  # "since", "until" and the like

    @property
    def is_relative(self) -> bool:
        is_named = len(self.said) == 2 and self.said[0].key == "in"  # "in June", as against "in two weeks"
        return has_any(self.said[1:] if is_named else self.said, KIND.relative)


def dated(words: Phrase, now: datetime, lean: Lean) -> Dated:
    when = find_when(written(_without_people(words)), now, lean)
    if not when:
        return Dated(words)
    spans = [span for span in (when.span, when.also) if span]
    places = [n for n, start in enumerate(offsets(words)) if any(first <= start < last for first, last in spans)]
    if not places or _is_modifier(words, places[0], places[-1]):
        return Dated(words)
    said, previous = tuple(words[n] for n in places), key_at(words, places[0] - 1)
    bound = previous if previous in KIND.bounds else ""
    if bound or previous in ("for", "to"):
        places.append(places[0] - 1)
    return Dated(bare(tuple(word for n, word in enumerate(words) if n not in places)), said, when.period, bound)


def _without_people(words: Phrase) -> Iterator[Word]:
    """April is blanked out of "who is April", and every word keeps its place."""
    said = [word.text for word in words]
    for n, word in enumerate(words):
        is_someone = word.key.lower() in NAMES.timely_names and is_someone_at(said, n)
        yield word._replace(text="x" * len(word.text)) if is_someone else word


def _is_modifier(words: Phrase, first: int, last: int) -> bool:
    """As in "my 3pm meeting", "a 2019 Fiesta" and "Friday's train"."""
    following = key_at(words, last + 1)
    return following == "'s" or (key_at(words, first - 1) in OPENS_A_NAME and is_content(following))


def in_full(when: Period, now: datetime, bound: str = "") -> str:
    """With the year, since it will be read in other years."""
    text = say_when(when.start, when.grain, now.replace(year=ANOTHER_YEAR))
    return f"{bound} {text.partition(' ')[2]}" if bound else text
