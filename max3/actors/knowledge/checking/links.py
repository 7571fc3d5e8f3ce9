"""Claims about a place's capital, currency, languages, neighbours and codes, all of which the gazetteer lists whole."""

from collections.abc import Sequence

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import readings
from max3.actors.knowledge.answering.senses import senses, uninflected_senses
from max3.actors.knowledge.answering.walks import WALKS
from max3.actors.knowledge.checking.verdicts import GAZETTEER, admitting, ruled
from max3.events.cognition import Verdict
from max3.events.vocabulary import COUNTRIES, ONE_VALUED, PLACES, THING, Relation, Role, name_key
from max3.language.claims import CAVEATS, OPENINGS, TEMPLATES
from max3.language.frames import FRAMES
from max3.language.phrasing import ADMISSIONS
from max3.language.words import Words, without_article
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import World

FRAME_OF = {frame.relation: frame for frame in reversed(FRAMES) if frame.walk in ("direct", "inherited")}
OTHER_CAPITALS, OVERSEAS, OTHER_MAIN_LANGUAGES = (
    TEMPLATES.data["places"][name] for name in ("other_capitals", "overseas", "other_main_languages")
)
# What can stand at the far end of each link. Anything else is another claim: "the capital of France is lovely".
ENDS: dict[str, frozenset[str]] = {
    Relation.CAPITAL: PLACES,
    Relation.BORDERS: COUNTRIES,
    Relation.CURRENCY: frozenset({"currency"}),
    Relation.LANGUAGE: frozenset({"language"}),
    Relation.CALLING_CODE: frozenset({"code"}),
    Relation.TIME_ZONE: frozenset({"time zone"}),
}


def _called(lookup: Lookup, words: Words, relation: str) -> tuple[list[Entity], Finding]:
    """All that could end the link and goes by this name, however little known, and how the name was read."""
    world, bare, ends = lookup.inquiry.world, without_article(words), ENDS[relation] | {THING}
    bare = bare[:-1] if bare[1:] and bare[-1] == relation else bare  # "the French language"
    spelt = (f"+{' '.join(bare)}",) if relation == Relation.CALLING_CODE else words
    found = [*senses(world, spelt), *senses(world, bare), *uninflected_senses(world, bare)]
    fitting = [naming for naming in found if naming.entity.category in ends]
    if proper := [naming for naming in fitting if naming.role != Role.ALIAS] or fitting:
        return [naming.entity for naming in proper], Finding(())
    if relation == Relation.CURRENCY and (national := _national_currency(lookup.inquiry, bare)):
        return national, Finding(())
    for start in [] if found else lookup.subjects(words):
        if len(start.entities) == 1 and start.entities[0].category in ends and start.kind == "answer":
            return list(start.entities), start
    return [], Finding(())


def _national_currency(inquiry: Inquiry, words: Words) -> list[Entity]:
    """ "The American dollar", which no source calls so."""
    world = inquiry.world
    units = {naming.entity for naming in [*senses(world, words[-1:]), *uninflected_senses(world, words[-1:])]}
    lands = readings(inquiry, words[:-1])[:1]
    return [f.object for land in lands for f in world.facts(land.entities[0], Relation.CURRENCY) if f.object in units]


def holders(lookup: Lookup, words: Words, relation: str) -> list[Finding]:
    """Each reading of a place, with what it has. Only a capital tells two Georgias apart."""
    frame, found = FRAME_OF[relation], []
    for start in lookup.subjects(words):
        is_one = len(start.entities) == 1 and start.kind == "answer"
        if is_one and (walked := WALKS[frame.walk](lookup.inquiry, frame, start.entities[0])):
            found.append(start.then(walked))
            if relation != Relation.CAPITAL:
                break
    return found


def among(found: Finding, claimed: list[Entity]) -> Finding | None:
    """Support, if a lookup's answers have one of these."""
    ids = {entity.id for entity in claimed}
    if not (match := next((entity for entity in found.entities if entity.id in ids), None)):
        return None
    others = {entity.id for entity in found.entities} - {match.id}  # less certain ones must not dilute it
    relevant = tuple(step for step in found.steps if not (step.ends and step.ends <= others))
    return ruled(found._replace(steps=relevant), (), "supports", match)


