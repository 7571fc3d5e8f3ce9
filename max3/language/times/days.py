"""Which days some words could mean. Where there are several, the tense of the sentence chooses."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.easter import easter
from dateutil.relativedelta import TH, relativedelta

from max3.events.memory import Grain
from max3.language.patterns import Match
from max3.language.times.durations import delta_of

Slots = dict[str, str]
OFFSETS = {"last": -1, "this": 0, "next": 1}
SIZES = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
LEAP_GAP = 8  # the most years between one 29 February and the next
SATURDAY = 5


class Days(NamedTuple):
    first: date
    end: date  # the day after the last
    grain: Grain


def days_meant(piece: Match, today: date) -> list[Days]:
    """In order. An impossible date has none."""
    return list(_READERS[piece.name](piece.slots, today))


def whole(first: date, grain: Grain = "day") -> Days:
    return Days(first, first + SIZES[grain], grain)


def day_number(slots: Slots) -> int:
    return int((slots.get("nth") or slots.get("spelt_nth") or slots.get("last") or slots["day"]).rstrip("stndrh"))


def month_number(slots: Slots) -> int | None:
    return int(month) if (month := slots.get("month") or slots.get("month_unsure")) else None


def _near(slots: Slots, today: date) -> Iterable[Days]:
    return [whole(today + timedelta(int(slots["near"])))]


def _weekday(slots: Slots, today: date) -> Iterable[Days]:
    if "near" in slots:
        ahead = int(slots["near"])
    else:
        weekday = int(slots.get("weekday") or slots["weekday_short"])
        ahead = (weekday - today.weekday()) % 7
    day = today + timedelta(ahead)
    if "week" in slots:
        return [whole(today + timedelta(weekday - today.weekday(), weeks=int(slots["week"])))]
    if "length" in slots or "weekly" in slots:  # "a week on Friday", "Friday week"
        delta = delta_of(slots.get("length", "a week"))
        return [] if delta is None else [whole(day + delta)]
    offsets = {"next": [0 if ahead else 1], "last": [-1], "this": [-1, 0] if ahead else [0]}
    return [whole(day + timedelta(weeks=n)) for n in offsets.get(slots.get("which", ""), [-1, 0, 1])]


def _years(slots: Slots, today: date, reach: int = 1) -> Iterable[int]:
    if "year" in slots:
        return [int(slots["year"].replace("oh", "0").replace(" ", ""))]
    if "which" in slots:
        return [today.year + OFFSETS[slots["which"]]]
    return range(today.year - reach, today.year + reach + 1)


def _date(slots: Slots, today: date) -> Iterable[Days]:
    if written := slots.get("iso") or slots.get("numeric") or slots.get("short"):
        return _written(written, today)
    day = day_number(slots)
    if month := month_number(slots):
        found = _real((year, month, day) for year in _years(slots, today, LEAP_GAP if day == 29 else 1))
    else:
        offsets = [int(slots["month_offset"])] if "month_offset" in slots else range(-2, 3)
        found = _real((month.year, month.month, day) for month in (today + relativedelta(months=n) for n in offsets))
    return found


def _written(text: str, today: date) -> list[Days]:
    """The day comes before the month, unless that can't be."""
    numbers = [int(part) for part in text.replace("/", "-").replace(".", "-").split("-")]
    if numbers[0] > 99:
        return _real([(numbers[0], numbers[1], numbers[2])])
    day, month = numbers[:2] if numbers[1] <= 12 else numbers[1::-1]
    years = numbers[2:] or [today.year - 1, today.year, today.year + 1]
    if years[0] < 100:
        years = [years[0] + (2000 if years[0] <= today.year % 100 + 20 else 1900)]
    return _real((year, month, day) for year in years)


def _real(dates: Iterable[tuple[int, int, int]]) -> list[Days]:
    found = []
    for numbers in dates:
        with suppress(ValueError, OverflowError):
            found.append(whole(date(*numbers)))
    return found


def _each_year(slots: Slots, today: date, days_in: Callable[[int], Days], has_year: bool) -> Iterable[Days]:
    """ "Last June" is the latest June that is over, and "June last year" is that year's."""
    if has_year or slots.get("which", "this") == "this":
        return [days_in(year) for year in _years(slots, today)]
    found = [days_in(year) for year in _years({}, today)]
    if slots["which"] == "next":
        return [days for days in found if days.first > today][:1]
    return [days for days in found if days.end <= today][-1:]


def _holiday(slots: Slots, today: date) -> Iterable[Days]:
    anchor, day, *weekday = slots["holiday"].split()

    def days_in(year: int) -> Days:
        if anchor.isdigit():
            first = date(year, int(anchor), int(day))
            return whole(first + relativedelta(weekday=int(weekday[0])) if weekday else first)
        feast = easter(year) if anchor == "easter" else date(year, 11, 1) + relativedelta(weekday=TH(4))
        return whole(feast + timedelta(int(day)))

    return _each_year(slots, today, days_in, "year" in slots or "of_year" in slots)


def _month(slots: Slots, today: date) -> Iterable[Days]:
    month = month_number(slots) or today.month
    return _each_year(slots, today, lambda y: whole(date(y, month, 1), "month"), "year" in slots or "of_year" in slots)


def _year(slots: Slots, today: date) -> Iterable[Days]:
    return [whole(date(year, 1, 1), "year") for year in _years(slots, today)]


def _period(slots: Slots, today: date) -> Iterable[Days]:
    name, monday = slots.get("period", "weekend"), today - timedelta(today.weekday())
    offset = int(slots["beyond"]) if "beyond" in slots else OFFSETS[slots.get("which", "this")]
    if name == "weekend":
        saturdays = [monday + timedelta(SATURDAY, weeks=n) for n in ([offset] if offset else [-1, 0])]
        return [Days(saturday, saturday + timedelta(2), "day") for saturday in saturdays]
    starts: dict[Grain, date] = {"week": monday, "month": today.replace(day=1), "year": date(today.year, 1, 1)}
    grain = next(grain for grain in starts if grain == name)
    days = whole(starts[grain] + SIZES[grain] * offset, grain)
    if "edge" in slots:
        return [whole(days.first if slots["edge"] == "start" else days.end - timedelta(1))]
    return [days]


def _shift(slots: Slots, today: date) -> Iterable[Days]:
    """ "Three months ago" is no particular day."""
    if (delta := delta_of(slots["length"])) is None:
        return []
    if "ago" not in slots:
        return [whole(today + delta)]
    day = today - delta
    if delta.days:
        return [whole(day)]
    return [whole(day.replace(day=1), "month") if delta.months else whole(date(day.year, 1, 1), "year")]


_READERS = {
    "near": _near,
    "weekday": _weekday,
    "date": _date,
    "holiday": _holiday,
    "month": _month,
    "year": _year,
    "period": _period,
    "shift": _shift,
}
