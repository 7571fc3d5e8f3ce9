"""Whether one thing is a kind of another."""

import re
from functools import cache
from itertools import product

from max3.actors.knowledge.answering.containment import KINDS, Path, path_to, upward
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import places_called, readings
from max3.actors.knowledge.answering.senses import named, proper_senses, uninflected_senses
from max3.actors.knowledge.checking.verdicts import ruled
from max3.events.cognition import Verdict
from max3.events.vocabulary import PLACES, THING, WORDS, Relation, name_key
from max3.language import lexicon
from max3.language.claims import OPENINGS, TEMPLATES
from max3.language.phrasing import with_a
from max3.language.words import Words, stem, terms, without_article, words_of
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import World

SENSES_TRIED, LINKS_SAID = 4, 3
NEAR = 2  # links. A kind as near as this picks out even a rare sense: "a bank is a flight maneuver"
PLACE_KINDS = ("city", "country", "continent")
REALMS = frozenset({"plant", "artifact", "person", "food", "body part"})  # categories that say what a sense is
BRANCHES = ("chordate", "invertebrate")
OUR_KINDS = ("animal", "chordate", "vertebrate", "mammal", "primate")  # a teacher is each, though WordNet has no link
_DATA = TEMPLATES.data["kinds"]


def _names(text: str) -> frozenset[str]:
    return frozenset(re.split(r",\s", text))


EXCLUSIVE, TAXONOMIC, PARTS = ([_names(line) for line in _DATA[name]] for name in ("exclusive", "taxonomic", "parts"))
CONCRETE, ROLES, USES, TOO_GENERAL, BROAD, REMOTE = (
    _names(_DATA[name]) for name in ("concrete", "roles", "uses", "too_general", "broad", "remote")
)
EXCLUSIVE += [CONCRETE, *(frozenset(pair) for pair in product(_names(_DATA["others"]), (*CONCRETE, "food")))]
SORTS = frozenset[str]().union(*EXCLUSIVE)


def lineage(inquiry: Inquiry, path: Path) -> tuple[Step, ...]:
    """A long line of kinds is said as its two ends, and kept whole for "how do you know"."""
    steps = inquiry.steps(path)
    if len(path) < LINKS_SAID:
        return steps
    text = f"{inquiry.label(path[0].subject)} is a kind of {path[-1].object.name}, by way of {path[0].object.name}"
    return (*(step._replace(spoken=False) for step in steps), Step(text, min(step.confidence for step in steps), ()))


def nouns(world: World, words: Words) -> list[Entity]:
    """Every sense, the most used first."""
    words = without_article(words)
    plain, singular = proper_senses(world, words), uninflected_senses(world, words)
    senses = [*singular, *plain] if words[-1].endswith(("s", "men")) and words[-1][-2:] != "ss" else plain
    return list(dict.fromkeys(sense.entity for sense in senses if sense.entity.category not in WORDS))


def families(world: World, entity: Entity) -> frozenset[str]:
    """The names of all that it is a kind of."""
    names = {entity.name, *(path[-1].object.name for path in upward(world, entity, KINDS))} - REALMS
    if entity.category in PLACES - {"river", "place"}:
        names.add("location")
    return frozenset(names | {entity.category} & (REALMS | {"language"}))


def are_apart(ours: frozenset[str], theirs: frozenset[str], lines: list[frozenset[str]]) -> bool:
    return any(ours & line and theirs & line and not ours & theirs & line for line in lines)


def classify(inquiry: Inquiry, thing: Words, kind: Words) -> Finding | None:
    """Answers "what kind of animal is an otter" with the first links from the thing up to the kind."""
    kinds = nouns(inquiry.world, kind) if kind not in ((), ("thing",)) else None
    for start in readings(inquiry, thing, common=True):
        for path in upward(inquiry.world, start.entities[0], KINDS):
            if kinds is None or path[-1].object in kinds:
                steps = inquiry.steps(path[:LINKS_SAID])
                return start.then(Finding((path[0].object,), steps, intent="classification"))
    return None


def is_kind(lookup: Lookup, thing: Words, kind: Words, wording: str = "kind") -> Finding | None:
    """`wording` is the claim's shape: "is a kind of" says more than "is a", and that more than "is" or "was"."""
    inquiry, world = lookup.inquiry, lookup.inquiry.world
    kinds, word = nouns(world, kind), " ".join(without_article(kind))
    if word in (*WORDS, "noun"):
        return _is_part_of_speech(inquiry, thing, word)
    if (
        not kinds
        or kind[0] == "the"
        or (wording == "mass_kind" and not kind[1:] and not lexicon.is_mostly(word, "noun"))
    ):
        return None
    starts = [s for s in lookup.subjects(thing, word not in PLACE_KINDS) if len(s.entities) == 1 and s.kind == "answer"]
    if not starts or (wording == "past_kind" and starts[0].entities[0].category in PLACES | {THING}):
        return None
    if word in PLACE_KINDS and (found := _is_place(inquiry, starts, word)):
        return found
    return _in_some_sense(inquiry, starts, thing, kinds, wording)


