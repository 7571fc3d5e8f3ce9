"""Whether a place lies in another, and whether a thing is part of another or goes into it."""

from max3.actors.knowledge.answering.containment import KINDS, LOCATED, containers, path_to, straddles, upward
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import places_called
from max3.actors.knowledge.answering.senses import is_a, named
from max3.actors.knowledge.checking.kinds import PARTS, TOO_GENERAL, are_apart, families, is_kind, lineage, nouns
from max3.actors.knowledge.checking.verdicts import admitting, ruled
from max3.events.vocabulary import COUNTRIES, PLACES, THING, Relation
from max3.language.claims import OPENINGS, TEMPLATES
from max3.language.phrasing import STRADDLING
from max3.language.words import Words
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import World

SOVEREIGNS = frozenset(TEMPLATES.data["places"]["sovereigns"].split(", "))
REGIONS = frozenset(TEMPLATES.data["kinds"]["regions"].split(", "))
SENSES_OF_A_PART = 3


def _single(starts: list[Finding]) -> list[Finding]:
    return [start for start in starts if len(start.entities) == 1 and start.kind == "answer"]


def is_within(lookup: Lookup, part: Words, whole: Words, category: str = "") -> Finding | None:
    """`category` is what the claim calls the part: "Lyon is a city in France"."""
    inquiry, world, atlas = lookup.inquiry, lookup.inquiry.world, lookup.inquiry.atlas
    ways = _single(lookup.subjects(whole))
    wholes = [way.entities[0] for way in ways]
    is_land = bool(wholes) and wholes[0].category in COUNTRIES | {"continent"}
    wholes = [each for each in wholes if not is_land or each.category != "city"]
    wholes += [
        place for place in places_called(inquiry, whole) if place.category != "city"
    ]  # Atlanta is in one Georgia
    starts = _single(lookup.subjects(part)) if wholes else []
    if is_land and not any(start.entities[0].category in PLACES | {THING} for start in starts):
        starts += [named(place, part) for place in places_called(inquiry, part)[:1]]  # there is a town called Best
    if category and wholes:
        fitting = [start for start in starts if is_a(start.entities[0], category)]
        starts = fitting or [named(place, part) for place in places_called(inquiry, part) if is_a(place, category)][:1]
        if not starts:
            found = is_kind(lookup, part, (category,))
            return found if found and found.verdict == "refutes" else None
    if ways:
        starts = [
            s._replace(steps=s.steps + ways[0].steps, admissions=s.admissions + ways[0].admissions) for s in starts
        ]
    for start in starts:
        entity = start.entities[0]
        if path := path_to(world, entity, wholes) or path_to(world, entity, wholes, Relation.MEMBER_OF):
            found = ruled(start, inquiry.steps(path), "supports", path[-1].object)
            return _by_the_gazetteer(inquiry, found, entity, path[-1].object)
    if starts and (found := _is_part(inquiry, starts, wholes, whole)):
        return found
    listed = next((start for start in starts if start.entities[0].id in atlas.category), None)
    if starts and len(sites := world.facts(starts[0].entities[0], *LOCATED)) == 1:  # someone's file says where it is
        site = sites[0].object
        is_inside = site.id in atlas.category and not path_to(world, wholes[0], [site])
        listed = starts[0].then(Finding((site,), inquiry.steps(sites))) if is_inside else None
    if starts and not listed and wholes[0].category == "continent" and starts[0].entities[0].category in PLACES:
        listed = starts[0]  # WordNet has the continent of a river or a mountain, if not all of its countries
    if listed and wholes[0].id in atlas.category and listed.entities[0] not in wholes:
        return _is_elsewhere(inquiry, listed, wholes)
    return _is_no_part(inquiry, starts[0], wholes[0]) if starts else None


def _by_the_gazetteer(inquiry: Inquiry, found: Finding, place: Entity, whole: Entity) -> Finding:
    """WordNet has Turkey in the Balkans, and so in Europe. Where GeoNames says otherwise, that is only part of it."""
    is_listed = place.id in inquiry.atlas.category and whole.id in inquiry.atlas.category
    paths = containers(inquiry, place, whole.category) if is_listed and whole.category != "city" else []
    if not paths or any(path[-1].object == whole for path in paths):
        return found
    return found._replace(steps=(*found.steps, *inquiry.steps(paths[0])), verdict="partial")


