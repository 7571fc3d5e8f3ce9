"""A word's senses, and what a pronoun stands for."""

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.events.vocabulary import COUNTRIES, Role
from max3.language.frames import QUALIFIERS
from max3.language.words import Words, singulars
from max3.storage.graph.engine import Entity, Naming
from max3.storage.graph.world import World

FOR_SUBJECT = {(word,) for word in ("its", "their", "they", "his", "her", "he", "she")}
FOR_ANSWER = {(word,) for word in ("it", "there", "that", "this", "them", "him")} | {("that", "one"), ("that", "place")}
FOR_CATEGORY = {(pointer, noun) for pointer in ("that", "this") for noun in QUALIFIERS}
PRONOUNS = FOR_SUBJECT | FOR_ANSWER | FOR_CATEGORY
SHORTEST_STEM = 3


def named(entity: Entity, words: Words, *admissions: str) -> Finding:
    return Finding((entity,), subject=entity, named=words, admissions=admissions)


def is_a(entity: Entity, category: str) -> bool:
    return entity.category in COUNTRIES if category == "country" else entity.category == category


def referents(inquiry: Inquiry, words: Words) -> list[Finding]:
    """The last subject and, if it was one thing, the last answer. "Its" prefers the first and "there" the second."""
    focus = inquiry.focus
    answers = focus.answers if len(focus.answers) == 1 else ()
    ids = (*focus.subjects, *answers) if words in FOR_SUBJECT else (*answers, *focus.subjects)
    entities = list(filter(None, map(inquiry.world.entity, dict.fromkeys(ids))))
    entities.sort(key=lambda entity: entity.category == "continent")  # "Turkey is in Asia" is still about Turkey
    return [named(e, words) for e in entities if words not in FOR_CATEGORY or is_a(e, QUALIFIERS[words[-1]])]


def senses(world: World, words: Words) -> list[Naming]:
    """Of the words as they stand or, failing that, without their inflection. The most used come first."""
    return _once_each(world.named(" ".join(words))) or uninflected_senses(world, words)


def uninflected_senses(world: World, words: Words) -> list[Naming]:
    for form in singulars(words):
        found = [naming for naming in world.named(" ".join(form)) if naming.role == Role.NAME]
        if found and len(form[-1]) >= SHORTEST_STEM:
            return _once_each(found)
    return []


def proper_senses(world: World, words: Words) -> list[Naming]:
    """Without codes and foreign spellings."""
    return [naming for naming in senses(world, words) if naming.role != Role.ALIAS]


def _once_each(namings: list[Naming]) -> list[Naming]:
    # Where two sources give the same name, the higher rank is the one that knows about usage: GeoNames' is always 0.
    best = {n.entity.id: n for n in sorted(namings, key=lambda n: (n.role == Role.NAME, n.rank))}
    return sorted(best.values(), key=lambda n: (n.role != Role.NAME, n.rank, -n.entity.prominence, n.entity.id))
