"""From the words of a name to the entities that it could mean, the likeliest first."""

from max3.actors.knowledge.answering.containment import containers, path_to
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.spelling import near_names
from max3.events.vocabulary import COUNTRIES, PLACES, THING, WORDS, Relation, Role, name_key
from max3.language.frames import QUALIFIERS
from max3.language.phrasing import with_the
from max3.language.words import FUNCTION_WORDS, Words, singulars, without_article
from max3.storage.graph.engine import Entity, Naming

LONGEST_NAME = 12
# A place this much less prominent (20 times smaller) is no fallback: "Florida" never means the town in Cuba.
OVERSHADOWED = 1.3
FAMOUS = 5.7  # a misspelling is taken only for a place of about half a million people, or a capital
MOST_READINGS = 6
FOR_SUBJECT = {("its",), ("their",), ("they",), ("his",), ("her",), ("he",), ("she",)}
FOR_ANSWER = {("it",), ("there",), ("that",), ("this",), ("them",), ("him",), ("that", "one"), ("that", "place")}


def is_pronoun(words: Words) -> bool:
    return words in FOR_SUBJECT | FOR_ANSWER or (
        len(words) == 2 and words[0] in ("that", "this") and words[1] in QUALIFIERS
    )


def referents(inquiry: Inquiry, words: Words) -> list[Finding]:
    """What a pronoun stands for: the last subject, or the last answer if that was one thing."""
    focus = inquiry.focus
    answers = focus.answers if len(focus.answers) == 1 else ()
    ids = (*focus.subjects, *answers) if words in FOR_SUBJECT else (*answers, *focus.subjects)
    entities = [entity for entity in map(inquiry.world.entity, dict.fromkeys(ids)) if entity]
    if words[-1] in QUALIFIERS:
        entities = [entity for entity in entities if _is_a(entity, QUALIFIERS[words[-1]])]
    return [Finding((entity,), subject=entity, named=words) for entity in entities]


def namings(inquiry: Inquiry, words: Words) -> list[Naming]:
    """Every sense of the words as they stand or, failing that, without their inflection."""
    for form in (words, *singulars(words)):
        found = inquiry.world.named(" ".join(form))
        if form != words:
            found = [naming for naming in found if naming.role == Role.NAME and len(form[-1]) > 2]
        if found:
            best = {
                n.entity.id: n
                for n in sorted(found, key=lambda n: (n.role == Role.NAME, n.entity.description is not None and n.rank))
            }
            return sorted(best.values(), key=lambda n: (n.role != Role.NAME, n.rank, -n.entity.prominence, n.entity.id))
    return []


def _is_a(entity: Entity, category: str) -> bool:
    return entity.category in COUNTRIES if category == "country" else entity.category == category


def _standing(inquiry: Inquiry, naming: Naming) -> float:
    entity = naming.entity
    is_exact = entity.category == THING and naming.form in inquiry.text  # "C++" and not "C"
    is_own_name = name_key(entity.name) == name_key(naming.form)
    return (
        entity.prominence
        + 0.3 * (len(entity.sources) > 1)
        + 0.2 * is_own_name
        + 0.1 * is_exact
        - 2 * (naming.role == Role.ALIAS)
    )


def _homelands(inquiry: Inquiry, found: list[Naming]) -> list[Entity]:
    """The places that a demonym stands for: "Danish", "Danes"."""
    places = []
    for naming in found:
        if (
            naming.form[0].isupper()
            and naming.entity.category in ("adjective", "person")
            and not naming.entity.prominence
        ):
            facts = inquiry.world.facts(naming.entity, Relation.PERTAINS_TO, Relation.MEMBER_OF)
            places += [fact.object for fact in facts if fact.object.category in PLACES]
    return sorted(places, key=lambda place: -place.prominence)


def _plain(inquiry: Inquiry, words: Words, common: bool) -> list[Entity]:
    found = namings(inquiry, words)
    if "capital" in words and words[0] != words[-1]:  # WordNet's "capital of France" would hide the link
        found = [naming for naming in found if naming.entity.category != "city" or naming.form == naming.entity.name]
    if FUNCTION_WORDS.issuperset(words) and words != ("us",):
        found = [naming for naming in found if naming.entity.category == THING and naming.form in inquiry.text.split()]
    if any(naming.role == Role.NAME and naming.entity.prominence for naming in found):
        found = [naming for naming in found if naming.role != Role.ALIAS]
    named = sorted(
        (naming for naming in found if naming.entity.prominence or naming.role == Role.ALIAS),
        key=lambda n: -_standing(inquiry, n),
    )
    places = [naming for naming in named if naming.entity.category in PLACES]
    floor = _standing(inquiry, places[0]) - OVERSHADOWED if places else 0
    proper = [
        n.entity
        for n in named
        if n.entity.category not in PLACES or n.entity.category == "river" or _standing(inquiry, n) >= floor
    ]
    nouns = [n.entity for n in found if n not in named and n.entity.category not in WORDS]
    homelands = _homelands(
        inquiry, found + [n for form in singulars(words)[:2] for n in inquiry.world.named(" ".join(form))]
    )
    if homelands and not any(entity.category in COUNTRIES | {THING} for entity in proper):
        proper = [*homelands, *(entity for entity in proper if entity.category not in PLACES)]
    if len(places) > 1 or (places and len(named) > 1 and named[0] is not places[0]):
        _distinguish(inquiry, [naming.entity for naming in places if naming.entity in proper], places)
    own = [entity for entity in proper if entity.category == THING]
    return list(dict.fromkeys([*own, *nouns[:3], *proper] if common else [*proper, *nouns[:3]]))[:MOST_READINGS]


