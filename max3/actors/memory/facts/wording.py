"""Facts as sentences, each with where it came from."""

from collections.abc import Sequence

from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.view import WEAK, View
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Citation, Focus, Kind
from max3.language.clauses.nouns import is_someone
from max3.language.clauses.referents import Referents
from max3.language.clauses.requests import REPLIES
from max3.language.clauses.voice import formerly, turned
from max3.language.phrasing import day, sentence

# The keys of a reply's context.
REFERENTS = "referents"  # who and what pronouns may mean
TOLD, HEARD = "told", "heard"  # what "that" means: the turn whose facts it is or, if it had none, its utterance
AGAIN = "again"  # a request that a follow-up may repeat
LONGEST_QUOTE = 500
MOST_SAID = 8  # facts in one reply


def referents_of(turn: Turn) -> Referents:
    return Referents(turn.topic.focus.context.get(REFERENTS) if turn.topic else None)


def plain(text: str, kind: Kind, intent: str, context: dict[str, str] | None = None) -> Answer:
    return Answer(
        text=text, kind=kind, intent=intent, confidence=float(kind == "ack"), focus=Focus(context=context or {})
    )


def with_context(answer: Answer, context: dict[str, str]) -> Answer:
    focus = answer.focus.model_copy(update={"context": answer.focus.context | context})
    return answer.model_copy(update={"focus": focus})


def reply(phrase: str, kind: Kind, intent: str, context: dict[str, str] | None = None, **fields: object) -> Answer:
    return plain(REPLIES[phrase].format(**fields), kind, intent, context)


def _quote(text: str) -> str:
    return f"“{text.rstrip('.') if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + '…'}”"


def _told_on(fact: Fact, view: View) -> str:
    return day(fact.said.at.astimezone(view.now.tzinfo))


def clause(fact: Fact, view: View) -> str:
    """In the second person if it is the reader's own. Another member's stays in their words."""
    said, holds = fact.said, view.holds(fact) or fact.said.is_past
    if fact.owner != view.reader:
        return (
            f"{view.names[fact.owner].title()} told me {_quote(said.text)}{'' if holds else ', but that has changed'}"
        )
    if not said.relation:
        return f"on {_told_on(fact, view)} you told me {_quote(said.object)}"
    named = view.name_of(fact.subject, seq=fact.seq) if said.slot != "name" and is_someone(fact.subject) else None
    subject = f"{said.subject} {named.said.object}" if named and len(named.object) < 4 else said.subject
    relation, value = (
        (said.relation, said.object) if holds else (formerly(said.relation), said.object.removesuffix(" now"))
    )
    text = turned(" ".join(filter(None, (subject, relation, value, said.time))))
    if holds:
        return text
    until = day(view.until(fact).astimezone(view.now.tzinfo))
    return (
        f"{text}, but that changed on {until}" if relation == said.relation or said.time else f"until {until}, {text}"
    )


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
    sentences = [opening, *(_sentence(fact, view) for fact in shown), closing, f"I have {more:,} more." * (more > 0)]
    sources, links = list[Citation](), list[str]()
    for fact in shown:
        is_own = fact.owner == view.reader
        named = view.name_of(fact.subject, seq=fact.seq) if is_own and fact.said.relation else None
        teller = "you" if is_own else view.names[fact.owner].title()
        for told in view.tellings(fact)[-3:]:
            statement = view.statement(told)
            ids = (told.id, *filter(None, (statement and statement.id, named and named.id)))
            sources += [Citation(source=teller, retrieved_at=told.kept_at, event_id=cited) for cited in ids]
            links.append(
                f"On {_told_on(told, view)} {teller} told me {_quote(statement.text if statement else told.said.text)}."
            )
    return Answer(
        text=" ".join(filter(None, sentences)),
        kind="answer",
        intent="recall",
        confidence=min(map(view.confidence, shown)),
        sources=tuple({source.event_id: source for source in sources}.values()),
        chain=tuple(dict.fromkeys(links)),
    )
