"""Names that are also ordinary words: Will and "will", April and the month, Bill and the gas bill."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Literal

from max3.language import lexicon, load
from max3.language.clauses import CLOSED, DETERMINERS, KIND

NAMES = SimpleNamespace(**{name: frozenset(words.split()) for name, words in load("namesakes").items()})
Use = Literal["name", "thing"]


def is_someone_at(said: Sequence[str], n: int) -> bool:
    """Whether its neighbours make a person of a month or a modal. `said` are words as they were typed."""
    previous, following = _at(said, n - 1), _at(said, n + 1)
    if _is_pinned(said, n):
        return False
    is_asked_after = previous in KIND.be | {"'s"} and _at(said, 0) in NAMES.asking_after
    is_inflected = lexicon.is_mostly(following, "verb") and lexicon.base_form(following) != following
    is_subject = following in NAMES.after_a_name or (is_inflected and not following.endswith("ing"))
    return is_asked_after or is_subject or previous in NAMES.before_a_name


def is_no_modal(said: Sequence[str], n: int) -> bool:
    """Of "will" and "may". A capital is enough, unless it opens a sentence."""
    previous = _at(said, n - 1)
    if previous in KIND.subjects or _is_pinned(said, n):
        return False
    is_capital = said[n].istitle() and previous not in ("", ".", ",")
    is_last = n == len(said) - 1 and (not n or previous in KIND.prepositions)
    return is_capital or is_last or previous in KIND.copulas or is_someone_at(said, n)


def use_at(said: Sequence[str], n: int) -> Use | None:
    """None where it could be either, as in a transcript with no capitals."""
    previous = _at(said, n - 1)
    is_modified = _at(said, n - 2) in DETERMINERS and previous not in CLOSED | KIND.male | KIND.female | KIND.people
    if said[n].islower():
        return "thing" if previous in DETERMINERS or is_modified else None
    return "name" if said[n].istitle() and previous not in DETERMINERS else None


def _is_pinned(said: Sequence[str], n: int) -> bool:
    """As a thing or a date: "my will", "in May", "May 5th"."""
    previous, following = _at(said, n - 1), _at(said, n + 1)
    is_dated = previous in NAMES.before_a_month or previous[:1].isdigit() or following[:1].isdigit()
    is_a_month = is_dated and _at(said, n) in NAMES.timely_names and following != "'s"
    return is_a_month or previous in DETERMINERS - {"that"}


def _at(said: Sequence[str], n: int) -> str:
    return said[n].lower() if 0 <= n < len(said) else ""
