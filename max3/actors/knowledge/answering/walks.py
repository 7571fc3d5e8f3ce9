"""The ways to get from one entity to what a frame asks for. Each returns None if the graph doesn't say."""

from collections.abc import Callable, Sequence

from max3.actors.knowledge.answering.containment import LOCATED, Path, containers, upward
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.events.vocabulary import COUNTRIES, PLACES, THING, Relation
from max3.language.frames import Frame
from max3.language.phrasing import listed
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact

Walk = Callable[[Inquiry, Frame, Entity], Finding | None]
SHOWN_CITIES, SHOWN_OTHERS = 8, 60
PLURALS = {"city": "cities of over 15,000 people", "country": "countries", "state": "states", "continent": "continents"}


def stated(inquiry: Inquiry, facts: Sequence[Fact], reverse: bool = False) -> Finding | None:
    ends = tuple(dict.fromkeys(fact.subject if reverse else fact.object for fact in facts))
    return Finding(ends, inquiry.steps(facts, reverse), total=len(ends)) if facts else None


def direct(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    facts = inquiry.world.facts(subject, frame.relation)
    if frame.relation == Relation.BORDERS:  # it holds both ways, but a file gives it one way
        named = {fact.object.id for fact in facts}
        back = inquiry.world.pointing_at(subject, frame.relation)
        facts += [
            f._replace(subject=f.object, object=f.subject) for f in back if not f.curated and f.subject.id not in named
        ]
        if not facts and inquiry.atlas.is_country(subject.id):
            record = inquiry.world.facts(subject, Relation.CONTINENT)[0]
            return Finding(
                (),
                (Step(f"{inquiry.label(subject)} has no land borders", record.confidence, record.citations),),
                total=0,
            )
    found = stated(inquiry, facts)
    rivals = [f for f in inquiry.world.about(subject) if f.relation == frame.relation and f.overruled and not f.curated]
    if found and rivals:
        source = rivals[0].citations[0].source
        return found._replace(admissions=(f"{source} says {inquiry.label(rivals[0].object)}, but I trust that less",))
    return found


def reverse(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    facts = inquiry.world.pointing_at(subject, frame.relation)
    if frame.relation == Relation.LANGUAGE:  # where it comes first, then where it is one of several
        facts = sorted(
            facts, key=lambda fact: (fact.subject.category == "territory", fact.rank > 0, -fact.subject.prominence)
        )
    elif frame.relation == Relation.CURRENCY:
        facts = sorted(facts, key=lambda fact: fact.subject.category == "territory")
    return stated(inquiry, facts, reverse=True)


def _along(inquiry: Inquiry, paths: list[Path]) -> Finding | None:
    links = [
        fact
        for depth in range(max(map(len, paths), default=0))
        for fact in dict.fromkeys(path[depth] for path in paths)
    ]
    for fact in links:
        if fact.relation in (Relation.COUNTRY, Relation.STATE) and inquiry.labels.get(fact.subject.id, "").endswith(
            f"({fact.object.name})"
        ):
            inquiry.labels[fact.subject.id] = (
                f"the best-known {fact.subject.name}" if _is_best_known(inquiry, fact.subject) else fact.subject.name
            )
    return Finding(tuple(path[-1].object for path in paths), inquiry.steps(links)) if paths else None


def _is_best_known(inquiry: Inquiry, city: Entity) -> bool:
    """Whether it leads namesakes that someone might well have meant."""
    rivals = [
        n.entity for n in inquiry.world.named(city.name.lower()) if n.entity.category == "city" and n.form == city.name
    ]
    sizes = [rival.prominence for rival in rivals if rival.id != city.id]
    return bool(sizes) and city.prominence - 1 < max(sizes) < city.prominence


def container(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    if subject.category not in PLACES | {THING, "artifact"} and not inquiry.world.facts(subject, frame.category):
        return None
    return _along(inquiry, containers(inquiry, subject, frame.category))


def inherited(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    """A city's currency is its country's."""
    if found := direct(inquiry, frame, subject):
        return found
    paths = containers(inquiry, subject, "country") if subject.category in PLACES | {THING} else []
    if len(paths) == 1 and (found := direct(inquiry, frame, paths[0][-1].object)) and (way := _along(inquiry, paths)):
        return way.then(found)
    return None


def size(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    facts = inquiry.world.facts(subject, Relation.AREA, Relation.POPULATION)
    return Finding((facts[0].object,), inquiry.steps(facts)) if facts else None


def entities_of(inquiry: Inquiry, ids: list[str]) -> tuple[Entity, ...]:
    return tuple(filter(None, map(inquiry.world.entity, ids)))


def listing(inquiry: Inquiry, category: str, within: Entity | None) -> Finding | None:
    atlas = inquiry.atlas
    ids = atlas.places(category, within.id if within else None)
    if not ids:
        return None
    ordered = atlas.ranked(ids, Relation.POPULATION) or sorted(ids)
    shown = entities_of(inquiry, ordered[: SHOWN_CITIES if category == "city" else SHOWN_OTHERS])
    names = [inquiry.label(place) for place in (sorted(shown, key=lambda e: e.name) if category == "state" else shown)]
    where = f" in {inquiry.label(within)}" if within else ""
    if len(ids) == 1:
        text = f"the only {category} that I know{where} is {names[0]}"
    elif category == "city":
        text = f"I know {len(ids):,} {PLURALS[category]}{where}; the largest are {listed(names)}"
    else:
        text = f"I know {len(ids):,} {PLURALS[category]}{where}: {listed(names, total=len(ids))}"
    record = inquiry.world.facts(shown[0], Relation.POPULATION, Relation.COUNTRY)[0]
    return Finding(shown, (Step(text, record.confidence, record.citations),), total=len(ids))


def contents(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    if found := listing(inquiry, frame.category, subject):
        return found
    if subject.category == THING or frame.category == "city":
        inside = inquiry.world.pointing_at(subject, Relation.COUNTRY, Relation.PART_OF, *LOCATED)
        cities = [fact for fact in inside if fact.subject.category in (frame.category, THING)]
        if cities and subject.category in PLACES | {THING}:
            cities.sort(key=lambda fact: -fact.subject.prominence)
            text = f"places that I know in {inquiry.label(subject)} include {listed([f.subject.name for f in cities], SHOWN_CITIES)}"
            return Finding(tuple(f.subject for f in cities), (Step(text, cities[0].confidence, cities[0].citations),))
    return None


def where(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    world = inquiry.world
    if inquiry.atlas.is_country(subject.id):
        return Finding((subject,), inquiry.steps(world.facts(subject, Relation.CONTINENT, Relation.BORDERS)))
    if subject.category not in PLACES | {THING, "artifact"} or not subject.prominence:
        if not subject.name[0].isupper() or subject.category != "artifact":
            return stated(inquiry, world.facts(subject, *LOCATED))
    if states := world.facts(subject, Relation.STATE):
        return _along(inquiry, [(states[0], *world.facts(states[0].object, Relation.COUNTRY))])
    found = _along(inquiry, containers(inquiry, subject, "country") or list(upward(world, subject))[:1])
    if subject.description and subject.category not in ("city", "state"):
        gloss = inquiry.about(subject, f"{subject.name}: {subject.description}")
        return Finding(found.entities if found else (), (*(found.steps if found else ()), gloss))
    return found


def demonym(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    if subject.category not in COUNTRIES | {"city", "state"}:
        return None
    facts = inquiry.world.pointing_at(subject, Relation.MEMBER_OF, Relation.PERTAINS_TO)
    people = [f for f in facts if f.subject.category == "person" and "inhabitant" in (f.subject.description or "")]
    for fact in (
        people
        or [f for f in facts if f.subject.category == "person" and "native" in (f.subject.description or "")]
        or [f for f in facts if f.relation == Relation.PERTAINS_TO]
    ):
        text = f"the word for someone from {inquiry.label(subject)} is {fact.subject.name}"
        return Finding((fact.subject,), (Step(text, fact.confidence, fact.citations),))
    return None


def kinds(inquiry: Inquiry, frame: Frame, subject: Entity) -> Finding | None:
    below = inquiry.world.pointing_at(subject, Relation.KIND_OF, Relation.INSTANCE_OF)
    return stated(inquiry, sorted(below, key=lambda fact: fact.relation != Relation.KIND_OF), reverse=True)


WALKS: dict[str, Walk] = {
    walk.__name__: walk for walk in (direct, reverse, container, inherited, size, contents, where, demonym, kinds)
}
