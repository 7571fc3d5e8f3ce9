"""From the words of a name to the entities that it could mean, the likeliest first."""

from collections.abc import Sequence

from max3.actors.knowledge.answering.containment import containers, path_to
from max3.actors.knowledge.answering.inquiry import Finding, Guess, Inquiry
from max3.actors.knowledge.answering.senses import is_a, named, proper_senses, senses, uninflected_senses
from max3.actors.knowledge.answering.spelling import near_names, sounding_names
from max3.events.vocabulary import COUNTRIES, PLACES, THING, WORDS, Relation, Role, name_key
from max3.language.frames import QUALIFIERS, VOCABULARY
from max3.language.phrasing import with_the
from max3.language.sounds import EVERYDAY_NAMES
from max3.language.words import FUNCTION_WORDS, Words, without_article
from max3.storage.graph.engine import Entity, Naming

LONGEST_NAME = 12
LINK_WORDS = frozenset({"capital", "language", "currency"})
MOST_READINGS, MOST_NOUNS = 6, 3
# Differences in prominence, which is about log10 of a population.
OVERSHADOWED = 1.3  # 20 times smaller is no fallback: "Florida" never means the town in Cuba
RIVALLED = 0.7  # within 5 times the size, the asker may well have meant the other
FAMOUS = 5.7  # a misspelling is taken only for a place of about half a million people, or a capital
LONG_NAME = 8  # letters; from here a country's name may have two slips, and one of the household's names one


def readings(inquiry: Inquiry, words: Words, common: bool = False) -> list[Finding]:
    """`common` puts a word's everyday senses before the named things that share it."""
    if not words or len(words) > LONGEST_NAME:
        return []
    bare, common = without_article(words), common or words[0] in ("a", "an")
    entities = _plain(inquiry, bare, common)
    if words[0] == "the" or VOCABULARY.issuperset(bare):  # there are towns called Most, Best and Normal
        entities = [entity for entity in entities if entity.category != "city" or entity.prominence >= FAMOUS]
    entities = entities or (_plain(inquiry, words, common) if bare != words else []) or _qualified(inquiry, bare)
    if entities and entities[0].category == "currency" and len(family := _currencies(inquiry, bare)) > 1:
        return [named(family[0], words)._replace(entities=family)]  # "the dollar"
    if entities:
        is_no_name = inquiry.lenient and not any(entity.prominence for entity in entities)  # "the capital of grease"
        found = [named(entity, words, *_doubt(entity, entities)) for entity in entities]
        return found + (_misheard(inquiry, bare) if is_no_name else [])
    return _misspelt(inquiry, bare, common) if inquiry.lenient else []


def is_name(inquiry: Inquiry, words: Words) -> bool:
    """WordNet has "French capital" and "Dutch language" as terms, but whoever says one is asking for a fact."""
    words = without_article(words)
    return " ".join(words) in inquiry.world.keys and (len(words) == 1 or LINK_WORDS.isdisjoint(words))


def _currencies(inquiry: Inquiry, words: Words) -> tuple[Entity, ...]:
    found = (sense.entity for sense in proper_senses(inquiry.world, words) if sense.entity.category == "currency")
    return tuple(sorted((entity for entity in found if entity.prominence), key=lambda entity: -entity.prominence))


def _doubt(entity: Entity, readings: list[Entity]) -> list[str]:
    cities = [reading for reading in readings if reading.category == "city"]
    is_close = len(cities) > 1 and cities[0] is entity and entity.prominence - cities[1].prominence < RIVALLED
    return [Guess(f"More than one place is called {entity.name}; I took the most prominent")] if is_close else []


def _standing(inquiry: Inquiry, naming: Naming) -> float:
    """Its prominence, nudged by how well the name fits."""
    entity = naming.entity
    return (
        entity.prominence
        + 0.3 * (len(entity.sources) > 1)
        + 0.2 * (name_key(entity.name) == name_key(naming.form))
        + 0.01 * len(naming.form) * (entity.category == THING and naming.form.lower() in inquiry.text.lower())  # "C++"
        - 2.0 * (naming.role == Role.ALIAS)
    )


