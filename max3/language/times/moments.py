"""From the words that name a time to the time itself."""

from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple

from max3.events.memory import Grain, Period
from max3.language.times.clocks import (
    EARLIEST_UNSAID,
    HOUR,
    HOURS,
    minutes_meant,
    on_the_clock,
    part_of_day,
)
from max3.language.times.days import Days, days_meant, whole
from max3.language.times.durations import delta_of, length_of
from max3.language.times.mentions import Mention, mentions_in
from max3.language.times.tokens import tokens_of

Lean = Literal["future", "past"]
MINUTE = timedelta(minutes=1)
LONGEST_TEXT = 2000  # characters searched for a time
SOON = timedelta(hours=3)  # at 3 in the morning, "at 5" is not the afternoon


class When(NamedTuple):
    start: datetime
    end: datetime  # the first moment after it
    grain: Grain
    span: tuple[int, int] = (0, 0)  # character offsets in the text, with a leading "on", "at" or "in"
    also: tuple[int, int] | None = None  # those of the rest, as in "tomorrow I fly at 3"

    @property
    def period(self) -> Period:
        return Period(start=self.start, end=self.end, grain=self.grain)


def find_when(text: str, now: datetime, lean: Lean = "future") -> When | None:
    """The first time that the text names, on the clock of `now`. What repeats ("every Friday") is no one time."""
    tokens = tokens_of(text[:LONGEST_TEXT])
    found = mentions_in(tokens)
    if any(mention.repeat for mention in found):
        found = [mention for mention in found if mention.day and not mention.repeat]
    if lean == "past":  # "I ran it in 20 minutes"
        found = [m for m in found if not (m.day and m.day.name == "shift" and "ago" not in m.day.slots)]
    if not found or not (when := moment_of(found[0], now, lean)):
        return None
    spans = [(tokens[mention.places[0]].start, tokens[mention.places[-1]].end) for mention in found]
    both = found[0].joined(found[1]) if found[1:] else None
    if both and both.clock and (exact := moment_of(both, now, lean)) and exact.grain == "minute":
        return exact._replace(span=spans[0], also=spans[1])
    return when._replace(span=spans[0])


def moment_of(mention: Mention, now: datetime, lean: Lean = "future") -> When | None:
    """None if there is no such time, as on 30 February."""
    try:
        return _exact_shift(mention, now) or _chosen(_readings(mention, now, lean), mention, now, lean)
    except (OverflowError, ValueError):  # beyond the calendar
        return None


def _exact_shift(mention: Mention, now: datetime) -> When | None:
    """Hours and minutes pass whatever the clocks do. Days are counted on the calendar."""
    piece = mention.day
    if piece and piece.name == "shift" and "length" not in piece.slots:  # "in 20"
        piece = piece._replace(slots={"length": f"{piece.slots['minutes']} minutes"})
    if not piece or piece.name != "shift" or (delta := delta_of(piece.slots["length"])) is None:
        return None
    is_in_days = piece.slots.get("unit") not in (None, "hours", "minutes", "seconds")
    if is_in_days and not (delta.hours or delta.minutes):
        return None
    start = now.astimezone(UTC) + length_of(delta) * (-1 if "ago" in piece.slots else 1)
    return _minute(start.astimezone(now.tzinfo))


def _minute(start: datetime) -> When:
    return When(start, (start.astimezone(UTC) + MINUTE).astimezone(start.tzinfo), "minute")


def _days(mention: Mention, now: datetime) -> list[Days]:
    if mention.day:
        return days_meant(mention.day, now.date())
    slots = mention.part.slots if mention.part else {}
    offset = slots.get("today") or slots.get("tonight") or slots.get("yesterday")
    return [whole(now.date() + timedelta(n)) for n in ([int(offset)] if offset else [-1, 0, 1])]


def _readings(mention: Mention, now: datetime, lean: Lean) -> list[When]:
    part, zone, found = part_of_day(mention), now.tzinfo, []
    candidates = _days(mention, now)
    for days in candidates:
        if mention.clock and days.grain == "day":
            is_open = not mention.day or len(candidates) == 1  # else "on Friday at 7" is next Friday's likelier 7
            found += _clock_readings(mention, days.first, now, lean)[: None if is_open else 1]
        elif part and days.grain == "day":
            first, _, last = (on_the_clock(days.first, hour * HOUR, zone) for hour in HOURS[part])
            found.append(When(first, last, "day"))
        else:
            found.append(When(on_the_clock(days.first, 0, zone), on_the_clock(days.end, 0, zone), days.grain))
    return sorted(found, key=lambda when: when.start.timestamp())


def _clock_readings(mention: Mention, day: date, now: datetime, lean: Lean) -> list[When]:
    """The likelier of am and pm, and the other if it is near, or is a waking hour today and the first won't do."""
    likely, *others = minutes_meant(mention, now)
    found = [_minute(on_the_clock(day, likely, now.tzinfo))]
    if (again := found[0].start.replace(fold=1)).utcoffset() != found[0].start.utcoffset():
        found.append(_minute(again))  # the clocks go back, so it comes twice
    for minutes in others:
        other = _minute(on_the_clock(day, minutes, now.tzinfo))
        is_waking = minutes >= EARLIEST_UNSAID and mention.hint != "pm" and day == now.date()
        if abs(other.start - now) <= SOON or (is_waking and not _fits(found[0], now, lean)):
            found.append(other)
    return found


def _fits(when: When, now: datetime, lean: Lean) -> bool:
    return when.end.timestamp() > now.timestamp() if lean == "future" else when.start.timestamp() <= now.timestamp()


def _chosen(readings: list[When], mention: Mention, now: datetime, lean: Lean) -> When | None:
    """The nearest on the side that the sentence leans to, or failing that the nearest on the other."""
    if mention.day and mention.day.name == "weekday" and len(readings) > 2 and not (mention.clock or mention.part):
        readings = [when for when in readings if when.start.date() != now.date()]  # else they would say "today"
    ordered = readings if lean == "future" else readings[::-1]
    return next((when for when in ordered if _fits(when, now, lean)), ordered[-1] if ordered else None)
