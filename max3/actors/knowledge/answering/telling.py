"""Put a reference source's statements into words, with their dates and what they leave out."""

from collections.abc import Sequence

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.events.conversation import unique_sources
from max3.events.qualifiers import Qualifiers
from max3.events.vocabulary import FORMER, NO_VALUE, NUMBER_OF, QUANTITY, TEXT, Relation
from max3.language.asks import DATA, of_statements
from max3.language.phrasing import listed
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact

REPLIES: dict[str, str] = DATA["replies"]
PORTRAIT = [relation.strip() for relation in DATA["portrait"]["relations"].split(",")]
MADE: dict[str, str] = DATA["made"]
OF_WORKS = [prefix + relation for relation in MADE["relations"].split(", ") for prefix in ("", NUMBER_OF)]
MENTIONS = DATA["portrait"]["mentions"].split(", ")
ENDS = ("date of death", "date of dissolution")
PORTRAYED, MOST_FORMER = 3, 5
IRREGULAR = {"child": "children", "class": "classes"}


def on(date: str) -> str:
    if date.startswith("about"):
        return date
    return f"on {date}" if date.split()[0].isdigit() and len(date.split()) > 2 else f"in {date}"


def _plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    is_y = head.endswith("y") and not head.endswith(("ay", "ey"))
    return (
        (IRREGULAR.get(head) or (head if head.endswith("s") else head[:-1] + "ies" if is_y else head + "s")) + of + rest
    )


def _is_band(inquiry: Inquiry, entity: Entity) -> bool:
    """One whose name is a plural. A book's "The" is part of its title."""
    is_plural = entity.name.startswith("The ") and entity.name.endswith("s")
    return is_plural and bool(inquiry.world.facts(entity, "part", NUMBER_OF + "part", "place of formation"))


def name_of(inquiry: Inquiry, entity: Entity, beside: Entity | None = None) -> str:
    return f"the {entity.name[4:]}" if _is_band(inquiry, entity) else inquiry.label(entity, beside)


def value(inquiry: Inquiry, fact: Fact, year: object = None) -> str:
    """With its dates, unless they are only the `year` that was asked about."""
    name = name_of(inquiry, fact.object, fact.subject) + " km²" * (fact.relation.removeprefix(FORMER) == Relation.AREA)
    start, end, at, *_ = Qualifiers.of(fact.note)
    if start and end:
        when = start if start == end else f"{start} to {end}"
    elif start:
        is_over = fact.relation.startswith(FORMER) or inquiry.world.facts(fact.subject, *ENDS)
        when = f"from {start}" if is_over else f"since {start}"
    else:
        when = f"until {end}" if end else at or ""
    return f"{name} ({when})" if when and when != str(year) else name


def values(inquiry: Inquiry, facts: Sequence[Fact], year: object = None) -> list[str]:
    return list(dict.fromkeys(value(inquiry, fact, year) for fact in facts))


def step(facts: Sequence[Fact], text: str) -> Step:
    citations = unique_sources(citation for fact in facts for citation in fact.citations)
    return Step(text, min(fact.confidence for fact in facts), citations, ends=frozenset(f.object.id for f in facts))


def told(inquiry: Inquiry, relation: str, facts: Sequence[Fact], template: str | None = None, **more: object) -> Step:
    """`facts` have one subject."""
    subject, names = facts[0].subject, values(inquiry, facts, more.get("year"))
    if all(fact.object.category == NO_VALUE for fact in facts):
        template = REPLIES[facts[0].object.name]
    is_over = bool(inquiry.world.facts(subject, *ENDS)) or bool(more) or facts[0].relation.startswith(FORMER)
    noun = "member" if relation == "part" and any(fact.object.category == "person" for fact in facts) else relation
    wording = template or of_statements().wordings.get(relation) or "the {relation} of {s} {is} {o}"
    if not template and relation in MADE and inquiry.world.facts(subject, *OF_WORKS):
        wording = MADE[relation]
    is_many = len(names) > 1 and "{relation}" in wording
    is_plural = _is_band(inquiry, subject) if wording.startswith("{s}") else is_many
    is_over = is_over and facts[0].object.category != TEXT  # an identifier outlives its bearer
    if len(names) == 1 and facts[0].object.category == QUANTITY and wording.endswith(f"{{o}} {relation}"):
        names = [names[0].replace(facts[0].object.name, f"{facts[0].object.name} {relation}", 1)]  # before the date
        wording = wording.removesuffix(f" {relation}")
    fields = {
        "s": name_of(inquiry, subject),
        "o": listed(names, joiner="or" if facts[0].object.category == QUANTITY else "and"),
        "on": listed([on(name) for name in names], joiner="or"),
        "is": ("were" if is_plural else "was") if is_over else ("are" if is_plural else "is"),
        "was": "were" if is_plural else "was",
        "relation": _plural(noun) if is_many else noun,
        "relations": _plural(noun),
    }
    return step(facts, wording.format(**fields, **more))


def among_others(inquiry: Inquiry, fact: Fact) -> str | None:
    """The wording for one value of several, where the usual would make it the only one."""
    is_one_of_many = len(inquiry.world.facts(fact.subject, fact.relation, NUMBER_OF + fact.relation)) > 1
    return REPLIES["one_of"] if is_one_of_many and fact.relation not in of_statements().wordings else None


def unnamed(inquiry: Inquiry, subject: Entity, stored: str) -> tuple[int, Fact | None]:
    """How many values the source gives by an ID that has no label yet, and the fact that counts them all."""
    tally = next(iter(inquiry.world.facts(subject, NUMBER_OF + stored)), None)
    named = {fact.object.id for fact in inquiry.world.about(subject) if fact.relation == stored and fact.referenced}
    return max(0, int(tally.object.number or 0) - len(named)) if tally else 0, tally


def owning_up(inquiry: Inquiry, subject: Entity, stored: str) -> tuple[str, ...]:
    count, tally = unnamed(inquiry, subject, stored)
    if not (count and tally):
        return ()
    which = "from the past" if stored.startswith(FORMER) else "more"
    return (
        REPLIES["unnamed"].format(
            source=tally.citations[0].source, count=count, which=which, names="name" + "s" * (count > 1)
        ),
    )


def nameless(inquiry: Inquiry, subject: Entity, relation: str) -> Finding | None:
    count, tally = unnamed(inquiry, subject, relation)
    if not (count and tally):
        return None
    noun, names = (_plural(relation), "names") if count > 1 else (relation, "name")
    source, name = tally.citations[0].source, name_of(inquiry, subject)
    text = REPLIES["all_unnamed"].format(source=source, relation=noun, s=name, names=names)
    return Finding((), (step([tally], text),), kind="unknown")


def summary(inquiry: Inquiry, entity: Entity) -> tuple[Step, ...]:
    """For a description. A list that lacks some names is left out, since there is no room to say so."""
    world = inquiry.world
    if world.references.isdisjoint(entity.sources) or entity.id in inquiry.atlas.category:
        return ()
    found = {relation: [fact for fact in world.facts(entity, relation) if fact.referenced] for relation in PORTRAIT}
    whole = [relation for relation, facts in found.items() if facts and not unnamed(inquiry, entity, relation)[0]]
    if whole or entity.description:
        return tuple(told(inquiry, relation, found[relation]) for relation in whole[:PORTRAYED])
    mentions = [fact for fact in world.pointing_at(entity, *MENTIONS) if fact.referenced][:PORTRAYED]
    return tuple(told(inquiry, fact.relation, [fact], among_others(inquiry, fact)) for fact in mentions)
