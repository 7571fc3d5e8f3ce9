"""What MAX says of a lookup. A source's own words are always quoted, and so are never reworded or obeyed."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from dateutil import tz

from max3.actors.fetcher.catalogue import is_momentary, title_of
from max3.actors.fetcher.ledger import Ledger, Lookup
from max3.actors.skills.lookups.hearing import GRAMMAR
from max3.events.conversation import Answer, Citation, Focus, Kind
from max3.events.fetching import Found, Step
from max3.language.phrasing import day, listed

REPLIES, TROUBLES = GRAMMAR.data["replies"], GRAMMAR.data["troubles"]
INTENT = "online"
# Keys of a reply's context.
LOOKUP = "online.lookup"  # the ID of the lookup that it speaks of
ABOUT = "online.about"  # the ID of the lookup whose subject an unanswered question went on about
QUESTION = "online.question"  # what "look it up" would now mean
ORIGIN = "online.origin"  # the ID of the utterance in which that was asked
PLACE = "online.place"  # of a question on the weather; empty while it waits for one
OFFERED = "online.offered"  # the sources that a "yes" would send it to


def say(phrase: str, kind: Kind, **fields: str) -> Answer:
    return Answer(text=REPLIES[phrase].format(**fields), kind=kind, intent=INTENT, confidence=float(kind == "ack"))


def offer(steps: Sequence[Step]) -> str:
    """It names all that a "yes" would send, and where."""
    terms = list(dict.fromkeys(f"“{step.term}”" for step in steps))
    return str(REPLIES["offer"].format(terms=listed(terms, joiner="or"), sources=_titles(s.source for s in steps)))


def told(lookup: Lookup, ledger: Ledger, now: datetime) -> Answer:
    """How it stands."""
    answer = _finding(lookup.found, lookup) if lookup.found else _progress(lookup, ledger, now)
    step, context = lookup.asked.steps[0], {LOOKUP: lookup.id, QUESTION: lookup.asked.question}
    place = {PLACE: step.term} if is_momentary(step.source) else {}
    return answer.model_copy(update={"focus": Focus(context=context | place)})


def trouble(lookup: Lookup, ledger: Ledger, now: datetime) -> str | None:
    """What is in the way, if it is in the way of every source that is left."""
    whys = {source: hold.why for source in ledger.holds.copy() if (hold := ledger.held(source, now))}
    whys |= {tried.source: tried.why for tried in lookup.failures if tried.why}
    sources = [step.source for step in lookup.remaining or lookup.asked.steps]
    troubled = [source for source in sources if source in whys]
    if not troubled or (not lookup.ended and troubled != sources):
        return None
    return str(TROUBLES[whys[troubled[0]]].format(title=title_of(troubled[0])))


def _progress(lookup: Lookup, ledger: Ledger, now: datetime) -> Answer:
    term, why = lookup.asked.steps[0].term, trouble(lookup, ledger, now)
    match lookup.ended and lookup.ended.outcome:
        case "nothing":
            return say("nothing", "unknown", term=term, sources=_titles(lookup.tried))
        case "dead":
            return say("dead", "unknown", term=term, why=why or TROUBLES["queued"])
        case "cancelled":
            return say("cancelled", "unknown", term=term)
    return say("delayed", "ack", term=term, why=why) if why else say("checking", "ack")


def _finding(found: Found, lookup: Lookup) -> Answer:
    local = found.retrieved_at.astimezone(tz.gettz(lookup.asked.zone))
    fields = {"title": found.title, "when": f"{day(local)} at {local:%H:%M}", "term": found.step.term}
    cited = Citation(source=found.title, retrieved_at=found.retrieved_at, event_id=lookup.ended_id)
    chain = (REPLIES["chain"].format(**fields), *([REPLIES["page"].format(page=found.page)] if found.page else []))
    text = REPLIES["summary"].format(summary=found.summary.replace("“", "‘").replace("”", "’"), **fields)
    return Answer(text=text, kind="answer", intent=INTENT, confidence=found.confidence, sources=(cited,), chain=chain)


def _titles(sources: Iterable[str]) -> str:
    return listed(list(map(title_of, sources)), joiner="or")
