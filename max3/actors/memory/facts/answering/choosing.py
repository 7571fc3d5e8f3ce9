"""Of the facts that fit a question, those of the time that it asks about."""

from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.matching.rules import Match, best
from max3.actors.memory.facts.view import View
from max3.events.memory import Period
from max3.language.clauses import KIND
from max3.language.clauses.questions import Query
from max3.language.clauses.slots import CAREERS, SINGLE
from max3.language.clauses.tokens import keys
from max3.language.lexicon import lemma
from max3.language.meaning import roots
from max3.language.words import stem


def chosen(query: Query, found: list[Match], view: View) -> list[Fact]:
    is_literal = any(
        KIND.former.intersection(keys(match.fact.subject + match.fact.object), keys(query.said)) for match in found
    )
    if query.period:
        return best([match for match in found if _is_during(match.fact, query, query.period, view)])
    if query.is_former and not is_literal:
        retired = [match for match in found if not query.before and "retired" in match.fact.keys]
        return _earlier(query, found, view) or best(retired)
    holding = [match for match in found if view.holds(match.fact)]
    asks_for_several = query.wants == "what" and any(lemma(key, "noun") not in (key, None) for key in query.category)
    current = [match.fact for match in holding] if asks_for_several else best(holding)
    ended = best([match for match in found if not view.holds(match.fact)])
    if not current:
        return ended if query.is_past or query.wants == "whether" else []
    if query.is_past and query.wants != "when" and current[0].said.slot in CAREERS:
        return [fact for fact in ended if fact.said.slot == current[0].said.slot] + current
    return _occasions(query, current, view)


def next_time(fact: Fact, now: datetime) -> Period | None:
    """A birthday comes round again."""
    when = fact.said.when
    if not when or when.grain != "day" or not fact.is_annual:
        return when
    years = (relativedelta(years=now.year - when.start.year + ahead) for ahead in (0, 1))
    shifted = (Period(start=when.start + shift, end=when.end + shift, grain="day") for shift in years)
    return next(period for period in shifted if period.end.date() > now.date())


def happens_in(fact: Fact, period: Period) -> bool:
    if not (when := next_time(fact, period.start)):
        return False
    if when.grain == "minute":
        return period.start <= when.start < period.end
    if _is_part_of_a_day(when) and _is_part_of_a_day(period):
        return when.start < period.end and period.start < when.end
    return when.start.date() <= _last_day(period) and period.start.date() <= _last_day(when)  # wherever one now is


def _last_day(period: Period) -> date:
    return max(period.start, period.end - timedelta(seconds=1)).date()


def _is_part_of_a_day(period: Period) -> bool:
    return period.start.date() == period.end.date()


def _is_during(fact: Fact, query: Query, period: Period, view: View) -> bool:
    """An occasion must fall in the period, and a state overlap it."""
    said = fact.said
    is_occasion = said.when and said.slot not in SINGLE - {"time"}
    asks_what_is_on = not query.words and query.verb in KIND.light_verbs | {"doing", ""}
    if is_occasion or (asks_what_is_on and not said.slot):
        return not view.is_superseded(fact) and (happens_in(fact, period) or _is_a_habit_then(fact, query))
    is_long_ago = said.is_past and not said.when
    return not is_long_ago and fact.since < period.end and period.start < view.until(fact)


def _is_a_habit_then(fact: Fact, query: Query) -> bool:
    """ "I swim on Tuesdays", for "on Tuesday"."""
    said, asked = set(map(stem, fact.predicate)), [key for key in query.period_words if not key[0].isdigit()]
    return any(map(str.isalpha, asked)) and all(roots(key) & said for key in asked)


def _earlier(query: Query, found: list[Match], view: View) -> list[Fact]:
    """What held before the value that is named, or else before now."""
    named = {stem(key) for key in query.before}
    facts = [match.fact for match in found]
    later = [fact for fact in facts if named and named <= fact.value]
    ended = [fact for fact in best([m for m in found if not view.holds(m.fact)]) if fact not in later]
    if named:
        ended = [fact for fact in ended if later and (fact.seq < later[0].seq or fact.said.is_past)]
    ended.sort(key=lambda fact: (not fact.said.is_past, fact.seq), reverse=True)
    return ended[:1] if named else ended


def _occasions(query: Query, facts: list[Fact], view: View) -> list[Fact]:
    """Of several dated ones, the coming ones for "when is", and the latest for "when did I last"."""
    dated = [(when.end, fact) for fact in facts if (when := next_time(fact, view.now))]
    if query.wants not in ("when", "interval") or not dated:
        return facts
    dated.sort(key=lambda pair: pair[0])
    past = [fact for end, fact in reversed(dated) if end <= view.now or _had_begun(fact)]
    coming = [fact for end, fact in dated if end > view.now]
    wanted = (past if query.is_past else coming) or coming or past
    return wanted[:1] if query.wants == "interval" or not {"last", "next"}.isdisjoint(keys(query.said)) else wanted


def _had_begun(fact: Fact) -> bool:
    """When it was told."""
    return fact.said.when is not None and fact.said.when.start <= fact.said.at
