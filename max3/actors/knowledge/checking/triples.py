"""Claims in the relations of someone's own file. `open_relations` explains a relation's doer."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import pyarrow.compute as pc

from max3.actors.knowledge.answering.containment import KINDS, path_to
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.open_relations import INTERCHANGEABLE, PREPOSITIONS, SYMMETRIC, relations_of
from max3.actors.knowledge.answering.senses import PRONOUNS, named, referents, senses, uninflected_senses
from max3.actors.knowledge.checking.figures import figure_in
from max3.actors.knowledge.checking.verdicts import ruled
from max3.events.vocabulary import FEWEST_FOR_A_RULE, ONE_VALUED, WORDS, Relation
from max3.language.claims import BE, TEMPLATES
from max3.language.clauses.verbs import is_past
from max3.language.phrasing import is_verbal
from max3.language.words import CLASS, Words, stem, without_article
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact, World

HAVE = frozenset({"has", "have", "had"})
GLUE = BE | HAVE | {"the", "a", "an", "s", "of", "by", "do", "does", "did", "its", "as", "been"}
SINGLE = frozenset(TEMPLATES.data["own"]["single"].split())
MUTUAL = (Relation.BORDERS, Relation.SIMILAR_TO, Relation.ANTONYM)
MINUS = re.compile(r"(?<!\w)[-−](?=\d)")


class Reading(NamedTuple):
    relation: str
    subject: Words
    object: Words
    is_definite: bool  # "the author of": there is only one


def _is_mutual(relation: str) -> bool:
    return relation in MUTUAL or any(stem(word) in SYMMETRIC for word in relation.split())


def _is_noun(relation: Words) -> bool:
    if relation[0] in HAVE:
        return len(relation) > 1
    return not is_verbal(" ".join(relation)) and relation[-1] not in PREPOSITIONS


def _is_in_its_tense(relation: Words, between: Words) -> bool:
    """ "Worked at" is not "works at". A participle has no tense of its own: "born in"."""
    verbs = [word for word in between if word not in GLUE | PREPOSITIONS]
    has_a_past_verb = any(map(is_past, verbs)) and BE.isdisjoint(between)
    is_said_past = has_a_past_verb or not {"was", "were", "did", "had"}.isdisjoint(between)
    if _is_noun(relation):  # whoever wrote something is still its author
        return not is_said_past or "did" in between or any(map(is_past, verbs)) or not SINGLE.isdisjoint(relation)
    if not is_past(relation[0]) and relation[0] != "born":
        return not is_said_past
    is_participle = relation[-1] == "by" or (relation[-1] in PREPOSITIONS and relation[0] not in CLASS.active_pasts)
    is_doer = relation[-1] not in PREPOSITIONS and not BE.isdisjoint(between)  # "is the author of"
    return is_participle or is_said_past or is_doer


def _fits(relation: Words, between: Words) -> bool:
    """The words that are left once both names are out must say the relation, and nothing more."""
    cues, said = ({stem(w) for w in side if w not in GLUE | PREPOSITIONS} for side in (relation, between))
    theirs, ours = (PREPOSITIONS.intersection(side) - GLUE for side in (relation, between))
    if cues != said or not (theirs == ours or (theirs and ours and theirs | ours <= INTERCHANGEABLE and cues)):
        return False
    return (
        _is_in_its_tense(relation, between)
        if cues
        else set(relation) - BE <= {*between, *["has"] * ("have" in between)}
    )


def _layouts(words: Words) -> Iterator[tuple[Words, Words, Words, Words, Words]]:
    """Each way to be some words, a name, some words, a name and some words."""
    for a, b, c, d in combinations(range(len(words) + 1), 4):
        if (not a or words[a - 1] == "of") and (d == len(words) or (not a and words[d] in ("s", "as"))):
            yield words[:a], words[a:b], words[b:c], words[c:d], words[d:]


def _readings(world: World, words: Words) -> Iterator[Reading]:
    stems = set(map(stem, words))
    relations = [(name, spelt) for name, (spelt, cues) in relations_of(world).items() if cues <= stems | {"has"}]
    relations.sort(key=lambda pair: -len(set(pair[1]) & set(words)))  # "loves" before its kin "likes"
    for name, spelt in relations:
        for before, first, between, second, after in _layouts(words):
            if not _fits(spelt, (*before, *between, *after)):
                continue
            is_owner = between[0] == "s" and not BE.isdisjoint(between)  # "Ada's manager is Bob"
            has_one = between[0] in HAVE and _is_noun(spelt)
            first_does = not (before or is_owner or has_one or between[-1] == "by")
            is_definite = bool(before[:1] == ("the",) or is_owner or after[:1] == ("s",) or "the" in between[1:2])
            is_forward = first_does != (_is_noun(spelt) or spelt[-1] == "by")
            ends = (first, second) if is_forward else (second, first)
            yield Reading(name, *ends, is_definite and _is_noun(spelt) and not has_one)


def _things(inquiry: Inquiry, words: Words) -> list[Entity]:
    if words in PRONOUNS:
        return [start.entities[0] for start in referents(inquiry, words)[:1]]
    world, bare = inquiry.world, without_article(words)
    found = [*senses(world, words), *senses(world, bare), *uninflected_senses(world, bare)]
    found += world.named(f"{' '.join(bare)}s")  # "an anvil", of a file that has "anvils"
    things = list(dict.fromkeys(naming.entity for naming in found if naming.entity.category not in WORDS))
    return [thing for thing in things if not world.own_sources.isdisjoint(thing.sources)] or things[:1]


def holds(lookup: Lookup, words: Words) -> Finding | None:
    inquiry, found = lookup.inquiry, []
    for reading in _readings(inquiry.world, words) if inquiry.world.own_sources else ():
        if (subjects := _things(inquiry, reading.subject)) and (verdict := _verdict(inquiry, reading, subjects)):
            if verdict.verdict == "supports":
                return verdict
            found.append(verdict)
    return min(found, key=lambda each: each.verdict == "uncertain", default=None)


def _verdict(inquiry: Inquiry, reading: Reading, subjects: list[Entity]) -> Finding | None:
    world, relation, start = inquiry.world, reading.relation, named(subjects[0], reading.subject)
    facts = [fact for subject in subjects for fact in world.facts(subject, relation) if not fact.curated]
    if facts and all(fact.object.number is not None for fact in facts) and (figure := figure_in(reading.object)):
        sign = -1 if MINUS.search(inquiry.text) else 1
        verdicts = {
            figure._replace(value=sign * figure.value).verdict(f.object.number or 0, is_count=True): f for f in facts
        }
        if "supports" in verdicts:
            return ruled(start, inquiry.steps([verdicts["supports"]]), "supports")
        return ruled(start, inquiry.steps(facts), "refutes" if len(facts) == 1 else "uncertain")
    objects = _things(inquiry, reading.object)
    back = [fact for each in objects for fact in world.facts(each, relation) if fact.object in subjects]
    is_mutual = _is_mutual(relation)
    if matching := [fact for fact in facts if fact.object in objects] or back * is_mutual:
        return ruled(start, inquiry.steps(matching[:1]), "supports", matching[0].object)
    for fact in facts if relation.endswith(" in") else ():  # born in Leeds is born in England
        if path := path_to(world, fact.object, objects):
            return ruled(start, inquiry.steps([fact, *path]), "supports")
    if not objects and not (facts and reading.object[-1].isdigit()):
        return None
    has_one_value, has_one_subject = _rules(world, relation)
    is_single = len(facts) == 1 and (reading.is_definite or not SINGLE.isdisjoint(relation.split()))
    if facts and (has_one_value or is_single) and _are_rivals(world, facts, objects):
        return ruled(start, inquiry.steps(facts), "refutes")
    others = [fact for each in objects for fact in world.pointing_at(each, relation) if not fact.curated]
    if others and has_one_subject and not is_mutual:
        return ruled(start, inquiry.steps(others), "refutes")
    return ruled(start, inquiry.steps(facts or others), "uncertain") if facts or others else None


def _are_rivals(world: World, facts: list[Fact], claimed: list[Entity]) -> bool:
    """Whoever was born in Leeds was born in England too, and in 1980. Only a value of the same sort is a rival."""
    given = facts[0].object
    if any(
        path_to(world, given, claimed, *relations) or path_to(world, each, [given])
        for each in claimed
        for relations in ((), KINDS)
    ):
        return False
    is_used = any(world.pointing_at(each, facts[0].relation) for each in claimed)
    return is_used or not claimed or claimed[0].category == given.category


@lru_cache(256)
def _rules(world: World, relation: str) -> tuple[bool, bool]:
    """Whether the files give each subject one value, and each value one subject, too often for it to be chance."""
    pairs = world.pairs(relation).group_by(["subject", "object"]).aggregate([])
    subjects, objects = (pc.count_distinct(pairs[end]).as_py() for end in ("subject", "object"))
    return relation in ONE_VALUED or FEWEST_FOR_A_RULE <= subjects == len(pairs), FEWEST_FOR_A_RULE <= objects == len(
        pairs
    )


def between(inquiry: Inquiry, subject_id: str, relation: str, object_id: str) -> Finding | None:
    """The verdict on a link between two entities, as a hypothesis gives one."""
    world = inquiry.world
    if not (subject := world.entity(subject_id)) or not (target := world.entity(object_id)):
        return None
    start, facts = Finding((subject,), subject=subject), world.facts(subject, relation)
    back = [fact for fact in world.facts(target, relation) if fact.object.id == subject.id and _is_mutual(relation)]
    if direct := [fact for fact in facts if fact.object.id == target.id] or back:
        return ruled(start, inquiry.steps(direct[:1]), "supports", target)
    is_ruled_out = facts and _rules(world, relation)[0] and _are_rivals(world, facts, [target])
    return ruled(start, inquiry.steps(facts), "refutes") if is_ruled_out else None
