"""Facts as sentences, each with where it came from."""

from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import WEAK, View
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Citation, Focus, Kind
from max3.language import load
from max3.language.clauses import requests
from max3.language.clauses.referents import Referents
from max3.language.clauses.voice import formerly, turned
from max3.language.phrasing import day, sentence

DATA = load("facts")
REPLIES: dict[str, str] = requests.REPLIES | DATA["replies"]

# The keys of a reply's context.
REFERENTS = "referents"  # who and what pronouns may mean
TOLD, HEARD = "told", "heard"  # what "that" means: the turn whose facts it is or, if it had none, its utterance
AGAIN = "again"  # a request that a follow-up may repeat
THERE = "there"  # the place last named. Under the key "place", forgetting would not search it

LONGEST_QUOTE = 500  # characters
LONGEST_NAME = 3  # words; a longer one is not said beside "your sister"
MOST_CITED = 3  # repeats of one fact
MOST_SAID = 8  # facts in one reply


def referents_of(turn: Turn) -> Referents:
    """A reply that has none, such as one about the world, ends what came before it."""
    replies = (turn.topic, *turn.earlier) if turn.topic else ()
    return Referents(*takewhile(bool, (reply.focus.context.get(REFERENTS) for reply in replies)))


def say(phrase: str, **fields: object) -> str:
    return REPLIES[phrase].format(**fields)


def plain(text: str, kind: Kind, intent: str, context: dict[str, str] | None = None) -> Answer:
    return Answer(
        text=text, kind=kind, intent=intent, confidence=float(kind == "ack"), focus=Focus(context=context or {})
    )


def with_context(answer: Answer, context: dict[str, str]) -> Answer:
    focus = answer.focus.model_copy(update={"context": answer.focus.context | context})
    return answer.model_copy(update={"focus": focus})


def reply(phrase: str, kind: Kind, intent: str, context: dict[str, str] | None = None, **fields: object) -> Answer:
    return plain(say(phrase, **fields), kind, intent, context)


def _quote(text: str) -> str:
    return f"“{text.rstrip('.') if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + '…'}”"


def local_day(moment: datetime, view: View) -> str:
    return day(moment.astimezone(view.now.tzinfo))


def teller(fact: Fact, view: View) -> str:
    return "you" if fact.owner == view.reader else view.names[fact.owner].title()


def clause(fact: Fact, view: View) -> str:
    """In the second person if it is the reader's own. Another member's stays in their words."""
    said, stands = fact.said, view.holds(fact) or fact.said.is_past
    if fact.owner != view.reader:
        return say("borrowed" if stands else "borrowed_changed", teller=teller(fact, view), words=_quote(said.text))
    if not said.relation:
        return say("verbatim", day=local_day(said.at, view), words=_quote(said.object))
    named = view.name_of(fact.subject, seq=fact.seq) if said.slot != "name" else None
    name = named.said.object if named and len(named.object) <= LONGEST_NAME else ""
    if stands:
        return turned(_joined(said.subject, name, said.relation, said.object, said.time))
    relation = formerly(said.relation)
    text = turned(_joined(said.subject, name, relation, said.object.removesuffix(" now"), said.time))
    is_in_the_past_tense = relation != said.relation and not said.time
    return say("until" if is_in_the_past_tense else "changed", fact=text, day=local_day(view.until(fact), view))


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _sentence(fact: Fact, view: View) -> str:
    confidence = view.confidence(fact)
    doubt = f" {REPLIES['unsure']}" if confidence < WEAK and fact.owner == view.reader else ""
    return sentence(clause(fact, view), confidence) + doubt


def distinct(facts: Sequence[Fact], view: View) -> list[Fact]:
    """A repeat is said once."""
    found: dict[object, Fact] = {}
    for fact in facts:
        found.setdefault((fact.gist, view.holds(fact)), fact)
    return list(found.values())


def answer(facts: Sequence[Fact], view: View, opening: str = "", closing: str = "", most: int = MOST_SAID) -> Answer:
    facts = distinct(facts, view)
    shown, more = facts[:most], len(facts) - most
    rest = say("more", count=more) if more > 0 else ""
    evidence = [told for fact in shown for told in _evidence(fact, view)]
    return Answer(
        text=_joined(opening, *(_sentence(fact, view) for fact in shown), closing, rest),
        kind="answer",
        intent="recall",
        confidence=min(map(view.confidence, shown)),
        sources=tuple({source.event_id: source for told in evidence for source in _sources(told, view)}.values()),
        chain=tuple(dict.fromkeys(_link(told, view) for told in evidence)),
    )


def _evidence(fact: Fact, view: View) -> list[Fact]:
    """The telling whose words are said is always cited, so that the reply is erased with it."""
    latest = view.tellings(fact)[-MOST_CITED:]
    return latest if fact in latest else [fact, *latest[1:]]


def _sources(fact: Fact, view: View) -> list[Citation]:
    named = view.name_of(fact.subject, seq=fact.seq) if fact.owner == view.reader and fact.said.relation else None
    cited = (each.id for each in (fact, view.statement(fact), named) if each)
    return [Citation(source=teller(fact, view), retrieved_at=fact.kept_at, event_id=each) for each in cited]


def _link(fact: Fact, view: View) -> str:
    words = _quote((view.statement(fact) or fact.said).text)
    return say("evidence", day=local_day(fact.said.at, view), teller=teller(fact, view), words=words)
