"""Whether a fact has the very value that a yes-or-no question names. One that is only like it settles nothing."""

import calendar

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.matching.coverage import Coverage
from max3.actors.memory.facts.view import View
from max3.language.clauses.questions import Query
from max3.language.clauses.tokens import content
from max3.language.meaning import Nearness, is_kind
from max3.language.words import stem

WEEKDAYS, MONTHS = (
    frozenset(stem(name.lower()) for name in names if name) for names in (calendar.day_name, calendar.month_name)
)
PARTS_OF_DAY = frozenset(map(stem, ("morning", "afternoon", "evening")))  # a night may be an evening
RANGES = frozenset({"from", "until", "till", "between", "through", "since", "before", "after"})


def has_the_value(asked: Query, fact: Fact, view: View, nearness: Nearness) -> bool:
    """The embedding model may vouch for what is asked about, but it finds "tiny" as near to "big" as "large" is."""
    value = set(asked.words) - set(content(asked.subject))
    value = {word for word in value if not any(is_kind(key, word) for key in content(fact.object))}  # an instrument
    readings = view.readings(fact.subject, fact.owner, fact.seq)
    is_there = any(value.isdisjoint(Coverage(asked, fact, each, view, nearness).missing) for each in readings)
    return is_there and not _is_another_time(asked, fact)


def _is_another_time(asked: Query, fact: Fact) -> bool:
    """A habit or a birthday holds all year, so only its words say that it is not on the day that is asked."""
    if not RANGES.isdisjoint(fact.keys):
        return False
    wanted, said = set(map(stem, asked.period_words)), set(map(stem, fact.keys))
    pairs = [(wanted & kind, said & kind) for kind in (WEEKDAYS, MONTHS, PARTS_OF_DAY)]
    if wanted & said & MONTHS:
        pairs.append((_days(wanted), _days(said)))
    return any(one and other and one.isdisjoint(other) for one, other in pairs)


def _days(words: set[str]) -> set[str]:
    """Of the month, with or without "th"."""
    return {digits for word in words if (digits := word.rstrip("stndrh")).isdigit() and len(digits) <= 2}