def _candidates(inquiry: Inquiry, words: Words) -> list[Naming]:
    found = senses(inquiry.world, words)
    if "capital" in words and len(words) > 1:  # WordNet calls Paris "capital of France", which would hide the link
        found = [naming for naming in found if naming.entity.category != "city" or naming.form == naming.entity.name]
    if FUNCTION_WORDS.issuperset(words) and words != ("us",):  # "in" is not Indiana
        found = [naming for naming in found if naming.entity.category == THING and naming.form in inquiry.text.split()]
    if any(naming.role == Role.NAME and naming.entity.prominence for naming in found):
        found = [naming for naming in found if naming.role != Role.ALIAS]
    return found


def _singular_first(inquiry: Inquiry, words: Words, found: list[Naming]) -> list[Naming]:
    """WordNet has "humans" as a word of its own, for mankind, but it is mostly more than one human."""
    if not found or found[0].entity.category not in ("animal", "person") or found[0].entity.prominence:
        return found
    singular = uninflected_senses(inquiry.world, words) if words[-1].endswith("s") else []
    alike = [naming for naming in singular if naming.entity.category == found[0].entity.category]
    return [*alike[:1], *(naming for naming in found if naming not in alike[:1])]


def _plain(inquiry: Inquiry, words: Words, common: bool) -> list[Entity]:
    found = _singular_first(inquiry, words, _candidates(inquiry, words))
    nouns = [n.entity for n in found if not n.entity.prominence and n.entity.category not in WORDS][:MOST_NOUNS]
    inquiry.spellings |= {n.entity.id: n.form for n in found if n.entity in nouns and n.role == Role.NAME}
    standing = {naming.entity: _standing(inquiry, naming) for naming in found if naming.entity.prominence}
    proper = sorted(standing, key=standing.__getitem__, reverse=True)
    places = [entity for entity in proper if entity.category in PLACES]
    if len(places) > 1:
        faint = [p for p in places if standing[p] < standing[places[0]] - OVERSHADOWED and p.category != "river"]
        proper = [entity for entity in proper if entity not in faint]
        _tell_apart(inquiry, [place for place in places if place not in faint or place.category == "state"])
    is_demonym = not any(entity.category in COUNTRIES | {THING} for entity in proper)
    if is_demonym and (homelands := _homelands(inquiry, found + uninflected_senses(inquiry.world, words))):
        proper = [*homelands, *(entity for entity in proper if entity not in places)]
    # A common noun is prominent only because someone's file has it, and is still the word's first sense.
    own = [entity for entity in proper if entity.category == THING or (common and entity.name.islower())]
    return list(dict.fromkeys([*own, *nouns, *proper] if common else [*proper, *nouns]))[:MOST_READINGS]


def _homelands(inquiry: Inquiry, found: list[Naming]) -> list[Entity]:
    """The places that a demonym stands for: "Danish", "Danes"."""
    world, places = inquiry.world, []
    for naming in found:
        word = naming.entity
        if naming.form[0].isupper() and word.category in ("adjective", "person") and not word.prominence:
            ends = [fact.object for fact in world.facts(word, Relation.PERTAINS_TO, Relation.MEMBER_OF)]
            places += [end for end in ends if end.category in PLACES]
    # WordNet ties "Irish" to the island and "Russian" to the empire. People mean today's country of that name.
    former = (place for place in places if not inquiry.atlas.is_country(place.id))
    namesakes = (
        naming.entity for place in former for name in world.names(place) for naming in world.named(name_key(name))
    )
    countries = [entity for entity in namesakes if inquiry.atlas.is_country(entity.id)]
    return sorted(dict.fromkeys([*places, *countries]), key=lambda place: -place.prominence)


def _tell_apart(inquiry: Inquiry, places: list[Entity]) -> None:
    """The reply names the reading that it took."""
    categories = {place.category for place in places}
    for place in places:
        if place.category == "city":
            name_in_full(inquiry, place)
        elif place.category == "state" and categories & {"country", "city"}:
            inquiry.qualifiers[place.id] = "the US state"
        elif place.category == "country" and "state" in categories:
            inquiry.qualifiers[place.id] = "the country"


