"""Yes/no questions. MAX says no only where the graph rules the claim out, not merely where it is silent."""

from max3.actors.knowledge.answering.containment import KINDS, containers, path_to, upward
from max3.actors.knowledge.answering.inquiry import WEAK, Finding, Inquiry, Step
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import LONGEST_NAME, namings, readings
from max3.events.vocabulary import COUNTRIES, PLACES, THING, WORDS, Relation, Role
from max3.language.phrasing import with_a
from max3.language.words import CLASS, Words, without_article
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact

YES, NO = "Yes.", "No."
SURE = 0.85
SENSES_TRIED = 4
REALMS = ("animal", "plant", "artifact", "person")  # nothing is in two of these
CLOSED = (
    "capital",
    "capital_of",
    "currency",
    "currency_users",
    "borders",
    "country",
    "state",
    "continent",
    "superlative",
)


def _verdict(start: Finding, steps: tuple[Step, ...], opening: str, *entities: Entity) -> Finding:
    confidence = min(step.confidence for step in (*start.steps, *steps))
    if confidence <= SURE:
        opening = ("Probably." if opening == YES else "Probably not.") if confidence >= WEAK else "Perhaps."
    return start.then(Finding(entities or start.entities, steps, intent="claim", opening=opening))


def _senses(inquiry: Inquiry, words: Words) -> list[Entity]:
    found = namings(inquiry, without_article(words))
    return [naming.entity for naming in found if naming.entity.category not in WORDS and naming.role != Role.ALIAS]


def lineage(inquiry: Inquiry, path: tuple[Fact, ...]) -> tuple[Step, ...]:
    """A long line of kinds is said as its two ends, and kept whole for "how do you know"."""
    steps = inquiry.steps(path)
    if len(path) <= 2:
        return steps
    text = f"{inquiry.label(path[0].subject)} is a kind of {path[-1].object.name}, by way of {path[0].object.name}"
    return (*(step._replace(spoken=False) for step in steps), Step(text, min(step.confidence for step in steps), ()))


def is_kind(lookup: Lookup, thing: Words, kind: Words) -> Finding | None:
    inquiry, world = lookup.inquiry, lookup.inquiry.world
    kinds = _senses(inquiry, kind)
    starts = [start for start in lookup.subjects(thing, True) if len(start.entities) == 1][:SENSES_TRIED]
    if not kinds or not starts:
        return None
    category = " ".join(without_article(kind))
    for n, start in enumerate(starts):
        entity = start.entities[0]
        if entity.category == category and entity.id in inquiry.atlas.category:
            record = world.facts(entity, Relation.COUNTRY, Relation.POPULATION)[0]
            return _verdict(
                start,
                (Step(f"{inquiry.label(entity)} is {with_a(category)}", record.confidence, record.citations),),
                YES,
            )
        # A word's rarer senses are often figures of speech: a "whale" and a "fish" can both be people.
        if n and entity.category == "person" and not entity.prominence:
            continue
        if path := path_to(world, entity, kinds, *KINDS):
            sense = (
                (inquiry.about(entity, f"that is {entity.name} in the sense “{entity.description}”"),)
                if n and entity.description
                else ()
            )
            return _verdict(start, (*lineage(inquiry, path), *sense), YES)
    start, kind_meant = starts[0], kinds[0]
    entity = start.entities[0]
    paths = list(upward(world, entity, KINDS))
    if not paths:
        return None
    is_taxon = kind_meant.category == entity.category == "animal" and _is_taxon(inquiry, kind_meant)
    are_apart = entity.category != kind_meant.category and (
        {entity.category, kind_meant.category} <= set(REALMS)
        or ({entity.category, kind_meant.category} & {"animal"}
        and entity.category in PLACES)
    )
    is_other_place = (
        entity.id in inquiry.atlas.category
        and category in ("city", "country", "continent")
        and entity.category != "territory"
    )
    if is_taxon:  # name the branch that it is on instead: a whale is a mammal
        above = {path[-1].object.id for path in upward(world, kind_meant, KINDS)}
        paths = [path for path in paths if above.isdisjoint(fact.object.id for fact in path)][-1:] or paths
    if (is_taxon and not path_to(world, kind_meant, [entity], *KINDS)) or are_apart or is_other_place:
        return _verdict(start, lineage(inquiry, paths[0]), NO)
    return start.then(
        Finding((), inquiry.steps(paths[0]), intent="claim", kind="unknown", opening="Not that I know of.")
    )


