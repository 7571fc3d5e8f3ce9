"""Whether two words mean the same, or the opposite."""

from max3.actors.knowledge.answering import dictionary
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.actors.knowledge.answering.senses import named, proper_senses
from max3.actors.knowledge.checking.verdicts import ruled
from max3.events.vocabulary import THING, WORDS, Relation
from max3.language.claims import OPENINGS
from max3.language.words import Words, terms, without_article, words_of
from max3.storage.graph.engine import Entity, Naming
from max3.storage.graph.world import Fact, World

ALIKE = (Relation.SIMILAR_TO, "see also")
KIN = (*ALIKE, "verb group", Relation.KIND_OF, Relation.DERIVATION, Relation.PERTAINS_TO)
USUAL = 2  # senses. Only these lend a word their neighbours
MOST_SENSES = 12  # whose links are followed: "break" has 75


def _senses(world: World, words: Words) -> list[Naming]:
    bare = words[1:] if words[0] == "to" and words[1:] else without_article(words)
    senses = proper_senses(world, words) or proper_senses(world, bare)
    return sorted(senses, key=lambda sense: bool(sense.entity.prominence))  # there is a town called Savage


def _entities(senses: list[Naming], most: int | None = MOST_SENSES) -> set[Entity]:
    return {sense.entity for sense in senses[:most]}


def _with_near(world: World, entities: set[Entity], *relations: str) -> set[Entity]:
    return entities | {fact.object for entity in entities for fact in world.facts(entity, *relations)}


def _opposed(world: World, ours: set[Entity], theirs: set[Entity]) -> Fact | None:
    both = ((sorted(ours), theirs), (sorted(theirs), ours))
    return next((f for a, b in both for e in a for f in world.facts(e, Relation.ANTONYM) if f.object in b), None)


def are_opposites(inquiry: Inquiry, first: Words, second: Words) -> Finding | None:
    world = inquiry.world
    if not (ours := _senses(world, first)) or not (theirs := _senses(world, second)):
        return None
    start, (x, y) = named(ours[0].entity, first), (ours[0].form, theirs[0].form)
    all_x, all_y = _entities(ours, None), _entities(theirs, None)
    near_x, near_y = (_with_near(world, _entities(senses, 1), *ALIKE) for senses in (ours, theirs))
    fact = _opposed(world, all_x, all_y)
    fact = fact or _opposed(world, near_x, _entities(theirs, 1)) or _opposed(world, _entities(ours, 1), near_y)
    if fact and first != second:
        return ruled(start, [Step(f"{y} is an opposite of {x}", fact.confidence, fact.citations)], "supports")
    listing = dictionary.antonyms(inquiry, first) or dictionary.antonyms(inquiry, second)
    wide_x, wide_y = (_with_near(world, _entities(senses), *ALIKE) for senses in (ours, theirs))
    if all_x & all_y:
        return ruled(start, listing.steps if listing else [_sameness(inquiry, min(all_x & all_y), x, y)], "refutes")
    if not listing:
        return None
    if _opposed(world, wide_x, wide_y):
        return ruled(start, listing.steps, "partial")._replace(opening=OPENINGS["loosely"])
    is_own = THING in (ours[0].entity.category, theirs[0].entity.category)
    return ruled(start, listing.steps, "uncertain" if is_own else "refutes")


def _sameness(inquiry: Inquiry, sense: Entity, x: str, y: str) -> Step:
    return inquiry.about(sense, f"{x} and {y} can both mean “{sense.description or sense.name}”")


def are_synonyms(inquiry: Inquiry, first: Words, second: Words, is_loose: bool = False) -> Finding | None:
    """`is_loose` if the claim only says "means", which may be "is a sign of"."""
    world, ours = inquiry.world, _senses(inquiry.world, first)
    for sense in ours:
        gloss = sense.entity.description or ""
        if without_article(second) in (without_article(words_of(part)) for part in (gloss, *gloss.split(";"))):
            return ruled(named(sense.entity, first), dictionary.glosses(inquiry, [sense]), "supports")
    if not ours or not (theirs := _senses(world, second)):
        return None
    start, (x, y), all_y = named(ours[0].entity, first), (ours[0].form, theirs[0].form), _entities(theirs, None)
    if shared := next((sense.entity for sense in ours if sense.entity in all_y), None):
        return ruled(start, [_sameness(inquiry, shared, x, y)], "supports")
    usual = _entities(ours, USUAL)
    if fact := _opposed(world, usual, all_y):
        return ruled(start, [Step(f"{y} is an opposite of {x}", fact.confidence, fact.citations)], "refutes")
    for sense in ours[:1]:
        for fact in (fact for fact in world.facts(sense.entity, *ALIKE) if fact.object == theirs[0].entity):
            return ruled(start, [Step(f"{y} is close in meaning to {x}", fact.confidence, fact.citations)], "supports")
    steps = (*dictionary.glosses(inquiry, ours[:1]), *dictionary.glosses(inquiry, theirs[:1]))
    if len(steps) < 2 or (is_loose and not {ours[0].entity.category, theirs[0].entity.category} <= WORDS):
        return None
    return ruled(start, steps, "uncertain" if _are_kin(world, ours, theirs) else "refutes")


def _are_kin(world: World, ours: list[Naming], theirs: list[Naming]) -> bool:
    """Near enough in some sense that a thesaurus might have them together."""
    for a, b in ((ours, theirs), (theirs, ours)):
        word = set(terms(words_of(b[0].form)))
        is_in_a_gloss = any(word <= set(terms(words_of(sense.entity.description or ""))) for sense in a[:USUAL])
        if is_in_a_gloss or _with_near(world, _entities(a), *KIN) & _entities(b, None):
            return True
    # Two nouns of one kind are different things, but two verbs or adjectives may be shades of one.
    shades = ({sense.entity for sense in senses[:USUAL] if sense.entity.category in WORDS} for senses in (ours, theirs))
    return bool(set.intersection(*(_with_near(world, each, *ALIKE, Relation.KIND_OF) for each in shades)))