def _in_some_sense(
    inquiry: Inquiry, starts: list[Finding], thing: Words, kinds: list[Entity], wording: str
) -> Finding | None:
    """A word has many senses, and the usual one counts most: a dolphin is no fish, though a fish goes by that name."""
    world, likely = inquiry.world, [start.entities[0] for start in starts[:SENSES_TRIED]]
    rare = [named(entity, thing) for entity in nouns(world, thing) if entity not in likely]
    usual = cache(lambda: _is_not_kind(inquiry, starts, kinds, wording == "subkind"))
    for n, start in enumerate([*starts[:SENSES_TRIED], *rare]):
        entity = start.entities[0]
        if not (path := path_to(world, entity, kinds, *KINDS)):
            continue
        sense = [inquiry.about(entity, f"that is in the sense “{entity.description}”")] * bool(n and entity.description)
        found = ruled(start, (*lineage(inquiry, path), *sense), "supports")
        is_figurative = entity.category == "person" and not entity.prominence  # a "rat" can be a person
        if n and (is_figurative or entity not in likely) and (len(path) > NEAR or path[-1].object.name in REALMS):
            continue
        is_its_name = entity.prominence or stem(name_key(entity.name)) == stem(" ".join(without_article(thing)))
        if not n or is_its_name or not (denial := usual()) or denial.verdict != "refutes":
            return found
        if entity in likely and entity.category != likely[0].category:
            return found._replace(verdict="partial", opening=OPENINGS["other_sense"])
    return None if wording in ("mass_kind", "past_kind") else usual()


def _is_place(inquiry: Inquiry, starts: list[Finding], category: str) -> Finding | None:
    places = [start for start in starts if start.entities[0].id in inquiry.atlas.category]
    if starts[0] not in places:
        return None
    start = next((start for start in places if start.entities[0].category == category), places[0])
    namesakes = places_called(inquiry, start.named) if category == "continent" != start.entities[0].category else []
    if any(place.category == category for place in namesakes):
        return None  # the gazetteer's Australia is only the country
    place = start.entities[0]
    record = inquiry.world.facts(place, Relation.COUNTRY, Relation.POPULATION)[0]
    step = Step(f"{inquiry.label(place)} is {with_a(place.category)}", record.confidence, record.citations)
    is_arguable = (place.category, category) == ("territory", "country")
    return ruled(start, (step,), "supports" if place.category == category else "partial" if is_arguable else "refutes")


def _is_part_of_speech(inquiry: Inquiry, word: Words, part: str) -> Finding | None:
    for entity, form, *_ in proper_senses(
        inquiry.world, word[2:] if word[:2] == ("the", "word") and word[2:] else word
    ):
        if (entity.category if entity.category in WORDS else "noun") == part and entity.description:
            step = inquiry.about(entity, f"{form} ({part}): {entity.description}")
            return ruled(named(entity, word), (step,), "supports")
    return None


def _instead(inquiry: Inquiry, start: Finding, verdict: Verdict) -> Finding | None:
    path = next(upward(inquiry.world, start.entities[0], KINDS), None)
    return ruled(start, inquiry.steps(path), verdict) if path else None


def _is_not_kind(inquiry: Inquiry, starts: list[Finding], kinds: list[Entity], is_taxonomic: bool) -> Finding | None:
    """Say what it is instead. A sense in the kind's own realm decides: a chicken is no fish, as a bird."""
    world = inquiry.world
    kind = next((each for each in kinds if each.name == each.category), kinds[0])  # a "plant" is no factory here
    theirs = families(world, kind)
    literal = [s for n, s in enumerate(starts) if not n or s.entities[0].category != "person"]
    alike = [s for s in literal if families(world, s.entities[0]) & theirs & (CONCRETE | {"food"})]
    start = max(alike, key=lambda s: min(2, len(families(world, s.entities[0]) & SORTS)), default=starts[0])
    thing = start.entities[0]
    if path := path_to(world, kind, [thing], *KINDS):  # it is the other way round
        return ruled(start, lineage(inquiry, path), "refutes")
    paths = list(upward(world, thing, KINDS))
    above_kind = [kind, *(path[-1].object for path in upward(world, kind, KINDS))]
    ours = families(world, thing)
    if thing in kinds:
        return None
    # "Bird" is a branch of the tree of life, so what is on another branch is no bird. "Pet" is not a branch.
    if not ours.isdisjoint(BRANCHES) and not theirs.isdisjoint(BRANCHES):
        apart = [path for path in paths if not any(fact.object in above_kind for fact in path)]
        return ruled(start, lineage(inquiry, (apart or paths[:1])[-1]), "refutes")
    is_animal = "person" in ours and kind.name in OUR_KINDS
    is_role = "person" in theirs and (not ROLES.isdisjoint(theirs) or thing.category == "city")  # Florence may be one
    is_apart = are_apart(ours, theirs, EXCLUSIVE + TAXONOMIC * is_taxonomic) and not (
        is_animal or is_role or kind.name in USES
    )
    is_apart = is_apart or (bool(alike) and _are_far_apart(world, [s.entities[0] for s in alike], kinds))
    return _instead(inquiry, _usual(world, literal), "refutes" if is_apart else "uncertain")


def _usual(world: World, starts: list[Finding]) -> Finding:
    """The sense to cite: the first, unless it is only the look that a stuff leaves, as with "bleach" and "polish"."""
    is_a_verb = lexicon.is_at_times(" ".join(without_article(starts[0].named)), "verb")
    if not is_a_verb or "property" not in families(world, starts[0].entities[0]):
        return starts[0]
    things = (start for start in starts if "physical entity" in families(world, start.entities[0]))
    return next((start for start in things if not start.entities[0].prominence), starts[0])


def _are_far_apart(world: World, things: list[Entity], kinds: list[Entity]) -> bool:
    """A coffin is no tent: all that they share is being made. A mug may be a cup, and almost anything a tool."""
    made = [kind for kind in kinds[:SENSES_TRIED] if kind.category == "artifact"]
    if kinds[0] not in made or not BROAD.isdisjoint(name for kind in made for name in world.names(kind)):
        return False
    for thing, kind in product(things, made):
        glosses = ((thing.description, kind.name), (kind.description, thing.name))
        if any(stem(name.split()[-1]) in terms(words_of(gloss or "")) for gloss, name in glosses):
            return False
        if not families(world, thing) & families(world, kind) <= REMOTE:
            return False
    return True
