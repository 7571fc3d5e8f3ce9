"""Relations that only someone's file names. A question matches one by its words, and word order gives the direction.

Each relation has a doer: Ada in (Ada, wrote, Notes), (Ada, author of, Notes), (Notes, author, Ada) and
(Notes, written by, Ada). So a question need only show whether the thing that it names is the doer.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from max3.actors.knowledge.answering.containment import containers
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Subjects
from max3.actors.knowledge.answering.walks import along, stated
from max3.language.frames import HARMLESS, PAST, spans
from max3.language.phrasing import is_verbal
from max3.language.words import CLASS, Words, stem, terms, words_of
from max3.storage.graph.world import World

PREPOSITIONS = CLASS.prepositions | CLASS.places
ASKING = HARMLESS | PAST | CLASS.wh - {"why"} | CLASS.prepositions | {"many", "much", "long", "his", "her", "he", "she"}
SYMMETRIC = frozenset(map(stem, CLASS.mutual))
BE = frozenset({"is", "are", "was", "were", "s"})
NEGATIONS = frozenset({"not", "no", "t", "never", "doesnt", "dont", "isnt", "cannot"})
HAVE = frozenset({"has", "have"})
REGIONS = ("country", "state", "continent")
INTERCHANGEABLE = frozenset({"at", "in", "for", "on"})  # "works at" answers "who works for Acme"
MOST_BRANCHES = 20


class Match(NamedTuple):
    relation: str
    start: int  # where the named thing's words are
    end: int
    cue: int  # and where the relation's begin


@lru_cache(1)
def relations_of(world: World) -> dict[str, tuple[Words, frozenset[str]]]:
    """Each one's words, and the stems that a question must have."""
    spelt = ((relation, words_of(relation)) for relation in world.own_relations)
    return {relation: (words, frozenset(terms(words) or map(stem, words[-1:]))) for relation, words in spelt if words}


def _kind_words(words: Words) -> list[int]:
    """Where any noun may stand: "which company makes anvils", "the company that Ada works at"."""
    after_which = [n + 1 for n, word in enumerate(words[:-1]) if word in ("which", "what")]
    return after_which + [1] * (words[0] == "the" and words[2:3] in (("that",), ("where",), ("which",)))


def _matches(world: World, words: Words) -> list[Match]:
    """The relation that accounts for most words first."""
    stems, found = [stem(word) for word in words], []
    for relation, (spelling, cues) in relations_of(world).items():
        if cues <= set(stems) and _prepositions_agree(spelling, words) and _is_negated(spelling) == _is_negated(words):
            kinds = _kind_words(words)
            for start, end in spans(
                [w in ASKING or w in spelling or stems[n] in cues or n in kinds for n, w in enumerate(words)]
            ):
                outside = [n for n in range(len(words)) if not start <= n < end and stems[n] in cues]
                if cues <= {stems[n] for n in outside}:
                    order = -len(cues), start - end, -len(set(spelling) & set(words))
                    found.append((order, Match(relation, start, end, outside[0])))
    return [match for _, match in sorted(found)]


def _is_negated(words: Words) -> bool:
    return not NEGATIONS.isdisjoint(words)


def _prepositions_agree(relation: Words, words: Words) -> bool:
    """So that "works with" answers neither "where does she work" nor "who works for Acme"."""
    theirs, ours = (CLASS.prepositions.intersection(side) - {"of", "by"} for side in (relation, words))
    if "where" in words and theirs & {"with", "as", "on", "about"}:
        return False
    return not (theirs and ours) or bool(theirs & ours) or theirs | ours <= INTERCHANGEABLE


def _names_the_doer(words: Words, match: Match) -> bool:
    _, start, end, cue = match
    between = words[cue + 1 : start] if cue < start else words[end:cue]
    if "whose" in words or not HAVE.isdisjoint(words[:cue] + words[end:] if cue < start else ()):
        return True  # "whose author is Ada", "what has the author Ada", "what parts does the van have"
    if cue < start:  # "written by Ada", as against "wrote Notes", "author of Notes" and "what colour is the van"
        return "by" in between
    if words[-1] == "of":  # "what is Ada the author of"
        return True
    lacks_apostrophe = words[end - 1].endswith("s") and words[cue].endswith(("er", "or"))  # "bobs manager"
    is_owner = between[:1] == ("s",) or lacks_apostrophe or words[start] in ("its", "his", "her", "their")
    return not is_owner and not (words[-1] == "by" or ("by" in words[cue:] and BE.intersection(words[:cue])))


def _names_the_subject(relation: Words, words: Words, match: Match) -> bool:
    if words[0] in ("when", "where", "how"):  # these ask for a value: "how much does the van weigh"
        return True
    is_noun = not is_verbal(" ".join(relation)) and relation[-1] not in PREPOSITIONS
    return _names_the_doer(words, match) != (is_noun or relation[-1] == "by")


def find(inquiry: Inquiry, words: Words, subjects: Subjects) -> Iterator[Finding]:
    world = inquiry.world
    for match in _matches(world, words):
        forward = _names_the_subject(relations_of(world)[match.relation][0], words, match)
        for subject in subjects(words[match.start : match.end]):
            for reverse in (not forward, forward) if stem(words[match.cue]) in SYMMETRIC else (not forward,):
                read = world.pointing_at if reverse else world.facts
                facts = (fact for entity in subject.entities[:MOST_BRANCHES] for fact in read(entity, match.relation))
                if found := stated(inquiry, [fact for fact in facts if not fact.curated], reverse):
                    yield subject.then(_in_the_region_asked(inquiry, words, found))


def _in_the_region_asked(inquiry: Inquiry, words: Words, found: Finding) -> Finding:
    """For "which country does Ada live in", go on from her town."""
    for region in (words[n] for n in _kind_words(words) if words[n] in REGIONS and len(found.entities) == 1):
        if onward := along(inquiry, containers(inquiry, found.entities[0], region)):
            return found.then(onward)
    return found
