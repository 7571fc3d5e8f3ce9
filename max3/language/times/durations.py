"""Lengths of time."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from max3.language.patterns import Match
from max3.language.times.mentions import TEMPLATES
from max3.language.times.tokens import tokens_of

SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800, "fortnights": 1_209_600}
MONTHS = {"months": 1, "years": 12}
DAYS_A_MONTH = 30  # for a fraction of one, and where a length is not counted from any date
LETTERS = {"h": "hours", "m": "minutes", "s": "seconds"}
VAGUE = {"couple": 2, "few": 3, "quarters": 0.75, "half": 0.5, "quarter": 0.25}
LONGEST = timedelta(days=365_000)  # a longer one would leave the calendar


class Duration(NamedTuple):
    length: timedelta
    delta: relativedelta  # the same in calendar months and days, to add to a date
    span: tuple[int, int]  # character offsets in the text


def find_duration(text: str) -> Duration | None:
    tokens = tokens_of(text)
    for place, delta in durations_in([token.word for token in tokens]):
        return Duration(length_of(delta), delta, (tokens[place[0]].start, tokens[place[-1]].end))
    return None


def durations_in(words: Sequence[str]) -> Iterator[tuple[range, relativedelta]]:
    for match in TEMPLATES.find("durations", words):
        delta, place = delta_of(match.slots["length"]), match.places["length"]
        if delta is None or (match.slots["length"] == "a second" and place.stop < len(words)):
            continue  # "a second timer"
        if "minutes" in match.slots and delta.hours and not delta.minutes:  # "an hour twenty"
            delta, place = delta + relativedelta(minutes=int(match.slots["minutes"])), match.place
        yield place, delta


def delta_of(length: str) -> relativedelta | None:
    """What a `{length}` slot comes to."""
    words, months, seconds = length.split(), 0.0, 0.0
    for amount in TEMPLATES.find("amounts", words):
        said = [words[n] for n in amount.place]
        unit = amount.slots.get("unit") or LETTERS.get(said[-1], "hours")
        count = _count(amount, said)
        months, seconds = months + count * MONTHS.get(unit, 0), seconds + count * SECONDS.get(unit, 0)
    seconds += round(months % 1 * DAYS_A_MONTH) * SECONDS["days"]
    if seconds / SECONDS["days"] + months * DAYS_A_MONTH > LONGEST.days:
        return None
    return relativedelta(months=int(months), seconds=round(seconds))


def _count(amount: Match, said: list[str]) -> float:
    extra = VAGUE.get(said[-1], 0)  # "an hour and a half"
    vague = next((VAGUE[word] for word in said[:-1] if word in VAGUE), 1)
    return float(amount.slots.get("count", vague)) + extra


def length_of(delta: relativedelta) -> timedelta:
    days = delta.years * 365 + delta.months * DAYS_A_MONTH + delta.days
    return timedelta(days=days, hours=delta.hours, minutes=delta.minutes, seconds=delta.seconds)
