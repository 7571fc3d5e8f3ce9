"""Go back over what was told: all of it, a day's, a topic's, or what is coming up."""

from datetime import timedelta

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.answering.choosing import happens_in, next_time
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.requests import finding
from max3.actors.memory.facts.requests.finding import Errand
from max3.actors.memory.facts.view import View
from max3.events.conversation import Answer
from max3.events.memory import Period
from max3.language.clauses import KIND
from max3.language.clauses.dating import dated
from max3.language.clauses.requests import Request
from max3.language.clauses.tokens import Phrase, keys
from max3.language.times import Lean

MOST_LISTED = 15
INTENT = "memories"
TODAY = "today"  # in a briefing's context, if it covers the present


def review(errand: Errand, request: Request) -> Answer | None:
    view, words, rest = errand.view, errand.normal(request.slots.get("x", ())), request.slots.get("rest", ())
    match request.intent:
        case "everything":
            return everything(view)
        case "shared_by":
            return shared_by(request.slots.get("who", ()), view)
        case "last_told":
            return last_told(view)
        case "when_told":
            return when_told(finding.mentioning(words, view) or errand.meant(words), view)
        case "about":
            return about(words, view) if words else None
        case "told_on":
            found = told_on(rest, view)
        case "recap":
            found = happening(period, view) if (period := period_of(rest, view, "past")) else None
        case _:
            found = briefing(period, view) if (period := period_of(rest, view)) else None
    return found and wording.with_context(found, {wording.AGAIN: request.intent})


def briefing(period: Period, view: View) -> Answer:
    found = happening(period, view) or wording.reply("nothing_on", "unknown", INTENT)
    context = {TODAY: "yes"} if period.start <= view.now < period.end else {}
    return wording.with_context(found, context).model_copy(update={"intent": "briefing"})


def _standing(facts: list[Fact], view: View) -> list[Fact]:
    return [fact for fact in facts if view.holds(fact) or (fact.said.is_past and not view.is_superseded(fact))]


def _listing(facts: list[Fact], view: View, opening: str = "") -> Answer:
    return wording.answer(facts, view, opening, most=MOST_LISTED).model_copy(update={"intent": INTENT})


def everything(view: View) -> Answer:
    """Standing facts before passing ones, and the newest first."""
    facts = sorted(_standing(view.own[::-1], view), key=lambda fact: not fact.said.slot or bool(fact.said.when))
    return _listing(facts, view) if facts else wording.reply("nothing_told", "unknown", INTENT)


def shared_by(name: Phrase, view: View) -> Answer:
    facts = [
        fact for fact in view.borrowed if view.holds(fact) and (not name or view.member_named(keys(name)) == fact.owner)
    ]
    return _listing(facts, view) if facts else wording.reply("nothing_borrowed", "unknown", INTENT)


def last_told(view: View) -> Answer:
    facts = view.last_told()
    return _listing(facts, view) if facts else wording.reply("nothing_told", "unknown", INTENT)


def about(words: Phrase, view: View) -> Answer | None:
    time = dated(words, view.now, "past")
    facts = [fact for fact in finding.mentioning(time.rest, view) if not view.is_mistaken(fact)]
    facts = [fact for fact in facts if time.when.start <= fact.said.at < time.when.end] if time.when else facts
    return _listing(_standing(facts, view) or facts, view) if facts else None


def when_told(facts: list[Fact], view: View) -> Answer | None:
    own = sorted((fact for fact in facts if fact.owner == view.reader), key=lambda fact: fact.said.at)
    if not own:
        return None
    first, last = (wording.local_day(fact.said.at, view) for fact in (own[0], own[-1]))
    return _listing(own, view, wording.say("told_once" if first == last else "told_again", first=first, last=last))


def told_on(words: Phrase, view: View) -> Answer | None:
    if keys(words) in (("earlier",), ("earlier", "on"), ("recently",), ("lately",)):
        return everything(view)
    time = dated(words, view.now, "past")
    if not time.when or not {"earlier", "on", "about"}.issuperset(keys(time.rest)):
        return None
    facts = [
        fact for fact in view.own if time.when.start <= fact.said.at < time.when.end and not view.is_mistaken(fact)
    ]
    return (
        _listing(facts, view, wording.say("told_this")) if facts else wording.reply("nothing_then", "unknown", INTENT)
    )


def period_of(words: Phrase, view: View, lean: Lean = "future") -> Period | None:
    """Today, unless the words name another time. None if they say anything else."""
    time = dated(words, view.now, lean)
    if not (KIND.fillers | {"on", "for", "me", "like"}).issuperset(keys(time.rest)):
        return None
    if time.when and time.when.grain != "minute":
        return time.when
    start = (time.when.start if time.when else view.now).replace(hour=0, minute=0, second=0, microsecond=0)
    return Period(start=start, end=start + timedelta(days=1), grain="day")


def happening(period: Period, view: View) -> Answer | None:
    """What is dated then, in order, and after it what is done every week on that day."""
    facts = [fact for fact in (*view.around(period), *view.borrowed) if _falls_in(fact, period) and view.holds(fact)]
    facts.sort(key=lambda fact: (next_time(fact, period.start) or period).start)
    if period.grain == "day":
        facts += [fact for fact in view.under(f"{period.start:%A}".lower()) if not fact.said.when and view.holds(fact)]
    return _listing(facts, view) if facts else None


def _falls_in(fact: Fact, period: Period) -> bool:
    """What is only "in June" is not on any one day of it."""
    when = fact.said.when
    return when is not None and when.grain in ("minute", "day", period.grain) and happens_in(fact, period)