def _is_part(inquiry: Inquiry, starts: list[Finding], wholes: list[Entity], whole: Words) -> Finding | None:
    """Any sense that is a part outright, or of what the whole is a kind of: a spaniel has what a dog has."""
    world = inquiry.world
    parts = [start.entities[0] for start in starts] + nouns(world, starts[0].named or ("",))
    parts = [part for part in dict.fromkeys(parts) if part.category not in PLACES]
    links = [fact for part in parts for fact in world.facts(part, Relation.PART_OF, Relation.MEMBER_OF)]
    senses = nouns(world, whole)
    if link := next((link for link in links if link.object in senses), None):
        return ruled(starts[0], inquiry.steps([link]), "supports", link.object)
    for above in (
        above for each in wholes[:2] if each.category == wholes[0].category for above in upward(world, each, KINDS)
    ):
        for part in parts[:SENSES_OF_A_PART] if above[-1].object.name not in TOO_GENERAL else ():
            if path := path_to(world, part, [above[-1].object], Relation.PART_OF):
                return ruled(starts[0], (*lineage(inquiry, above), *inquiry.steps(path)), "supports")
    return None


def _sort_of(world: World, entity: Entity) -> frozenset[str]:
    """An animal's parts are body parts."""
    return families(world, entity) | ({"body part"} if entity.category in ("animal", "person") else set())


def _regions(world: World, part: Entity) -> frozenset[str]:
    return frozenset({part.name, *(path[-1].object.name for path in upward(world, part, [Relation.PART_OF]))})


def _is_no_part(inquiry: Inquiry, start: Finding, whole: Entity) -> Finding | None:
    """Say what it is part of instead. It is ruled out only if it is, in every sense, another sort of thing's."""
    world = inquiry.world
    senses = [sense for sense in nouns(world, start.named or ("",)) if sense.category != "person"]
    if path := path_to(world, whole, senses[:SENSES_OF_A_PART], Relation.PART_OF):  # it is the other way round
        return ruled(start, inquiry.steps(path), "refutes")
    facts = [fact for sense in senses for fact in world.facts(sense, Relation.PART_OF)]
    if not facts or whole.category in ("person", THING) or start.entities[0].category in PLACES | {THING}:
        return None
    theirs = _sort_of(world, whole)
    sorts = [sort for sense in senses if (sort := _sort_of(world, sense)) & PARTS[0]]
    is_apart = bool(sorts) and all(are_apart(sort, theirs, PARTS) for sort in sorts) and "location" not in theirs
    if whole.category == senses[0].category == "body part":
        ours = frozenset[str]().union(*(_regions(world, sense) for sense in senses if sense.category == "body part"))
        is_apart = are_apart(ours, _regions(world, whole), [REGIONS])
    return ruled(start, inquiry.steps(facts[:1]), "refutes" if is_apart else "uncertain")


def _is_elsewhere(inquiry: Inquiry, start: Finding, wholes: list[Entity]) -> Finding | None:
    place, level = start.entities[0], "country" if wholes[0].category in COUNTRIES else wholes[0].category
    paths = (containers(inquiry, place, category) for category in (level, "country", "continent"))
    if not (path := next((found[0] for found in paths if found), None) or path_to(inquiry.world, wholes[0], [place])):
        return None
    denial = ruled(start, inquiry.steps(path), "refutes", path[-1].object)
    is_land = place.category in COUNTRIES and level == "continent"  # nobody means the town called Mali
    for namesake in places_called(inquiry, start.named):
        if not (is_land and namesake.category == "city") and (way := path_to(inquiry.world, namesake, wholes)):
            also = f"but there is another {namesake.name} in {inquiry.label(way[-1].object)}"
            step = Step(also, way[0].confidence, way[0].citations)
            return denial._replace(verdict="partial", opening=OPENINGS["namesake"], steps=(*denial.steps, step))
    if wholes[0].name in STRADDLING.get(path[-1].subject.name, ()):
        is_country = path[-1].subject == place
        return admitting(denial, *straddles(path[-1]))._replace(
            verdict="partial" if is_country else "uncertain", opening="" if is_country else OPENINGS["unsure"]
        )
    # The gazetteer doesn't say which cities are districts of others, nor whose a territory is.
    is_district = level == "city" == place.category and _same_land(inquiry, place, wholes[0])
    is_dependent = level == "country" and "territory" in (place.category, path[-1].object.category)
    if is_district or (is_dependent and wholes[0].name in SOVEREIGNS):
        return denial._replace(verdict="uncertain")
    return denial


def _same_land(inquiry: Inquiry, *cities: Entity) -> bool:
    return (
        len(
            {
                fact.object.id
                for city in cities
                for fact in inquiry.world.facts(city, Relation.STATE, Relation.COUNTRY)[:1]
            }
        )
        == 1
    )


def goes_into(lookup: Lookup, stuff: Words, thing: Words) -> Finding | None:
    inquiry, things = lookup.inquiry, nouns(lookup.inquiry.world, thing)
    for sense in nouns(inquiry.world, stuff):
        if facts := [fact for fact in inquiry.world.facts(sense, Relation.SUBSTANCE_OF) if fact.object in things]:
            return ruled(named(sense, stuff), inquiry.steps(facts[:1], reverse=True), "supports")
    return None
