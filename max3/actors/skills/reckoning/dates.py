"""Which day something is, and how far apart two days are."""

import calendar
from datetime import UTC, datetime, timedelta
from itertools import count

from dateutil.relativedelta import relativedelta

from max3.actors.skills.reckoning.replies import reply
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.phrasing import listed
from max3.language.templates import Grammar, Reading, Said
from max3.language.times import Lean, When, find_duration, find_when, say_duration

GRAMMAR = Grammar("clock")
REPLIES: dict[str, str] = GRAMMAR.data["replies"]
IDLE = frozenset({"the", "on", "this", "year", "day", "of", "from", "now", "today", "time", "its", "it", "is", "in"})
NEAR = ("now", "today", "tomorrow", "yesterday")
SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
WEEK = {*map(str.lower, calendar.day_name), "or", "today"}
MONTH = 31  # days: a longer wait is also given in months


def full_day(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B} {moment.year}"


def when_in(text: str, now: datetime, lean: Lean = "future") -> When | None:
    """The time that all of the text names: "Friday", but not "Friday's meeting"."""
    text = text.lower().replace("after another ", "in ").replace("in another ", "in ")
    if text in ("now", "then"):
        return When(now, now, "day") if text == "now" else None
    if len(text) == 4 and text.isdecimal():
        start = datetime(int(text), 1, 1, tzinfo=now.tzinfo)
        return When(start, start + relativedelta(years=1), "year")
    if not (when := find_when(text, now, lean)):
        return None
    left = text[: when.span[0]] + " " + text[when.span[1] :]
    if not IDLE.issuperset(Said.of(left).words):
        return None
    if "this year" in text and when.start.year != now.year:
        return find_when(text.replace("this year", ""), now.replace(month=1, day=1))
    return when


def _plural(number: int, unit: str) -> str:
    return f"{number:,} {unit if number != 1 else unit.removesuffix('s')}"


def _parts(**numbers: int) -> str:
    return listed([_plural(number, unit) for unit, number in numbers.items() if number] or ["0 days"])