def linked(lookup: Lookup, relation: str, place: Words, value: Words, rank: str = "") -> Finding | None:
    """`rank` is "main", "official" or "usual", of a language."""
    claimed, way = _called(lookup, value, relation)
    having = holders(lookup, place, relation) if claimed else []
    having = [h._replace(steps=way.steps + h.steps, admissions=way.admissions + h.admissions) for h in having]
    inquiry = lookup.inquiry
    for holder in having:
        if support := among(holder, claimed) or _among_aliases(inquiry.world, relation, holder, value):
            return ranked(holder, support, rank) if relation == Relation.LANGUAGE else support
    if not having:
        return _no_capital(lookup, place, claimed) if relation == Relation.CAPITAL else None
    if relation == Relation.BORDERS and (back := _bordered(inquiry, having[0], claimed)):
        return back
    if relation == Relation.BORDERS and (abroad := _bordered_overseas(inquiry, having[0], claimed)):
        return abroad
    if relation == Relation.CAPITAL and (seat := _listed(OTHER_CAPITALS, having[0].subject, claimed)):
        return admitting(ruled(having[0], (), "partial"), CAVEATS["other_capital"].format(city=seat))
    return ruled(having[0], (), _absence(inquiry, relation, having[0], claimed))


def _among_aliases(world: World, relation: str, holder: Finding, value: Words) -> Finding | None:
    """A capital's other spelling may also be the name of somewhere obscure."""
    found = world.named(" ".join(value)) if relation == Relation.CAPITAL else []
    if any(n.role == Role.NAME and n.entity.prominence >= holder.entities[0].prominence - 2 for n in found):
        return None
    return among(holder, [naming.entity for naming in found])


def _absence(inquiry: Inquiry, relation: str, holder: Finding, claimed: list[Entity]) -> Verdict:
    """What it means that a list lacks something."""
    world, is_listed = inquiry.world, bool(holder.subject and holder.subject.id in inquiry.atlas.category)
    if relation == Relation.LANGUAGE:  # Mandarin is a kind of Chinese
        kin = [*claimed, *(fact.object for each in claimed for fact in world.facts(each, Relation.KIND_OF))]
        ours, theirs = ({name for each in side for name in world.names(each)} for side in (kin, holder.entities))
        is_country = bool(holder.subject and holder.subject.category in COUNTRIES)
        return "refutes" if is_listed and is_country and ours.isdisjoint(theirs) else "uncertain"
    if holder.subject in claimed and relation == Relation.CAPITAL:  # Macao's may well be called Macao
        return "uncertain"
    if relation == Relation.BORDERS:  # the gazetteer has no Scotland
        return "refutes" if is_listed and any(inquiry.atlas.is_country(e.id) for e in claimed) else "uncertain"
    return "refutes" if is_listed or relation in ONE_VALUED else "uncertain"


def _bordered(inquiry: Inquiry, holder: Finding, claimed: list[Entity]) -> Finding | None:
    """The gazetteer gives a few borders from one side only."""
    facts = [f for e in claimed for f in inquiry.world.facts(e, Relation.BORDERS) if f.object == holder.subject]
    return ruled(holder._replace(steps=()), inquiry.steps(facts[:1]), "supports") if facts else None


def _entries(table: dict[str, list[str]], country: Entity | None) -> list[str]:
    return table.get(country.name.removeprefix("The "), []) if country and country.category in COUNTRIES else []


def _listed(table: dict[str, list[str]], country: Entity | None, claimed: Sequence[Entity]) -> str | None:
    return next((entity.name for entity in claimed if entity.name in _entries(table, country)), None)


