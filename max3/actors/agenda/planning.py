"""From the time that someone named to the moment at which an entry is due."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from max3.actors.agenda.repeats import FREQUENCIES, occurrences
from max3.events.agenda import Repeat
from max3.language.times.clocks import DAY, EARLIEST_UNSAID, HOUR, HOURS, minutes_meant, on_the_clock, part_of_day
from max3.language.times.days import day_number, days_meant, month_number
from max3.language.times.mentions import Mention
from max3.language.times.moments import MINUTE, moment_of

USUAL_TIME = 9 * HOUR  # for a day without a time. The reply says so, and can be corrected
EARLY = 8 * HOUR  # only what was before this may be moved to the small hours without an "am"
NEAR = 4 * HOUR
FURTHEST = timedelta(days=100 * 365)
LONGEST_INTERVAL = 1000  # of any unit
DAY_NAMES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class Plan(NamedTuple):
    due: datetime  # in UTC
    repeat: Repeat | None = None


def plan(mention: Mention, now: datetime, was: Plan | None = None, *, needs_clock: bool = False) -> Plan | str:
    """Or the name of the question to ask. What the mention leaves out is kept from what it `was`."""
    if mention.repeat or (was and was.repeat and not mention.is_dated):
        return _repeating(mention, now, was, needs_clock)
    if not mention.pieces:
        return "ask_when"
    when = moment_of(mention, now)
    if when and mention.clock and when.start <= now < when.end:  # this very minute has begun
        when = moment_of(mention, now + MINUTE)
    if not when or when.start - now > FURTHEST:
        return "ask_impossible"
    if when.grain not in ("minute", "day"):
        if not (was and when.grain == "week"):
            return "ask_day"
        when = when._replace(start=when.start + timedelta(was.due.astimezone(now.tzinfo).weekday()))
    due, day = when.start, when.start.date()
    if was and (mention.clock or not mention.is_dated):
        day = day if mention.is_dated else was.due.astimezone(now.tzinfo).date()
        clock = _minutes(mention, now, was) or 0
        kept = on_the_clock(day, clock % DAY if mention.is_dated else clock, now.tzinfo)  # `day` is past midnight
        due = kept if kept.astimezone(UTC) > now else due
    elif when.grain != "minute":
        minutes = _minutes(mention, now, was)
        due = on_the_clock(day, USUAL_TIME if minutes is None else minutes, now.tzinfo)
        is_unsaid = minutes is None and (needs_clock or day == now.date())
        if when.end > now and (is_unsaid or due.astimezone(UTC) <= now):
            return "ask_time"
    return Plan(due.astimezone(UTC)) if due.astimezone(UTC) > now else "ask_past"


def _minutes(mention: Mention, now: datetime, was: Plan | None) -> int | None:
    """When a time is changed, "6" is the 6 o'clock that is near what it was, if either is."""
    old = None
    if was:
        local = was.due.astimezone(now.tzinfo)
        old = was.repeat.minutes if was.repeat else local.hour * HOUR + local.minute
    if mention.clock and old is not None:
        readings, is_early = minutes_meant(mention._replace(hint=None), now), mention.hint == "am" or old < EARLY
        likely = [minutes for minutes in readings if is_early or minutes >= EARLIEST_UNSAID]
        return next((minutes for minutes in likely if abs(minutes - old) <= NEAR), (likely or readings)[0])
    if mention.clock:
        return minutes_meant(mention, now)[0]
    return HOURS[part][1] * HOUR if (part := part_of_day(mention)) else old


def _repeating(mention: Mention, now: datetime, was: Plan | None, needs_clock: bool) -> Plan | str:
    minutes = _minutes(mention, now, was)
    rule = _rule(mention.repeat.slots) if mention.repeat else was.repeat.model_dump() if was and was.repeat else {}
    if rule["unit"] == "seconds" or not 1 <= rule["every"] <= LONGEST_INTERVAL:
        return "ask_interval"
    is_on_days = rule["unit"] in FREQUENCIES
    is_several = mention.repeat and "several" in mention.repeat.slots  # "twice a day"
    if minutes is None and (needs_clock or is_several) and is_on_days:
        return "ask_time"
    if minutes is None:
        minutes = USUAL_TIME if is_on_days or mention.day else now.hour * HOUR + now.minute
    rule["minutes"] = minutes % DAY if is_on_days and not rule.get("weekdays") else minutes
    if mention.repeat and not _anchor(rule, mention, now):
        return "ask_impossible"
    repeat, zone = Repeat(**rule), now.tzinfo or UTC
    if mention.repeat and is_on_days and repeat.every > 1:  # "every other Friday" begins with the coming one
        first = next(occurrences(repeat.model_copy(update={"every": 1}), zone, now), now)
        repeat = repeat.model_copy(update={"start": first.astimezone(zone).date()})
    due = next(occurrences(repeat, zone, now), None)
    return Plan(due, repeat) if due else "ask_past"


def _rule(slots: dict[str, str]) -> dict[str, Any]:
    every = float((slots.get("other") or slots.get("count") or "1") if "monthly" not in slots else 1)
    unit = slots.get("unit") or slots.get("adverb") or slots.get("monthly") or "days"
    if "unit" in slots and "spelt_nth" in slots:
        every = day_number(slots)
    if unit == "hours" and ("half_past" in slots or every % 1):
        unit, every = "minutes", (0.5 if "half_past" in slots else every) * HOUR
    if unit == "fortnights":
        unit, every = "weeks", every * 2
    if month_number(slots):
        unit = "years"
    weekdays = _weekdays(slots)
    nth = day_number(slots) if "monthly" in slots or month_number(slots) else None
    unit = "weeks" if weekdays and not nth else unit
    return {"unit": unit, "every": 0 if every % 1 else int(every), "weekdays": weekdays, "nth": nth}


def _weekdays(slots: dict[str, str]) -> tuple[int, ...]:
    if "last_weekday" in slots:
        return tuple(range(int(slots["weekday"]), int(slots["last_weekday"]) + 1))
    if numbers := slots.get("days") or slots.get("weekday") or ("5 6" if "weekend" in slots else ""):
        return tuple(map(int, numbers.split()))
    names = (slots.get("weekdays") or slots.get("plurals") or "").split()
    return tuple(sorted({DAY_NAMES.index(name[:3]) for name in names if name[:3] in DAY_NAMES}))


def _anchor(rule: dict[str, Any], mention: Mention, now: datetime) -> bool:
    """Give the rule its first day, and what that day implies: "monthly from 3 May" is on the 3rd."""
    assert mention.repeat
    start: date = now.date()
    named = mention.repeat._replace(name="date") if month_number(mention.repeat.slots) else mention.day
    if named:
        if not (found := days_meant(named, start)):
            return False
        days = next((days for days in found if days.end > start), found[-1])
        start = days.first
        if named.name == "period" and named.slots.get("which") == "this":  # "every night this week"
            start, rule["until"] = max(start, now.date()), days.end - timedelta(1)
    if rule["unit"] in ("months", "years") and not rule["nth"]:
        rule["nth"] = start.day
    if rule["unit"] == "weeks" and not rule["weekdays"]:
        rule["weekdays"] = (start.weekday(),)
    rule["start"] = start
    return not rule["nth"] or 0 < abs(rule["nth"]) <= (4 if rule["weekdays"] else 31)
