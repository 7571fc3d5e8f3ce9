"""Yes/no questions. MAX says no only where the graph rules the claim out, not merely where it is silent."""

from max3.actors.knowledge.answering.containment import KINDS, Path, containers, path_to, straddles, upward
from max3.actors.knowledge.answering.inquiry import WEAK, Finding, Inquiry, Step
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import LONGEST_NAME, places_called, readings
from max3.actors.knowledge.answering.senses import named, proper_senses, uninflected_senses
from max3.events.vocabulary import COUNTRIES, PLACES, THING, WORDS, Relation
from max3.language.phrasing import PLAIN_ABOVE, STRADDLING, with_a
from max3.language.words import Words, without_article
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import World

YES, NO, UNSURE = "Yes.", "No.", "Not that I know of."
SENSES_TRIED, LINKS_SAID = 4, 3
REALMS = frozenset({"animal", "plant", "artifact", "person"})  # nothing is in two of these
PLACE_KINDS = ("city", "country", "continent")
# Lookups whose answers are complete, so that what is missing from one is false.
CLOSED = {
    "capital",
    "capital_of",
    "currency",
    "currency_users",
    "borders",
    "country",
    "state",
    "continent",
    "superlative",
}


def as_question(words: Words) -> Words:
    """Turns "Paris is in France" into "is Paris in France"."""
    verb = next((n for n, word in enumerate(words) if n and word in ("is", "are", "was", "were")), None)
    return ("does", *words) if verb is None else (words[verb], *words[:verb], *words[verb + 1 :])


def _verdict(start: Finding, steps: tuple[Step, ...], opening: str, *entities: Entity) -> Finding:
    confidence = min(step.confidence for step in (*start.steps, *steps))
    if opening != UNSURE and confidence <= PLAIN_ABOVE:
        opening = "Perhaps." if confidence < WEAK else "Probably." if opening == YES else "Probably not."
    found = Finding(entities or start.entities, steps, intent="claim", opening=opening)
    return start.then(found._replace(kind="unknown" if opening == UNSURE else "answer"))


def _lineage(inquiry: Inquiry, path: Path) -> tuple[Step, ...]:
    """A long line of kinds is said as its two ends, and kept whole for "how do you know"."""
    steps = inquiry.steps(path)
    if len(path) < LINKS_SAID:
        return steps
    text = f"{inquiry.label(path[0].subject)} is a kind of {path[-1].object.name}, by way of {path[0].object.name}"
    return (*(step._replace(spoken=False) for step in steps), Step(text, min(step.confidence for step in steps), ()))


def _nouns(world: World, words: Words) -> list[Entity]:
    words = without_article(words)
    senses = [*uninflected_senses(world, words), *proper_senses(world, words)]
    return [sense.entity for sense in senses if sense.entity.category not in WORDS]


def classify(inquiry: Inquiry, thing: Words, kind: Words) -> Finding | None:
    """Answers "what kind of animal is an otter" with the first links from the thing up to the kind."""
    kinds = _nouns(inquiry.world, kind) if kind not in ((), ("thing",)) else None
    for start in readings(inquiry, thing, common=True):
        for path in upward(inquiry.world, start.entities[0], KINDS):
            if kinds is None or path[-1].object in kinds:
                steps = inquiry.steps(path[:LINKS_SAID])
                return start.then(Finding((path[0].object,), steps, intent="classification"))
    return None


def is_kind(lookup: Lookup, thing: Words, kind: Words) -> Finding | None:
    inquiry, world = lookup.inquiry, lookup.inquiry.world
    kinds, word = _nouns(world, kind), " ".join(without_article(kind))
    starts = [start for start in lookup.subjects(thing, word not in PLACE_KINDS) if len(start.entities) == 1]
    if word in WORDS:
        return _is_part_of_speech(inquiry, thing, word)
    if not kinds or not starts:
        return None
    if word in PLACE_KINDS and (place := starts[0].entities[0]).id in inquiry.atlas.category:
        record = world.facts(place, Relation.COUNTRY, Relation.POPULATION)[0]
        step = Step(f"{inquiry.label(place)} is {with_a(place.category)}", record.confidence, record.citations)
        return _verdict(starts[0], (step,), YES if place.category == word else NO)
    for n, start in enumerate(starts[:SENSES_TRIED]):
        entity = start.entities[0]
        is_figurative = n and entity.category == "person" and not entity.prominence  # a "rat" can be a person
        if not is_figurative and (path := path_to(world, entity, kinds, *KINDS)):
            sense = [inquiry.about(entity, f"that is in the sense “{entity.description}”")] * bool(
                n and entity.description
            )
            return _verdict(start, (*_lineage(inquiry, path), *sense), YES)
    return _is_not_kind(inquiry, starts[0], kinds[0])


def _is_part_of_speech(inquiry: Inquiry, word: Words, part: str) -> Finding | None:
    for entity, form, *_ in proper_senses(inquiry.world, word):
        if entity.category == part:
            return _verdict(
                named(entity, word), (inquiry.about(entity, f"{form} ({part}): {entity.description}"),), YES
            )
    return None