def _bordered_overseas(inquiry: Inquiry, holder: Finding, claimed: list[Entity]) -> Finding | None:
    """France meets Brazil in French Guiana, which the gazetteer has as a land of its own."""
    world, one = inquiry.world, holder.subject
    for country, other in ((one, claimed[0]), (claimed[0], one)) if one else ():
        for name in _entries(OVERSEAS, country):
            links = (f for land in world.named(name_key(name)) for f in world.facts(land.entity, Relation.BORDERS))
            if facts := [fact for fact in links if fact.object == other]:
                found = ruled(holder._replace(steps=()), inquiry.steps(facts[:1]), "partial")
                return admitting(found, CAVEATS["overseas"].format(territory=name, country=inquiry.label(country)))
    return None


def ranked(holder: Finding, support: Finding, rank: str) -> Finding:
    """The gazetteer lists a country's minority languages too, after the main one. A file's order says nothing."""
    is_first = support.entities[0] == holder.entities[0]
    is_country = bool(holder.subject and holder.subject.category in COUNTRIES | {THING})
    is_ordered = any(citation.source == GAZETTEER for step in holder.steps for citation in step.citations)
    if rank in ("", "usual") and (
        is_first or not is_ordered or _listed(OTHER_MAIN_LANGUAGES, holder.subject, support.entities)
    ):
        return support
    main = CAVEATS["main_language"].format(language=holder.entities[0].name)
    is_named = is_country and is_ordered and not is_first and rank != "official"
    caveats = [main] if is_named else [ADMISSIONS["official"]] * (rank == "official" or bool(rank and not is_first))
    found = admitting(support, *caveats)
    if not rank or (is_first and is_country):
        return found
    if rank != "official" and is_country:
        return found._replace(verdict="partial")
    return found._replace(verdict="uncertain", opening=OPENINGS["unsure"])


def _no_capital(lookup: Lookup, place: Words, claimed: list[Entity]) -> Finding | None:
    """ "France is the capital of Paris"."""
    starts, inquiry = lookup.subjects(place), lookup.inquiry
    if not starts or not claimed or starts[0].entities[0].category != "city" or claimed[0].category not in COUNTRIES:
        return None
    facts = inquiry.world.facts(claimed[0], Relation.CAPITAL)
    return ruled(starts[0], inquiry.steps(facts), "refutes") if facts else None


def is_a_capital(lookup: Lookup, name: Words) -> Finding | None:
    inquiry = lookup.inquiry
    for start in [start for start in lookup.subjects(name) if start.entities[0].category == "city"][:1]:
        city = start.entities[0]
        if facts := inquiry.world.pointing_at(city, Relation.CAPITAL):
            return ruled(start, inquiry.steps(facts, reverse=True), "supports")
        lands = inquiry.world.facts(city, Relation.COUNTRY)
        facts = [fact for land in lands for fact in inquiry.world.facts(land.object, Relation.CAPITAL)]
        if facts:  # it may be a province's, and the gazetteer has none
            return ruled(start, inquiry.steps([*lands, *facts]), "uncertain")
    return None


def is_sole(lookup: Lookup, name: Words, description: Words) -> Finding | None:
    """ "Spain is the only country that borders Portugal"."""
    found = lookup.find(("the", *description))
    if not found or found.kind != "answer" or found.admissions or not found.subject:
        return None
    is_whole = found.subject.id in lookup.inquiry.atlas.category or found.total is not None
    claimed = [naming.entity for naming in senses(lookup.inquiry.world, without_article(name))]
    if not is_whole or not any(a.category == b.category for a in claimed for b in found.entities):
        return None
    if not among(found, claimed):
        return ruled(found, (), "refutes")
    return ruled(found, (), "supports" if len(found.entities) == 1 else "refutes")


def has_only(lookup: Lookup, relation: str, place: Words, value: Words) -> Finding | None:
    found = linked(lookup, relation, place, value)
    if not found or found.verdict != "supports":
        return found
    holder = holders(lookup, place, relation)[0]
    is_listed = holder.subject and lookup.inquiry.atlas.is_country(holder.subject.id)
    return ruled(holder, (), "refutes" if holder.entities[1:] else "supports" if is_listed else "uncertain")