def _is_taxon(inquiry: Inquiry, animal: Entity) -> bool:
    """ "Bird" is a branch of the tree of life, so what is not on it is no bird. "Pet" is not."""
    line = [animal, *(path[-1].object for path in upward(inquiry.world, animal, KINDS))]
    return any(entity.name in ("chordate", "invertebrate") for entity in line)


def is_within(lookup: Lookup, part: Words, whole: Words) -> Finding | None:
    inquiry = lookup.inquiry
    wholes = [entity for found in lookup.subjects(whole) for entity in found.entities]
    starts = [start for start in lookup.subjects(part) if len(start.entities) == 1] if wholes else []
    for n, start in enumerate(starts):
        entity = start.entities[0]
        if path := path_to(inquiry.world, entity, wholes) or path_to(inquiry.world, entity, wholes, Relation.MEMBER_OF):
            return _verdict(start, inquiry.steps(path), YES, path[-1].object)
        if n == 0 and entity.category not in PLACES:  # a spaniel has what a dog has
            for above in upward(inquiry.world, wholes[0], KINDS):
                if path := path_to(inquiry.world, entity, [above[-1].object], Relation.PART_OF):
                    return _verdict(start, (*lineage(inquiry, above), *inquiry.steps(path)), YES)
    if starts and wholes[0].id in inquiry.atlas.category and starts[0].entities[0].id in inquiry.atlas.category:
        level = "country" if wholes[0].category in COUNTRIES else wholes[0].category
        # A country is in no other, so say which continent it is in.
        if paths := containers(inquiry, starts[0].entities[0], level) or containers(
            inquiry, starts[0].entities[0], "continent"
        ):
            return _verdict(starts[0], inquiry.steps(paths[0]), NO, paths[0][-1].object)
    return None


def holds(lookup: Lookup, words: Words) -> Finding | None:
    """Take one name out of the claim, ask what is left, and see whether the name is among the answers."""
    doubts = []
    cuts = [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1)
    ]
    for start, end in sorted(cuts, key=lambda cut: (cut[0] - cut[1], -cut[0])):
        rest = words[:start] + words[end:]
        claimed = (
            [entity for found in readings(lookup.inquiry, words[start:end]) for entity in found.entities]
            if rest
            else []
        )
        if not claimed:
            continue
        # Where no word names the relation, the kind of the answer does: "do they use the euro in Poland".
        cue = {"currency": ("currency",), "language": ("language",)}
        extra = next((cue[entity.category] for entity in claimed if entity.category in cue), ())
        found = lookup.find(rest) or (lookup.find((*extra, *rest)) if extra else None)
        if not found or found.kind != "answer":
            continue
        ids = {entity.id for entity in found.entities}
        if match := next((entity for entity in claimed if entity.id in ids), None):
            return _verdict(found, (), YES, match)
        is_rival = any(_are_alike(a, b) for a in claimed[:2] for b in found.entities) or not found.entities
        if is_rival and found.intent in CLOSED:
            doubts.append((0, _verdict(found, (), NO)))
        elif is_rival:
            kind = "answer" if found.intent == "language" else "unknown"
            doubts.append((1, found._replace(intent="claim", kind=kind, opening="Not that I know of.")))
    return min(doubts, key=lambda doubt: doubt[0])[1] if doubts else None


def _are_alike(a: Entity, b: Entity) -> bool:
    return a.category == b.category or THING in (a.category, b.category) or {a.category, b.category} <= COUNTRIES


def as_question(words: Words) -> Words:
    """ "Paris is in France" as "is Paris in France"."""
    verb = next(
        (n for n, word in enumerate(words) if n and word in CLASS.auxiliaries & {"is", "are", "was", "were"}), None
    )
    return ("does", *words) if verb is None else (words[verb], *words[:verb], *words[verb + 1 :])
