"""What a word means, what else says the same or the opposite, and what is known of a named thing."""

from max3.actors.knowledge.answering.claims import lineage
from max3.actors.knowledge.answering.containment import KINDS, upward
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.actors.knowledge.answering.names import is_pronoun, namings, readings, referents
from max3.actors.knowledge.answering.spelling import near_names
from max3.events.vocabulary import PLACES, THING, WORDS, Relation, Role, name_key
from max3.language.phrasing import listed, with_a
from max3.language.words import FUNCTION_WORDS, Words, without_article
from max3.storage.graph.engine import Entity, Naming

SENSES_SHOWN, SYNONYMS_SHOWN, FACTS_SHOWN = 3, 8, 12
ROOM_FOR_SENSES = 240  # characters
WELL_KNOWN = 6.0  # a place this prominent comes before a word that is spelt the same: "Turkey", "China"


def _looked_up(inquiry: Inquiry, words: Words) -> tuple[Finding, list[Naming]] | None:
    """A word's senses, most used first, and a finding to build on."""
    if words in (("it",), ("that",)) and (found := referents(inquiry, words)):
        entity = found[0].entities[0]
        return found[0], [Naming(entity, entity.name, Role.NAME, 0)]
    for form in dict.fromkeys((words, without_article(words), words[1:] if words[0] == "to" and words[1:] else words)):
        senses = [naming for naming in namings(inquiry, form) if naming.role != Role.ALIAS]
        if words[0] == "to" and form != words:
            senses = [naming for naming in senses if naming.entity.category == "verb"]
        if senses:
            return Finding((senses[0].entity,), subject=senses[0].entity, named=words), senses
    bare = without_article(words)
    for key, _ in near_names(inquiry.world, bare, 1) if inquiry.lenient and len(" ".join(bare)) > 5 else ():
        if senses := [n for n in namings(inquiry, tuple(key.split())) if n.role == Role.NAME and n.entity.description]:
            note = f"I took “{' '.join(bare)}” to mean {senses[0].form}"
            return Finding((senses[0].entity,), subject=senses[0].entity, named=words, admissions=(note,)), senses
    return None