def name_in_full(inquiry: Inquiry, city: Entity) -> None:
    if regions := inquiry.world.facts(city, Relation.STATE, Relation.COUNTRY, Relation.PART_OF):
        inquiry.qualifiers[city.id] = regions[0].object.name


def _qualified(inquiry: Inquiry, words: Words) -> list[Entity]:
    """A name with its category ("Washington state", "the city of London") or its region ("Paris, Texas")."""
    after_category = words[2:] if words[1:2] == ("of",) else words[1:]
    for category, name in ((words[-1], words[:-1]), (words[0], after_category)):
        if category in QUALIFIERS and name:
            fitting = [place for place in places_called(inquiry, name) if is_a(place, QUALIFIERS[category])]
            if fitting:
                _tell_apart(inquiry, places_called(inquiry, name)[:MOST_READINGS])
                return fitting[:1]
    for cut in range(len(words) - 1, 0, -1):
        places = places_called(inquiry, words[:cut])
        regions = places_called(inquiry, words[cut + 1 :] if words[cut] == "in" else words[cut:]) if places else []
        for place in places if regions else ():
            if path_to(inquiry.world, place, regions) or _is_in_same_country(inquiry, place, regions):
                _tell_apart(inquiry, [place] if len(places) > 1 else [])
                return [place]
    return []


def places_called(inquiry: Inquiry, words: Words) -> list[Entity]:
    words = without_article(words)
    if FUNCTION_WORDS.issuperset(words) and words != ("us",):
        return []
    found = (naming.entity for naming in proper_senses(inquiry.world, words))
    return sorted((entity for entity in found if entity.category in PLACES), key=lambda entity: -entity.prominence)


def _is_in_same_country(inquiry: Inquiry, city: Entity, regions: list[Entity]) -> bool:
    """The gazetteer has no provinces, so "London, Ontario" is the London in Ontario's country."""
    provinces = [region for region in regions if region.id not in inquiry.atlas.category and region.category != "city"]
    countries = {path[-1].object.id for province in provinces for path in containers(inquiry, province, "country")}
    return any(fact.object.id in countries for fact in inquiry.world.facts(city, Relation.COUNTRY))


def _misspelt(inquiry: Inquiry, words: Words, common: bool) -> list[Finding]:
    def is_plausible(entity: Entity, key: str, slips: int) -> bool:
        if inquiry.atlas.is_country(entity.id):
            return True
        if entity.category == THING:  # "Karl" is as likely another person as a slip for "Carl"
            return slips == 1 and len(key) >= LONG_NAME
        return slips == 1 and (common or entity.prominence >= FAMOUS or entity.category == "language")

    text = " ".join(words)
    guesses = [
        (slips, -entity.prominence, entity)
        for key, slips in near_names(inquiry.world, words, 2 if len(text) >= LONG_NAME else 1)
        for entity in _plain(inquiry, tuple(key.split()), common)
        if is_plausible(entity, key, slips)
    ]
    return _taken(words, guesses) or _misheard(inquiry, words)


def _misheard(inquiry: Inquiry, words: Words) -> list[Finding]:
    """Whisper gives a capital to what it takes for a name. A person's name is no slip for a place's."""
    is_marked = f" {words[0].title()}" in inquiry.text or f"of {words[0]}" in inquiry.text
    if not (inquiry.is_aloud and is_marked) or words[0] in EVERYDAY_NAMES:
        return []
    guesses = [
        (apart, -entity.prominence, entity)
        for key, apart in sounding_names(inquiry.world, words)
        for entity in places_called(inquiry, tuple(key.split()))
        if inquiry.atlas.is_country(entity.id) or entity.prominence >= FAMOUS
    ]
    return _taken(words, guesses)


def _taken(words: Words, guesses: Sequence[tuple[float, float, Entity]]) -> list[Finding]:
    return [
        named(entity, words, Guess(f"I took “{' '.join(words)}” to mean {with_the(entity.name)}"))
        for *_, entity in sorted(guesses)[:1]
    ]
