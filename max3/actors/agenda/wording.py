"""Entries and messages in words. `data/agenda_phrases.toml` holds the sentences."""

import calendar
import math
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from max3.actors.agenda.book import Entry
from max3.events.agenda import EntrySet, MessageLeft, Repeat
from max3.language import load
from max3.language.phrasing import capitalised, listed
from max3.language.times import say_duration, say_when

_DATA = load("agenda_phrases")
_YOURS = _DATA["second_person"]
_MINE = re.compile(rf"(?<![\w'’.-])(?:{'|'.join(_YOURS)})(?![\w'’-]|\.\w)".replace("i'", "i['’]?"), re.IGNORECASE)
_YOURS = {mine.replace("'", ""): yours for mine, yours in _YOURS.items()}
LATE = timedelta(minutes=1)  # any sooner is the ordinary delay of delivering it
WEEKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)
MOST_NAMED = 5


def say(phrase: str, **fields: object) -> str:
    return capitalised(_DATA["say"][phrase].format(**fields))


def second_person(text: str) -> str:
    return _MINE.sub(lambda mine: _YOURS[mine[0].lower().replace("'", "").replace("’", "")], text)


def when(due: datetime, now: datetime) -> str:
    local = due.astimezone(now.tzinfo)
    days = (local.date() - now.date()).days
    if days == 0:
        return f"today at {local:%H:%M}"
    day = say_when(local, "day", now)
    if abs(days) == 1:
        day = f"{'tomorrow' if days > 0 else 'yesterday'}, {day.removeprefix('on ')},"
    return f"{day} at {local:%H:%M}"


def how_often(repeat: Repeat) -> str:
    unit, names = repeat.unit, [calendar.day_name[day] for day in repeat.weekdays]
    every = {1: f"every {unit[:-1]}", 2: f"every other {unit[:-1]}"}.get(repeat.every, f"every {repeat.every} {unit}")
    if repeat.nth and unit == "months":
        every = f"on the {_ordinal(repeat.nth)} {names[0] if names else 'day'} of {every}"
    elif names:
        days = {WEEKDAYS: "weekday", WEEKEND: "Saturday and Sunday"}.get(repeat.weekdays) or listed(names)
        every = f"every {days}" if repeat.every == 1 else f"{every} on {days}"
    return every + (f" until {repeat.until.day} {repeat.until:%B}" if repeat.until else "")


def _ordinal(number: int) -> str:
    ending = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}" if number > 0 else "last"


def bare_when(due: datetime, now: datetime) -> str:
    """To follow "for" or "from"."""
    return when(due, now).removeprefix("on ")


def repeating(repeat: Repeat | None) -> str:
    return say("repeats", often=how_often(repeat)) if repeat else ""


def purpose(made: EntrySet) -> str:
    """As in "to ring the vet"."""
    subject = second_person(made.subject)
    if not made.link:
        return f"about “{subject}”" if subject else ""
    return f"{'about' if made.link == 'event' else made.link} {subject}"


def name(made: EntrySet) -> str:
    """What follows "your": "pasta timer", "07:00 alarm" or "reminder to ring the vet"."""
    if made.kind == "timer" and not (made.link and made.subject):
        length = re.sub(r"s\b|,| and", "", say_duration(made.due - made.at))
        return f"{made.subject or length} timer"
    if made.kind == "alarm" and not (made.link == "to" and made.subject):
        return f"{second_person(made.subject)} alarm".strip().removeprefix("your ")
    return f"{made.kind} {purpose(made)}".strip()


def time_left(entry: Entry, now: datetime) -> str:
    seconds = (entry.due - now).total_seconds() if entry.due else entry.left or 0
    return say_duration(timedelta(seconds=math.ceil(seconds)))


def described(entry: Entry, now: datetime) -> str:
    made = entry.made
    if entry.left is not None:
        return say("is_paused", name=name(made), left=time_left(entry, now))
    if not entry.due and not entry.rang:
        return say("is_over", name=name(made))
    if not entry.due or (entry.due <= now and not made.repeat):
        return say("was_due", name=name(made), when=when(entry.due or (entry.rang or made).due, now))
    if made.kind == "timer":
        return say("has_left", name=name(made), left=time_left(entry, now))
    due = next(entry.coming(now), entry.due)
    return say("is_due", name=name(made), when=bare_when(due, now), repeats=repeating(made.repeat))


def announcement(made: EntrySet, due: datetime, now: datetime) -> str:
    text = say(f"ring_{made.kind}", name=name(made), subject=second_person(made.subject))
    return f"{text} {say('late', when=when(due, now))}" if now - due > LATE else text


def passed_on(message: MessageLeft, now: datetime) -> str:
    """In the sender's own words. It says when they were said, since a "tomorrow" in them is counted from then."""
    text = say(f"pass_{message.manner}", sender=message.sender.title(), text=message.text)
    return f"{text} {say('left_at', when=when(message.at, now))}" if now - message.at > LATE else text


def names(entries: Sequence[Entry], now: datetime, joiner: str) -> str:
    """With their times, where their names don't tell them apart."""
    found = [name(entry.made) for entry in entries]
    if len(set(found)) < len(found):
        found = [f"{name(entry.made)} {when(entry.due or entry.made.due, now)}" for entry in entries]
    return listed([f"the {each}" for each in found], MOST_NAMED, joiner)
