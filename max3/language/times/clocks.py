"""Which time of day some words could mean."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from max3.language.times.mentions import DATA, Mention

HOURS: dict[str, list[int]] = DATA["hours"]
HOUR, HALF_DAY, DAY = 60, 720, 1440  # in minutes
# With no am or pm said, an earlier hour than this is in the afternoon: few plan anything for 5 in the morning.
EARLIEST_UNSAID, EARLIEST_WAKING = 7 * HOUR, 4 * HOUR
NIGHT_ENDS = 5 * HOUR  # "tonight at 1" is after midnight


def on_the_clock(day: date, minutes: int, zone: tzinfo | None) -> datetime:
    """A time that the clocks skip becomes the one an hour later, and one that they repeat is the first of the two."""
    wall = datetime.combine(day, time(), zone) + timedelta(minutes=minutes)
    before = (wall - timedelta(days=1)).utcoffset() or timedelta()
    if wall.astimezone(UTC).astimezone(zone).replace(tzinfo=None) == wall.replace(tzinfo=None):
        return wall
    return (wall.replace(tzinfo=UTC) - before).astimezone(zone)


def part_of_day(mention: Mention) -> str | None:
    if mention.part:
        is_night = "tonight" in mention.part.slots or "yesterday" in mention.part.slots
        return mention.part.slots.get("part", "night" if is_night else "morning")
    return mention.repeat.slots.get("part") if mention.repeat else None


def minutes_meant(mention: Mention, now: datetime) -> list[int]:
    """Minutes after midnight: one reading, or the morning's and the evening's with the likelier first."""
    slots, part = mention.clock.slots if mention.clock else {}, part_of_day(mention)
    hour, minute = _hour_and_minute(slots)
    if hour is None:  # "at ten past"
        return [minute % HOUR + HOUR * (now.hour + (minute % HOUR <= now.minute))]
    if "noon" in slots or int(hour) > 12 or (hour[0] == "0" and slots.get("meridiem") != "pm"):
        return [int(hour) * HOUR + minute]
    early = int(hour) % 12 * HOUR + minute
    late = early + HALF_DAY
    if part == "night" and early < NIGHT_ENDS and slots.get("meridiem") != "pm":
        return [early + DAY]
    if "meridiem" in slots:
        return [early if slots["meridiem"] == "am" else late]
    if part:
        return [early if part == "morning" else late]
    if mention.hint == "am" and early >= EARLIEST_WAKING:
        return [early]
    if mention.hint == "pm" or early < EARLIEST_WAKING:
        return [late, early]
    return [early, late] if early >= EARLIEST_UNSAID else [late, early]


def _hour_and_minute(slots: dict[str, str]) -> tuple[str | None, int]:
    """The hour as it was written, since "06:30" is not in doubt as "6:30" is."""
    if written := slots.get("colon") or slots.get("dotted"):
        hour, minute = written.replace(".", ":").split(":")[:2]
        return hour, int(minute)
    if packed := slots.get("packed"):
        return packed[:-2], int(packed[-2:])
    names = ("minute", "digit", "minutes", "round", "fraction", "half_past")
    minutes = next((int(slots[name]) for name in names if name in slots), 0)
    said = slots.get("hour") or slots.get("hour12") or slots.get("noon")
    return said, -minutes if slots.get("side") == "to" else minutes
