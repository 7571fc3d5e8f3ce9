"""What a word means, and what else says the same or the opposite."""

from max3.actors.knowledge.answering.inquiry import Finding, Guess, Inquiry, Step
from max3.actors.knowledge.answering.senses import named, proper_senses, referents
from max3.actors.knowledge.answering.spelling import near_names, sounding_names
from max3.events.vocabulary import PLACES, WORDS, Relation, Role, name_key
from max3.language.frames import HARMLESS
from max3.language.phrasing import listed
from max3.language.words import Words, without_article
from max3.storage.graph.engine import Entity, Naming

SENSES_SHOWN, SYNONYMS_SHOWN, ANTONYMS_SHOWN = 3, 8, 4
ROOM_FOR_SENSES = 240  # characters
SHORTEST_CORRECTED = 6  # letters: a shorter non-word is one slip from too many real ones


def by_own_name(entity: Entity) -> Naming:
    return Naming(entity, entity.name, Role.NAME, 0)


def _looked_up(inquiry: Inquiry, words: Words) -> tuple[Finding, list[Naming]] | None:
    """A finding to build on, and the word's senses."""
    world, bare = inquiry.world, without_article(words)
    if words in (("it",), ("that",)):
        starts = referents(inquiry, ("its",))[:1]
        return (starts[0]._replace(named=words), [by_own_name(starts[0].entities[0])]) if starts else None
    if words[0] == "the" and HARMLESS.issuperset(words):  # "the other meaning"
        return None
    verbs = proper_senses(world, words[1:]) if words[0] == "to" and words[1:] else []
    senses = (
        proper_senses(world, words) or proper_senses(world, bare) or [v for v in verbs if v.entity.category == "verb"]
    )
    if senses := sorted(senses, key=lambda sense: sense.entity.category in PLACES):  # there is a town called Buy
        return named(senses[0].entity, words), senses
    typed = " ".join(bare)
    is_open = inquiry.lenient and len(typed) >= SHORTEST_CORRECTED
    heard = sounding_names(world, bare) if is_open and inquiry.is_aloud else []
    for key, _ in [*heard, *near_names(world, bare, 1)] if is_open else ():
        if senses := [sense for sense in proper_senses(world, tuple(key.split())) if sense.entity.description]:
            return named(senses[0].entity, words, Guess(f"I took “{typed}” to mean {senses[0].form}")), senses
    return None


def glosses(inquiry: Inquiry, senses: list[Naming]) -> tuple[Step, ...]:
    """The first sense, and as many more as there is room for."""
    steps: list[Step] = []
    described = [sense for sense in senses if sense.entity.description]
    # A later sense that is a kind of person is mostly an insult: see "dog" and "cow".
    later = [sense for sense in described[1:] if sense.entity.category != "person" or sense.entity.prominence]
    for entity, form, role, _ in [*described[:1], *later][:SENSES_SHOWN]:
        part = f" ({entity.category})" if entity.category in WORDS else ""
        name = entity.name if entity.prominence or role == Role.FORM else form
        name = f"{form} ({entity.name})" if form.isupper() and form != entity.name else name
        opening = f"{name}{part}" if not steps else f"there is also {name}" if entity.prominence else f"also{part}"
        text = f"{opening}: {entity.description}"
        if not steps or sum(len(step.text) for step in steps) + len(text) <= ROOM_FOR_SENSES:
            steps.append(inquiry.about(entity, text))
    return tuple(steps)


def define(inquiry: Inquiry, words: Words) -> Finding | None:
    if not (found := _looked_up(inquiry, words)):
        return None
    start, senses = found
    steps = glosses(inquiry, senses)
    return start._replace(entities=(senses[0].entity,), steps=steps, intent="definition") if steps else None


def synonyms(inquiry: Inquiry, words: Words) -> Finding | None:
    """Those of the most used sense that has any: its other names, then the words most like it."""
    if not (found := _looked_up(inquiry, words)):
        return None
    start, senses = found
    for entity, word, *_ in senses[:SENSES_SHOWN]:
        alike = [fact.object.name for fact in inquiry.world.facts(entity, "see also", Relation.SIMILAR_TO)]
        alike = [name for name in alike if not name.endswith(("er", "est"))]  # WordNet has "bigger" as like "big"
        forms = dict.fromkeys([*inquiry.world.names(entity), *alike])
        if others := [form for form in forms if name_key(form) != name_key(word)][:SYNONYMS_SHOWN]:
            opening = f"other words for {word} are" if len(others) > 1 else f"another word for {word} is"
            return start._replace(steps=(inquiry.about(entity, f"{opening} {listed(others)}"),), intent="synonym")
    return None


def antonyms(inquiry: Inquiry, words: Words) -> Finding | None:
    if not (found := _looked_up(inquiry, words)):
        return None
    start, senses = found
    word, world = senses[0].form, inquiry.world
    of_senses = [fact for sense in senses for fact in world.facts(sense.entity, Relation.ANTONYM)]
    of_word = [fact for fact in of_senses if not fact.note or name_key(fact.note.split("|")[0]) == name_key(word)]
    # "Huge" has no opposite of its own, but it is like "large", which has.
    likes = (like.object for sense in senses[:2] for like in world.facts(sense.entity, Relation.SIMILAR_TO))
    facts = of_word or of_senses or next(filter(None, (world.facts(like, Relation.ANTONYM) for like in likes)), [])
    if not facts:
        return None
    forms = list(dict.fromkeys(fact.note.split("|")[1] if fact.note else fact.object.name for fact in facts))
    text = f"the opposite of {word} is {listed(forms[:ANTONYMS_SHOWN], joiner='or')}"
    step = Step(text, facts[0].confidence, facts[0].citations)
    return start._replace(entities=(facts[0].object,), steps=(step,), intent="antonym")