def distance(start: datetime, end: datetime, unit: str, is_exact: bool) -> str:
    days, elapsed = (end.date() - start.date()).days, end.astimezone(UTC) - start.astimezone(UTC)
    if unit in SECONDS and not is_exact:
        return _plural(round(elapsed.total_seconds() / SECONDS[unit]), unit)
    if unit in ("minutes", "seconds"):
        return _plural(int(elapsed.total_seconds() // SECONDS[unit]), unit)
    if is_exact and (unit == "hours" or (not unit and elapsed < timedelta(days=2))):
        return say_duration(timedelta(minutes=round(elapsed.total_seconds() / 60)))
    if unit == "weeks":
        return _parts(weeks=days // 7, days=days % 7)
    if unit in ("working days", "weekdays", "business days"):
        odd = sum((start.weekday() + n) % 7 < 5 for n in range(1, days % 7 + 1))
        return f"{_plural(days // 7 * 5 + odd, 'weekdays')}, holidays included,"
    gap = relativedelta(end.date(), start.date())
    if unit == "months":
        return _parts(months=gap.years * 12 + gap.months, days=gap.days)
    long = _parts(years=gap.years, months=gap.months, days=gap.days)
    return (
        long if unit == "years" else _plural(days, unit or "days") + (f" ({long})" if not unit and days > MONTH else "")
    )


class Dates:
    def __init__(self, turn: Turn, said: Said, reading: Reading, context: dict[str, str]) -> None:
        self.now, self.words, self.context = turn.now, said.words, context
        self.intent, self.slots = reading
        self.lean: Lean = "past" if {"was", "did"}.intersection(said.words) else "future"

    def answer(self) -> Answer | None:
        now, slots = self.now, self.slots
        match self.intent:
            case "today" if "rest" not in slots or not set(Said.of(slots["rest"]).words) - WEEK:
                return self._say("today", now, asked="day")
            case "year" | "month" | "week":
                return self._say(self.intent, now, year=now.year, month=f"{now:%B %Y}", week=now.isocalendar().week)
            case "leap":
                return self._leap()
            case "length":
                return self._length()
            case "day" if when := self._when(slots["when"].removesuffix("'s").removesuffix("’s")):
                return self._day(when.start) if when.grain == "day" else None
            case "shift" if (length := find_duration(slots["length"])) and (when := self._when(slots["when"])):
                if Said.of(slots["length"][: length.span[0]] + slots["length"][length.span[1] :]).words:
                    return None
                is_back = slots["direction"].lower() in ("before", "prior to", "minus")
                return (
                    self._day(when.start + (-length.delta if is_back else length.delta))
                    if when.grain == "day"
                    else None
                )
            case "until" if when := self._when(slots["when"]):
                return self._from_now(when.start, when.grain == "minute")
            case "left" if (when := when_in(slots["period"].replace("the ", "this "), now)) and when.start <= now:
                return self._from_now(when.end - timedelta(days=1), False) if when.grain != "day" else None
            case "since" if when := when_in(slots["since"], now, "past"):
                if when.grain == "year" and slots.get("unit", "years").lower() == "years":
                    return self._say("years", when.start, years=_plural(abs(now.year - when.start.year), "years"))
                return self._from_now(when.start, when.grain == "minute")
            case "far" if "day" in self.context:
                return self._from_now(datetime.fromisoformat(self.context["day"]), False)
            case "between":
                return self._between()
            case "age" if (born := when_in(slots["since"], now, "past")) and born.start < now:
                years = relativedelta(now.date(), born.start.date()).years
                return self._say("age" if born.grain == "day" else "age_about", now, years=years)
        return None

    def _when(self, text: str) -> When | None:
        if text.lower() in ("that", "then") and "day" in self.context:
            return When(day := datetime.fromisoformat(self.context["day"]), day, "day")
        return when_in(text, self.now, self.lean) or when_in(text.removesuffix("s"), self.now, self.lean)

    def _say(self, name: str, moment: datetime, asked: str = "", **fields: object) -> Answer:
        context = {"day": moment.isoformat(), "asked": asked or self.intent, "unit": self.slots.get("unit", "")}
        context["slot"] = "since" if context["asked"] in ("since", "age") else "when"
        if context["asked"] not in ("day", "until", "since", "age", "leap", "length"):
            context["asked"] = "until" if self.intent == "far" else "day"
        return reply("date", REPLIES[name].format(**({"day": full_day(moment)} | fields)), "answer", **context)

    def _day(self, day: datetime) -> Answer:
        return self._say("past" if day.date() < self.now.date() else "future", day)

    def _from_now(self, moment: datetime, is_exact: bool) -> Answer:
        if not is_exact and moment.date() == self.now.date():
            return self._say("now", moment)
        start, end = sorted((self.now, moment))
        length = distance(start, end, self.slots.get("unit", "").lower(), is_exact)
        day = f"{moment:%H:%M} on {full_day(moment)}" if is_exact else full_day(moment)
        return self._say("until" if moment > self.now else "since", moment, day=day, length=length)

    def _between(self) -> Answer | None:
        first, last = (when_in(self.slots[slot], self.now) for slot in ("since", "when"))
        if not (first and last):
            return None
        if first.start > last.start and str(last.start.year) in self.slots["when"]:
            first = when_in(self.slots["since"], last.start, "past") or first  # a day with no year keeps them in order
        elif str(last.start.year) not in self.slots["when"] and self.slots["when"].lower() not in NEAR:
            last = when_in(self.slots["when"], first.start) or last
        start, end = sorted((first.start, last.start))
        is_exact = first.grain == last.grain == "minute"
        length = distance(start, end, self.slots.get("unit", "").lower(), is_exact)
        since, until = (f"{moment:%H:%M}" if is_exact else full_day(moment) for moment in (start, end))
        return reply("date", REPLIES["between"].format(length=length, since=since, day=until))

    def _leap(self) -> Answer | None:
        if not (when := when_in(self.slots.get("when", "now"), self.now)):
            return None
        year = when.start.year
        name = "next_leap" if "next leap" in " ".join(self.words) else "leap" if calendar.isleap(year) else "not_leap"
        return self._say(name, when.start, year=year, next=next(filter(calendar.isleap, count(year + 1))))

    def _length(self) -> Answer | None:
        text = self.slots["when"].lower()
        if text in ("a year", "one year", "the year", "a leap year", "a month"):
            return self._say("month_length" if "month" in text else "year_length", self.now)
        when = when_in(text, self.now) or when_in(f"in {text}", self.now)
        if not when or when.grain not in ("month", "year") or text[0].isdigit() != text.isdecimal():
            return None
        period = f"{when.start:%B %Y}" if when.grain == "month" else when.start.year
        return self._say("length", when.start, period=period, days=(when.end.date() - when.start.date()).days)
