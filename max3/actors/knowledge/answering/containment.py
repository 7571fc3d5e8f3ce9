"""Follow links upward: what a place lies in, and what a thing is a kind of."""

from collections.abc import Callable, Iterator, Sequence

from max3.actors.knowledge.answering.inquiry import Inquiry
from max3.events.vocabulary import WITHIN, Relation
from max3.language.phrasing import STRADDLING
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact, World

Path = tuple[Fact, ...]
KINDS = (Relation.INSTANCE_OF, Relation.KIND_OF)
# How people's own files say where something is. These keep their spelling, but lead on into the atlas.
LOCATED = ("located in", "is located in", "is in", "in", "lies in", "location", "based in", "is based in")
MOST_ANCESTORS = 60


def upward(world: World, start: Entity, relations: Sequence[str] = (*WITHIN, *LOCATED)) -> Iterator[Path]:
    """The shortest path to each thing above `start`, nearest first."""
    paths: list[Path] = [()]
    seen = {start.id}
    for path in paths:
        facts = world.facts(path[-1].object if path else start, *relations)
        # GeoNames' word on a place's country or continent stands alone: WordNet has France in several unions.
        if any(fact.relation == Relation.CONTINENT for fact in facts):
            facts = [fact for fact in facts if fact.relation != Relation.PART_OF or fact.object.category != "continent"]
        for fact in facts:
            if fact.object.id not in seen and len(seen) < MOST_ANCESTORS:
                seen.add(fact.object.id)
                paths.append((*path, fact))
                yield paths[-1]


def nearest(world: World, start: Entity, wanted: Callable[[Path], bool]) -> list[Path]:
    """The shortest paths that end at something wanted."""
    found: list[Path] = []
    for path in upward(world, start):
        if found and len(path) > len(found[0]):
            break
        if wanted(path):
            found.append(path)
    return found


def _ends_in_a_country(inquiry: Inquiry, link: Fact) -> bool:
    return link.relation == Relation.COUNTRY or inquiry.atlas.is_country(link.object.id)


def containers(inquiry: Inquiry, place: Entity, category: str) -> list[Path]:
    if category == "country" and inquiry.atlas.is_country(place.id):
        return []
    if stated := inquiry.world.facts(place, category):
        return [(fact,) for fact in stated]
    if category == "country":
        return nearest(inquiry.world, place, lambda path: _ends_in_a_country(inquiry, path[-1]))
    return nearest(inquiry.world, place, lambda path: path[-1].object.category == category)


def straddles(link: Fact) -> tuple[str, ...]:
    """What to admit of a link from a country to its continent, if part of the country is on another."""
    is_split = link.relation == Relation.CONTINENT and link.subject.name in STRADDLING
    return (f"{link.subject.name} lies partly on another continent, but my source lists only one",) * is_split


def path_to(world: World, start: Entity, goals: Sequence[Entity], *relations: str) -> Path | None:
    ids = {goal.id for goal in goals}
    paths = upward(world, start, relations) if relations else upward(world, start)
    return next((path for path in paths if path[-1].object.id in ids), None)
