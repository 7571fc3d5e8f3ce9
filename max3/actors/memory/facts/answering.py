"""Answer a question from the asker's own facts and those shared with them."""

from dateutil.relativedelta import relativedelta

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.choosing import chosen, next_time
from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.matching import best, matches
from max3.actors.memory.facts.nearest import nearest
from max3.actors.memory.facts.updates import updates
from max3.actors.memory.facts.view import View
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Focus
from max3.language.clauses import CLOSED
from max3.language.clauses.dating import in_full
from max3.language.clauses.follow_ups import completions
from max3.language.clauses.nouns import ME, is_name, is_someone
from max3.language.clauses.questions import Query, content, core, query
from max3.language.clauses.referents import Referents
from max3.language.clauses.requests import REPLIES
from max3.language.clauses.slots import SINGLE
from max3.language.clauses.statements import first_thing
from max3.language.clauses.tokens import keys, tokens, written
from max3.language.meaning import Nearness
from max3.language.phrasing import day, sentence

ASKED, PLACE = "asked", "place"  # in a reply's context: the question, and where "there" is
MOST_WORDS = 40


def answer(turn: Turn, view: View, nearness: Nearness) -> Answer:
    referents = wording.referents_of(turn)
    words = core(turn.text, referents)
    last = tokens(turn.topic.focus.context.get(ASKED, "")) if turn.topic else ()
    wholes = completions(turn.text, words, last, turn.now) if len(words) <= MOST_WORDS else []
    hints = tuple(key for key in content(tokens(turn.text)) if key not in content(words))
    queries = [query(whole, turn.now)._replace(hints=hints) for whole in wholes]
    if (
        queries
        and last
        and queries[0].wants in ("when", "interval", "where")
        and CLOSED.issuperset(keys(queries[0].subject))
        and not queries[0].words + (queries[0].verb,) * bool(queries[0].verb)
    ) or (queries and last and queries[0].wants in ("when", "interval") and "that" in keys(tokens(turn.text))):
        queries.append(query(last, turn.now)._replace(wants=queries[0].wants, said=last + words))  # "what day is that?"
    for asked in queries:
        if found := _reply(asked, view, nearness):
            reply, facts = found
            return reply.model_copy(update={"focus": Focus(context=_context(asked, facts, view, referents))})
    return wording.reply("unknown", "unknown", "unknown", _context(queries[0], [], view, referents) if queries else {})


def _reply(asked: Query, view: View, nearness: Nearness) -> tuple[Answer, list[Fact]] | None:
    found = matches(asked, view, nearness)
    facts = chosen(asked, found, view)
    if asked.wants == "whether":
        return _verdict(asked, facts, view, nearness)
    if not found and not asked.is_former and (facts := chosen(asked, nearest(asked, view, nearness), view)):
        reply = wording.answer(facts, view, REPLIES["nearest"], _working(asked, facts, view))
        return reply.model_copy(update={"intent": "nearest"}), facts
    if not facts:
        return None
    reply = wording.answer(facts, view, closing=_working(asked, facts, view))
    return (reply if asked.period or asked.is_former else _with_updates(reply, facts, view)), facts


def _with_updates(reply: Answer, facts: list[Fact], view: View) -> Answer:
    if not (later := updates(facts, view)):
        return reply
    news = wording.answer(later, view, REPLIES["since_then"])
    text = reply.text.removeprefix("Yes. ")  # it may no longer be so
    return reply.model_copy(
        update={
            "text": f"{text} {news.text}",
            "sources": reply.sources + news.sources,
            "chain": reply.chain + news.chain,
        }
    )


def _verdict(asked: Query, facts: list[Fact], view: View, nearness: Nearness) -> tuple[Answer, list[Fact]] | None:
    if facts:
        fact = max(facts, key=lambda fact: fact.seq)
        is_so = (view.holds(fact) or asked.is_past) and fact.said.negated == (
            asked.negated and asked.verb == "like" and "not" not in keys(asked.said)
        )
        opening = "" if view.confidence(fact) < 0.5 or not fact.said.relation else "Yes." if is_so else "No."
        shown = [other for other in facts if other.said.negated == fact.said.negated]
        return _with_updates(wording.answer(shown, view, opening), shown, view), shown
    # Something else may fill the slot: "do I live in Leeds?"
    own = content(asked.subject)
    for kept in (own, (*own, *asked.words[len(own) : len(own) + 1])):
        wider = asked._replace(wants="what", words=tuple(word for word in asked.words if word in kept), negated=False)
        others = [
            fact
            for fact in best([m for m in matches(wider, view, nearness) if view.holds(m.fact)])
            if fact.said.slot in SINGLE
        ]
        if len(others) == 1 and wider.words != asked.words and (asked.verb or not is_someone(asked.subject)):
            return wording.answer(others, view, REPLIES["nearest"]), others
    return None


def _working(asked: Query, facts: list[Fact], view: View) -> str:
    """What follows from the date: the day of the week, the days to go, an age."""
    fact, today = facts[0], view.now.date()
    when = next_time(fact, view.now)
    if not when:
        is_undated = asked.wants == "when" and not any(key[0].isdigit() for key in fact.predicate) and asked.is_past
        return f"You told me so on {day(fact.said.at.astimezone(view.now.tzinfo))}." * (
            is_undated and fact.owner == view.reader
        )
    start = (when.start.astimezone(view.now.tzinfo) if when.grain == "minute" else when.start).date()
    if asked.wants == "age" and fact.said.slot != "age":
        years = relativedelta(today, start).years + ("next" in keys(asked.said) or "turning" in keys(asked.said))
        return (
            f"That makes {years}."
            if when.grain == "day"
            else f"That makes {years - 1} or {years}."
            if when.grain == "year"
            else f"That makes about {years}."
        )
    if asked.wants == "interval":
        days = abs((start - today).days)
        if when.grain in ("month", "year"):
            gap = relativedelta(max(today, start), min(today, start))
            length = f"about {gap.years} years" if gap.years > 1 else f"about {gap.years * 12 + gap.months} months"
        else:
            length = f"{days:,} day{'s' * (days != 1)}" + (
                f", or {days // 7} weeks and {days % 7} days," if "weeks" in keys(asked.said) and days >= 14 else ""
            )
        return (
            "That is today."
            if not days
            else f"That is {length} from now."
            if start > today
            else f"That was {length} ago."
        )
    is_spelt_out = str(when.start.year) in fact.said.time
    is_dated = fact.said.slot == "time" or not {"date", "day"}.isdisjoint(keys(asked.said))
    is_clock = not any(key.isalpha() and len(key) > 4 for key in content(tokens(fact.said.time)))
    return (
        sentence(f"that is {in_full(when, view.now)}")
        if asked.wants == "when" and len(facts) == 1 and is_dated and not is_spelt_out and not is_clock
        else ""
    )


def _context(asked: Query, facts: list[Fact], view: View, referents: Referents) -> dict[str, str]:
    """Nothing of a shared fact is carried on, since it may be unshared before the next turn."""
    context = {ASKED: written(asked.said)}
    for fact in (fact for fact in facts[:1] if fact.owner == view.reader and fact.said.relation):
        if thing := first_thing(fact.object, fact.said.verb, fact.said.relation.rpartition(" ")[2], fact.subject):
            referents.mention(thing)
        referents.mention(fact.bearer, fact.object)
        if fact.object and is_name(fact.object[-1]) and asked.wants == "where":
            context[PLACE] = fact.said.object
    if asked.subject and asked.chain != (ME,):
        referents.mention(asked.subject)
    referents.settle()
    return context | {wording.REFERENTS: referents.saved()}
