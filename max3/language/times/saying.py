"""Times in words."""

from datetime import datetime, timedelta

from max3.events.memory import Grain, Period
from max3.language.phrasing import counted

UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def say_when(start: datetime, grain: Grain, now: datetime) -> str:
    """As in "on Tuesday 9 March at 19:00", on the clock of `now`, and with the year if it is another."""
    start = start.astimezone(now.tzinfo) if grain == "minute" else start  # a day is the same day in any zone
    year = "" if start.year == now.year else f" {start.year}"
    day = f"{start.day} {start:%B}{year}"
    return {
        "minute": f"on {start:%A} {day} at {start:%H:%M}",
        "day": f"on {start:%A} {day}",
        "week": f"in the week of {day}",
        "month": f"in {start:%B}{year}",
        "year": f"in {start.year}",
    }[grain]


def say_period(period: Period, now: datetime) -> str:
    """A run of days, such as a weekend, is given by both of its ends."""
    first, last = (say_when(end, period.grain, now) for end in (period.start, period.end - timedelta(seconds=1)))
    if period.grain != "day" or first == last:
        return first
    return f"from {first.removeprefix('on ')} to {last.removeprefix('on ')}"


def say_duration(length: timedelta) -> str:
    """As in "1 hour, 5 minutes and 30 seconds"."""
    left, parts = round(abs(length.total_seconds())), []
    for unit, size in UNITS:
        count, left = divmod(left, size)
        if count:
            parts.append(counted(count, unit))
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else "".join(parts) or "0 seconds"
