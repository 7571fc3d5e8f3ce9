"""A claim in wording that no template has, read as a lookup with its answer put in."""

from collections.abc import Sequence

from max3.actors.knowledge.answering.containment import path_to
from max3.actors.knowledge.answering.inquiry import Finding
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.names import LONGEST_NAME, readings
from max3.actors.knowledge.checking.links import among, ranked
from max3.actors.knowledge.checking.verdicts import dated, ruled
from max3.events.vocabulary import COUNTRIES, THING, Relation
from max3.language.claims import WEIGHTY
from max3.language.phrasing import ADMISSIONS
from max3.language.words import Words, is_number
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact

# Lookups whose answers are complete, so that what is missing from one is false.
CLOSED = frozenset(
    {"capital", "capital_of", "currency", "currency_users", "language", "borders", "country", "state", "continent"}
    | {"superlative"}
)
ANSWERS_FOLLOW_OF = (
    "capital_of",
    "country",
    "state",
    "continent",
)  # otherwise a name after "of" is what is asked about


def holds(lookup: Lookup, words: Words) -> Finding | None:
    """Take one name out of the claim, ask what is left, and see whether the name is among the answers."""
    denials = []
    for size in range(min(LONGEST_NAME, len(words) - 1), 0, -1):
        for start in range(len(words) - size, -1, -1):
            starts = readings(lookup.inquiry, words[start : start + size])
            claimed, rest = (
                [entity for each in starts for entity in each.entities],
                words[:start] + words[start + size :],
            )
            found = _without(lookup, rest, claimed) if claimed else None
            if not found or not _is_faithful(found, rest):
                continue
            is_owner = words[start - 1 : start] == ("of",) or words[start + size : start + size + 1] == ("s",)
            if is_owner and found.intent not in ANSWERS_FOLLOW_OF:
                continue
            found = found._replace(admissions=found.admissions + starts[0].admissions)
            if support := among(found, claimed):
                if found.intent == "language":
                    return ranked(found, support, "" if "spoken" in words else "usual")
                return _against(lookup, found, support, found.populations[1:]) if found.populations else support
            if not found.entities or any(_are_alike(a, b) for a in claimed[:2] for b in found.entities):
                denial = ruled(found, (), "refutes" if found.intent in CLOSED else "uncertain")
                rivals = lookup.inquiry.world.facts(claimed[0], Relation.POPULATION)
                denials.append(_against(lookup, found, denial, rivals) if found.populations else denial)
    return min(denials, key=lambda denial: denial.verdict != "refutes", default=None)


def _against(lookup: Lookup, ranking: Finding, found: Finding, rivals: Sequence[Fact]) -> Finding:
    """A rival that is all but as populous may have overtaken, unless it lies outside the region that was ranked."""
    world, region = lookup.inquiry.world, ranking.subject
    rivals = [fact for fact in rivals[:1] if not region or path_to(world, fact.subject, [region])]
    if not rivals:
        return dated(found)
    found = found._replace(steps=(*found.steps, *lookup.inquiry.steps(rivals)))
    return dated(found, *(fact.object.number or 0 for fact in (ranking.populations[0], *rivals)))


def _is_faithful(found: Finding, asked: Words) -> bool:
    """A lookup passes over words that a claim hangs on."""
    if found.kind != "answer" or found.intent == "lookup" or not set(ADMISSIONS.values()).isdisjoint(found.admissions):
        return False
    if found.intent == "superlative":
        return len(found.entities) == 1 and WEIGHTY.intersection(asked) <= {"most", "second", "first", *found.named}
    others = [word for word in asked if word not in found.named]
    return WEIGHTY.isdisjoint(others) and not any(map(is_number, others))


def _without(lookup: Lookup, rest: Words, claimed: list[Entity]) -> Finding | None:
    # Where no word names the relation, the kind of the answer does: "is the euro accepted in Poland".
    cues = [(entity.category,) for entity in claimed if entity.category == Relation.CURRENCY]
    return next(filter(None, (lookup.find((*cue, *rest)) for cue in [(), *cues[:1]])), None)


def _are_alike(a: Entity, b: Entity) -> bool:
    categories = {a.category, b.category}
    return len(categories) == 1 or THING in categories or categories <= COUNTRIES