def _glosses(inquiry: Inquiry, senses: list[Naming]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for sense in [sense for sense in senses if sense.entity.description][:SENSES_SHOWN]:
        entity = sense.entity
        part = f" ({entity.category})" if entity.category in WORDS else ""
        name = entity.name if entity.prominence else sense.form
        if steps and entity.prominence:
            text = f"there is also {name}: {entity.description}"
        else:
            text = f"it can also mean{part}: {entity.description}" if steps else f"{name}{part}: {entity.description}"
        if not steps or sum(len(step.text) for step in steps) + len(text) <= ROOM_FOR_SENSES:
            steps.append(inquiry.about(entity, text))
    return tuple(steps)


def _own_facts(inquiry: Inquiry, entity: Entity) -> tuple[Step, ...]:
    """What the household's files say of it."""
    world = inquiry.world
    if not world.own_sources.intersection(entity.sources):
        return ()
    said = [fact for fact in world.about(entity) if not fact.curated and not fact.overruled]
    back = [fact for fact in world.pointing_at(entity, *world.own_relations) if not fact.curated]
    back.sort(key=lambda fact: fact.relation)
    return (*inquiry.steps(said), *inquiry.steps(back, reverse=True))[:FACTS_SHOWN]


def _gazetteer_entry(inquiry: Inquiry, entity: Entity) -> tuple[Step, ...]:
    world = inquiry.world
    if entity.category in ("currency", "language"):
        return (
            inquiry.steps(world.pointing_at(entity, entity.category)[:5], reverse=True)
            if not entity.description
            else ()
        )
    facts = world.facts(entity, Relation.CONTINENT, Relation.COUNTRY, Relation.CAPITAL, Relation.POPULATION)
    facts = [fact for fact in facts if fact.curated] if entity.id in inquiry.atlas.category else []
    if not facts:
        return ()
    lead = facts[0]
    if lead.relation not in (Relation.CONTINENT, Relation.COUNTRY):
        return inquiry.steps(facts)
    inquiry.labels.pop(entity.id, None)
    text = f"{inquiry.label(entity)} is {with_a(entity.category)} in {inquiry.label(lead.object)}"
    return (Step(text, lead.confidence, lead.citations), *inquiry.steps(facts[1:]))


def portrait(inquiry: Inquiry, entity: Entity) -> tuple[Step, ...]:
    entry = _gazetteer_entry(inquiry, entity)
    gloss = _glosses(inquiry, [Naming(entity, entity.name, Role.NAME, 0)])
    if entry and gloss:  # WordNet's geography is older than the gazetteer's, so it is quoted, not asserted
        gloss = (gloss[0]._replace(text=f"{gloss[0].citations[0].source} calls it “{entity.description}”"),)
    return (*entry, *gloss, *_own_facts(inquiry, entity))


def define(inquiry: Inquiry, words: Words) -> Finding | None:
    if not (found := _looked_up(inquiry, words)):
        return None
    start, senses = found
    senses = sorted(senses, key=lambda sense: sense.entity.category in PLACES)
    steps = _glosses(inquiry, senses) or portrait(inquiry, senses[0].entity)
    return start._replace(entities=(senses[0].entity,), steps=steps, intent="definition") if steps else None


def describe(inquiry: Inquiry, words: Words, is_person: bool = False) -> Finding | None:
    """ "What is X": a named thing if X is well known as one, and otherwise the word."""
    if FUNCTION_WORDS.issuperset(words) and words not in (("it",), ("that",), ("he",), ("she",), ("the", "us")):
        return None
    named = referents(inquiry, words)[:1] if is_pronoun(words) else readings(inquiry, words)
    senses = [sense for sense in namings(inquiry, without_article(words)) if sense.role != Role.ALIAS]
    everyday = [
        sense for sense in senses if not sense.entity.prominence or sense.entity.category in ("language", "currency")
    ]
    if is_person:
        people = [
            sense
            for sense in senses
            if sense.entity.category in ("person", THING)
            or (sense.entity.prominence and sense.entity.category == "noun")
        ]
        people = [sense for sense in people if sense.entity.prominence or words[0] != "the"]
        named = [Finding((sense.entity,), subject=sense.entity, named=words) for sense in people] or [
            start for start in named if start.entities[0].category == "person" or start.entities[0].category == THING
        ]
        everyday = [sense for sense in senses if sense.form[0].isupper() and sense.entity.category == "noun"]
    for start in named[:1]:
        entity = start.entities[0]
        is_meant = (
            entity.prominence >= WELL_KNOWN
            and name_key(entity.name).split()[0] in words
            and words[0] not in ("a", "an")
        )
        if (is_person or entity.category == THING or is_meant or not everyday) and (steps := portrait(inquiry, entity)):
            others = [
                sense
                for sense in senses
                if sense.entity.id != entity.id and sense.rank == 0 and not sense.entity.prominence
            ]
            also = (
                (*steps, *_glosses(inquiry, [Naming(entity, "", "", 0), *others])[1:2])
                if entity.description and not is_person
                else steps
            )
            return start._replace(steps=also, intent="description")
    if everyday:
        nouns_first = sorted(everyday, key=lambda sense: sense.entity.category in WORDS)
        entity = nouns_first[0].entity
        nouns = [sense for sense in senses if sense.entity.category not in WORDS and sense is not nouns_first[0]]
        rest = sorted(nouns, key=lambda sense: sense.entity.category in PLACES)
        steps = (*_glosses(inquiry, [nouns_first[0], *rest]), *_own_facts(inquiry, entity)) or portrait(inquiry, entity)
        return Finding((entity,), steps, entity, words, "description") if steps else None
    return None if is_person else define(inquiry, words) if inquiry.lenient else None


def synonyms(inquiry: Inquiry, words: Words) -> Finding | None:
    if not (found := _looked_up(inquiry, words)):
        return None
    start, senses = found
    word, world = senses[0].form, inquiry.world
    others: dict[str, Entity] = {}
    for n, sense in enumerate(senses[:SENSES_SHOWN]):
        alike = [fact.object for fact in world.facts(sense.entity, Relation.SIMILAR_TO, "see also")]
        if n == 0 or not others:
            for entity in (sense.entity, *alike[:SYNONYMS_SHOWN]):
                forms = world.names(entity)[: None if entity is sense.entity else 1]
                others |= {
                    form: sense.entity for form in forms if name_key(form) != name_key(word) and form not in others
                }
    if not others:
        return None
    forms = list(others)[:SYNONYMS_SHOWN]
    text = f"other words for {word} are {listed(forms)}" if len(forms) > 1 else f"another word for {word} is {forms[0]}"
    return start._replace(steps=(inquiry.about(others[forms[0]], text),), intent="synonym")


def antonyms(inquiry: Inquiry, words: Words) -> Finding | None:
    if not (found := _looked_up(inquiry, words)):
        return None
    start, senses = found
    word, world = senses[0].form, inquiry.world
    direct = [fact for sense in senses for fact in world.facts(sense.entity, Relation.ANTONYM)]
    exact = [fact for fact in direct if not fact.note or name_key(fact.note.split("|")[0]) == name_key(word)]
    # "Huge" has no opposite of its own, but it is like "large", which has.
    likes = (like for sense in senses[:2] for like in world.facts(sense.entity, Relation.SIMILAR_TO))
    facts = exact or direct or next(filter(None, (world.facts(like.object, Relation.ANTONYM) for like in likes)), [])
    if not facts:
        return None
    forms = list(dict.fromkeys(fact.note.split("|")[1] if fact.note else fact.object.name for fact in facts))
    step = Step(f"the opposite of {word} is {listed(forms[:4], joiner='or')}", facts[0].confidence, facts[0].citations)
    return start._replace(entities=(facts[0].object,), steps=(step,), intent="antonym")


def classify(inquiry: Inquiry, thing: Words, kind: Words) -> Finding | None:
    """ "What kind of animal is an otter": the line from the thing up to the kind."""
    kinds = {naming.entity.id for naming in namings(inquiry, kind)} if kind and kind != ("thing",) else None
    for start in readings(inquiry, thing, common=True):
        for path in upward(inquiry.world, start.entities[0], KINDS):
            if kinds is None or path[-1].object.id in kinds:
                steps = inquiry.steps(path[:3]) if len(path) > 1 else lineage(inquiry, path)
                return start.then(Finding((path[0].object,), steps, intent="classification"))
    return None