def _distinguish(inquiry: Inquiry, readings: list[Entity], namesakes: list[Naming]) -> None:
    """Name the reading taken, where the name alone wouldn't."""
    for entity in readings:
        rivals = [n.entity for n in namesakes if n.entity.id != entity.id]
        if entity.category == "city":
            name_in_full(inquiry, entity)
        elif entity.category == "state" or (
            entity.category in COUNTRIES and any(r.category == "state" for r in rivals)
        ):
            inquiry.labels[entity.id] = f"{entity.name} (the {'US state' if entity.category == 'state' else 'country'})"


def name_in_full(inquiry: Inquiry, city: Entity) -> None:
    if regions := containers(inquiry, city, "state")[:1] or containers(inquiry, city, "country"):
        inquiry.labels[city.id] = f"{city.name} ({regions[0][-1].object.name})"


def _qualified(inquiry: Inquiry, words: Words) -> list[Entity]:
    """ "Washington state", "the city of Georgia", "Paris, Texas"."""
    for word, rest in ((words[-1], words[:-1]), (words[0], words[2:] if words[1:2] == ("of",) else words[1:])):
        if word in QUALIFIERS and rest:
            found = [n.entity for n in namings(inquiry, without_article(rest)) if _is_a(n.entity, QUALIFIERS[word])]
            if found:
                return sorted(found, key=lambda entity: -entity.prominence)[:1]
    for cut in range(len(words) - 1, 0, -1):
        name, region = words[:cut], without_article(words[cut + (words[cut] == "in" and cut + 1 < len(words)) :])
        if FUNCTION_WORDS.issuperset(name) or (FUNCTION_WORDS.issuperset(region) and region != ("us",)):
            continue
        if " ".join(name) in inquiry.world.keys and " ".join(region) in inquiry.world.keys:
            regions = [
                n.entity for n in namings(inquiry, region) if n.entity.category in PLACES and n.role == Role.NAME
            ]
            places = (
                [n.entity for n in namings(inquiry, name) if n.entity.category in PLACES and n.role == Role.NAME]
                if regions
                else []
            )
            for place in sorted(places, key=lambda entity: -entity.prominence):
                if path_to(inquiry.world, place, regions) or _shares_a_country(inquiry, place, regions):
                    if place.category == "city":
                        name_in_full(inquiry, place)
                    return [place]
    return []


def _shares_a_country(inquiry: Inquiry, city: Entity, regions: list[Entity]) -> bool:
    """GeoNames has no provinces here, so "London, Ontario" is the London in Ontario's country."""
    provinces = [region for region in regions if region.category == "place" or region.id not in inquiry.atlas.category]
    wanted = {path[-1].object.id for region in provinces for path in containers(inquiry, region, "country")}
    return city.category == "city" and any(
        fact.object.id in wanted for fact in inquiry.world.facts(city, Relation.COUNTRY)
    )


def _misspelt(inquiry: Inquiry, words: Words, common: bool) -> list[Finding]:
    found = []
    for key, slips in near_names(inquiry.world, words, 2 if len(" ".join(words)) > 7 else 1):
        for entity in _plain(inquiry, tuple(key.split()), common):
            is_own = entity.category == THING  # "Karl" is as likely another person as a slip for "Carl"
            if (entity.category in COUNTRIES and inquiry.atlas.is_country(entity.id)) or (
                slips == 1
                and (len(key) > 7 if is_own else entity.prominence >= FAMOUS or common or entity.category == "language")
            ):
                found.append((slips, -entity.prominence, entity.id, entity))
    if not found:
        return []
    entity = min(found)[-1]
    note = f"I took “{' '.join(words)}” to mean {with_the(entity.name)}"
    return [Finding((entity,), subject=entity, named=words, admissions=(note,))]


def readings(inquiry: Inquiry, words: Words, common: bool = False) -> list[Finding]:
    """`common` puts a word's everyday senses before the named things that share it."""
    if not words or len(words) > LONGEST_NAME:
        return []
    bare = without_article(words)
    common = common or words[0] in ("a", "an")
    entities = _plain(inquiry, bare, common) or (_plain(inquiry, words, common) if bare != words else [])
    entities = entities or (_qualified(inquiry, bare) if len(bare) > 1 else [])
    if entities:
        return [Finding((entity,), subject=entity, named=words) for entity in entities]
    return _misspelt(inquiry, bare, common) if inquiry.lenient else []
