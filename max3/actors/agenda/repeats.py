"""When a repeating entry comes round."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import count, takewhile
from typing import Any

from dateutil import rrule

from max3.events.agenda import Repeat
from max3.language.times.clocks import on_the_clock

FREQUENCIES: dict[str, Any] = {
    "days": rrule.DAILY,
    "weeks": rrule.WEEKLY,
    "months": rrule.MONTHLY,
    "years": rrule.YEARLY,
}
SHORTEST_MONTH = 28


def occurrences(repeat: Repeat, zone: tzinfo, after: datetime) -> Iterator[datetime]:
    """Every time after this one, in UTC."""
    times = _on_days(repeat, zone, after) if repeat.unit in FREQUENCIES else _at_intervals(repeat, zone, after)
    return takewhile(lambda due: not repeat.until or due.astimezone(zone).date() <= repeat.until, times)


def _at_intervals(repeat: Repeat, zone: tzinfo, after: datetime) -> Iterator[datetime]:
    first, step = on_the_clock(repeat.start, repeat.minutes, zone), timedelta(**{repeat.unit: repeat.every})
    first = first.astimezone(UTC)
    return (first + step * n for n in count(max((after - first) // step + 1, 0)))


def _on_days(repeat: Repeat, zone: tzinfo, after: datetime) -> Iterator[datetime]:
    rule: dict[str, Any] = {"byweekday": repeat.weekdays or None}
    if repeat.nth and repeat.weekdays:
        rule["bysetpos"] = repeat.nth
    elif repeat.nth:  # a month that has no 31st uses its last day
        rule = {"bymonthday": range(min(repeat.nth, SHORTEST_MONTH), repeat.nth + 1), "bysetpos": -1}
        rule["bymonth"] = repeat.start.month if repeat.unit == "years" else None
    days = rrule.rrule(FREQUENCIES[repeat.unit], datetime.combine(repeat.start, time()), repeat.every, **rule)
    for day in days.xafter(datetime.combine(after.date() - timedelta(3), time())):  # any zone, and past midnight
        if (due := on_the_clock(day.date(), repeat.minutes, zone).astimezone(UTC)) > after:
            yield due