def _is_not_kind(inquiry: Inquiry, start: Finding, kind: Entity) -> Finding | None:
    """Say what it is instead."""
    thing, paths = start.entities[0], list(upward(inquiry.world, start.entities[0], KINDS))
    if not paths:
        return None
    above_kind = [kind, *(path[-1].object for path in upward(inquiry.world, kind, KINDS))]
    # "Bird" is a branch of the tree of life, so what is on another branch is no bird. "Pet" is not a branch.
    is_branch = any(entity.name in ("chordate", "invertebrate") for entity in above_kind)
    if thing.category == "animal" and is_branch and thing not in above_kind:
        apart = [path for path in paths if not any(fact.object in above_kind for fact in path)]
        return _verdict(start, _lineage(inquiry, (apart or paths[:1])[-1]), NO)
    realms = {thing.category, kind.name if kind.name in REALMS else kind.category}
    return _verdict(start, inquiry.steps(paths[0]), NO if len(realms) == 2 and realms <= REALMS else UNSURE)


def is_within(lookup: Lookup, part: Words, whole: Words) -> Finding | None:
    inquiry, world, atlas = lookup.inquiry, lookup.inquiry.world, lookup.inquiry.atlas
    wholes = [entity for found in lookup.subjects(whole) for entity in found.entities]
    wholes += places_called(inquiry, whole)  # however faint: Atlanta is in one Georgia
    starts = [start for start in lookup.subjects(part) if len(start.entities) == 1] if wholes else []
    for start in starts:
        entity = start.entities[0]
        if path := path_to(world, entity, wholes) or path_to(world, entity, wholes, Relation.MEMBER_OF):
            return _verdict(start, inquiry.steps(path), YES, path[-1].object)
        for above in upward(world, wholes[0], KINDS) if entity.category not in PLACES else ():
            if path := path_to(world, entity, [above[-1].object], Relation.PART_OF):  # a spaniel has what a dog has
                return _verdict(start, (*_lineage(inquiry, above), *inquiry.steps(path)), YES)
    if starts and wholes[0].id in atlas.category and starts[0].entities[0].id in atlas.category:
        return _is_elsewhere(inquiry, starts[0], wholes)
    return None


def _is_elsewhere(inquiry: Inquiry, start: Finding, wholes: list[Entity]) -> Finding | None:
    place, level = start.entities[0], "country" if wholes[0].category in COUNTRIES else wholes[0].category
    paths = (containers(inquiry, place, category) for category in (level, "country", "continent"))
    if not (path := next((found[0] for found in paths if found), None)):
        return None
    denial = _verdict(start, inquiry.steps(path), NO, path[-1].object)
    for namesake in places_called(inquiry, start.named):
        if way := path_to(inquiry.world, namesake, wholes):
            also = f"but there is another {namesake.name} in {inquiry.label(way[-1].object)}"
            step = Step(also, way[0].confidence, way[0].citations)
            return denial._replace(opening="Not the best-known one.", steps=(*denial.steps, step))
    if wholes[0].name in STRADDLING.get(path[-1].subject.name, ()):
        return denial._replace(opening="", admissions=straddles(path[-1]))
    return denial


def holds(lookup: Lookup, words: Words) -> Finding | None:
    """Take one name out of the claim, ask what is left, and see whether the name is among the answers."""
    denials = []
    for size in range(min(LONGEST_NAME, len(words) - 1), 0, -1):
        for start in range(len(words) - size, -1, -1):
            claimed = [
                entity for found in readings(lookup.inquiry, words[start : start + size]) for entity in found.entities
            ]
            found = _without(lookup, words[:start] + words[start + size :], claimed) if claimed else None
            if not found or found.kind != "answer":
                continue
            if match := next((entity for entity in found.entities if entity.id in {e.id for e in claimed}), None):
                others = {entity.id for entity in found.entities} - {match.id}  # less certain ones must not dilute it
                relevant = tuple(step for step in found.steps if not (step.ends and step.ends <= others))
                return _verdict(found._replace(steps=relevant), (), YES, match)
            if not found.entities or any(_are_alike(a, b) for a in claimed[:2] for b in found.entities):
                denials.append(_verdict(found, (), NO if found.intent in CLOSED else UNSURE))
    return min(denials, key=lambda denial: denial.kind != "answer", default=None)


def _without(lookup: Lookup, rest: Words, claimed: list[Entity]) -> Finding | None:
    # Where no word names the relation, the kind of the answer does: "do they use the euro in Poland".
    cues = [(entity.category,) for entity in claimed if entity.category in (Relation.CURRENCY, Relation.LANGUAGE)]
    return next(filter(None, (lookup.find((*cue, *rest)) for cue in [(), *cues[:1]])), None)


def _are_alike(a: Entity, b: Entity) -> bool:
    categories = {a.category, b.category}
    return len(categories) == 1 or THING in categories or categories <= COUNTRIES
