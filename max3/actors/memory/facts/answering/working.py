"""What follows from a fact's date: the day of the week, the days to go, an age."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from max3.actors.memory.facts.answering.choosing import next_time
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wording import local_day, say
from max3.events.memory import Grain, Period
from max3.language.clauses.dating import in_full
from max3.language.clauses.questions import Query
from max3.language.clauses.tokens import content, keys, tokens
from max3.language.phrasing import counted, sentence
from max3.language.times import say_duration

MINUTE = timedelta(minutes=1)
LONGEST_CLOCK_WORD = 4  # "noon", "half past"; a longer one names a day or a month
FORTNIGHT = 14  # days; anything shorter is not worth giving in weeks


def working(asked: Query, facts: list[Fact], view: View) -> str:
    fact, today = facts[0], view.now.date()
    if not (when := next_time(fact, view.now)):
        return _day_of_telling(asked, fact, view)
    start = (when.start.astimezone(view.now.tzinfo) if when.grain == "minute" else when.start).date()
    if asked.wants == "age" and fact.said.slot != "age":
        years = relativedelta(today, start).years + (not {"next", "turning"}.isdisjoint(keys(asked.said)))
        return say({"day": "age", "year": "age_either"}.get(when.grain, "age_roughly"), years=years, younger=years - 1)
    if asked.wants == "interval" and when.grain == "minute" and MINUTE <= when.start - view.now < timedelta(days=1):
        return say("is_ahead", length=say_duration((when.start - view.now) // MINUTE * MINUTE))
    if asked.wants == "interval":
        length = _length(min(today, start), max(today, start), when.grain, in_weeks="weeks" in keys(asked.said))
        return say("is_today" if start == today else "is_ahead" if start > today else "is_behind", length=length)
    if asked.wants == "when" and len(facts) == 1 and _needs_spelling_out(asked, fact, when):
        return sentence(say("falls_on", date=in_full(when, view.now)))
    return ""


def _day_of_telling(asked: Query, fact: Fact, view: View) -> str:
    """It is the best there is for "when did I move?", if no date was given."""
    is_undated = asked.wants == "when" and asked.is_past and not any(key[0].isdigit() for key in fact.predicate)
    return say("told_so", day=local_day(fact.said.at, view)) if is_undated and fact.owner == view.reader else ""


def _length(start: date, end: date, grain: Grain, in_weeks: bool) -> str:
    if grain in ("month", "year"):
        gap = relativedelta(end, start)
        return f"about {gap.years} years" if gap.years > 1 else f"about {gap.years * 12 + gap.months} months"
    days = (end - start).days
    weeks = f", or {days // 7} weeks and {days % 7} days," if in_weeks and days >= FORTNIGHT else ""
    return counted(days, "day") + weeks


def _needs_spelling_out(asked: Query, fact: Fact, when: Period) -> bool:
    """ "On 9 March" does. A time of day doesn't, nor a date that is already in full."""
    is_about_a_date = fact.said.slot == "time" or not {"date", "day"}.isdisjoint(keys(asked.said))
    names_a_day = any(key.isalpha() and len(key) > LONGEST_CLOCK_WORD for key in content(tokens(fact.said.time)))
    return is_about_a_date and names_a_day and str(when.start.year) not in fact.said.time
