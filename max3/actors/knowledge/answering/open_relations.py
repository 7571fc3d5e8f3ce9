"""Relations that only someone's file names. A question matches one by its words, and word order gives the direction."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.walks import stated
from max3.language.frames import HARMLESS, PAST, spans
from max3.language.phrasing import is_verbal
from max3.language.words import CLASS, Words, stem, terms, words_of
from max3.storage.graph.world import World

ASKING = HARMLESS | PAST | CLASS.wh - {"why"} | CLASS.prepositions | {"many", "much", "his", "her", "he", "she", "long"}
SYMMETRIC = frozenset(map(stem, ("married", "sibling", "friend", "partner", "neighbour", "near", "related", "twinned")))


@lru_cache(1)
def own_relations(world: World) -> dict[str, Words]:
    return {relation: words_of(relation) for relation in world.own_relations}


def _asks_for_object(relation: Words, words: Words, start: int, end: int, cue: int) -> bool:
    """Whether words[start:end] is the fact's subject. The relation's first word is words[cue]."""
    is_role = relation[-1] == "of"  # (Ada, parent of, Bo) runs the other way from (Bo, parent, Ada)
    is_passive = relation[-1] == "by"
    is_noun = not is_verbal(" ".join(relation)) and relation[-1] not in CLASS.places | CLASS.prepositions
    if words[end : end + 1] == ("s",) or words[start] in ("its", "his", "her", "their") or "of" in words[cue:start]:
        return not is_role and (
            is_noun or is_passive or (words[cue].startswith(relation[0][:-1]) and not words[cue].endswith(("er", "or")))
        )
    if "whose" in words or (start < cue and words[-1] == "of"):
        return is_role
    comes_first = start < cue
    if is_noun:
        if CLASS.auxiliaries.intersection(words[cue:start]):  # "what colour is the van"
            return True
        if words[cue] == relation[0] and not comes_first:  # "what has the colour red"
            return words[0] not in CLASS.wh
        # The noun names the doer: (Dune, author, Herbert) answers "who wrote Dune".
        return comes_first == ("by" in words or not stem(words[cue]) == stem(relation[0]) or _is_state(words[cue]))
    return comes_first == (
        is_passive == ("by" in words or (is_passive and comes_first and not {"did", "does", "do", "has"} & set(words)))
    )


def _is_state(word: str) -> bool:
    """Verbs such as "weigh" and "cost" have the same subject as their nouns."""
    return stem(word) in map(stem, ("weigh", "cost", "born", "live", "work", "speak", "measure"))


def find(inquiry: Inquiry, words: Words, subjects: Callable[[Words], list[Finding]]) -> Iterator[Finding]:
    stems = [stem(word) for word in words]
    matches = []
    for relation, relation_words in own_relations(inquiry.world).items():
        cues = set(terms(relation_words)) or set(map(stem, relation_words[-1:]))
        if cues and cues <= set(stems):
            # The word after "which" may be any noun: "which company makes anvils".
            fitting = [
                word in ASKING or stems[n] in cues or words[:n][-1:] in (("which",), ("what",))
                for n, word in enumerate(words)
            ]
            for start, end in spans(fitting):
                outside = [n for n in range(len(words)) if not start <= n < end and stems[n] in cues]
                if cues <= {stems[n] for n in outside}:
                    shared = len(set(relation_words) & set(words))
                    matches.append((-len(cues), start - end, -shared, relation, start, end, outside[0]))
    for *_, relation, start, end, cue in sorted(matches):
        relation_words = own_relations(inquiry.world)[relation]
        if not _fits_the_question(relation_words, words):
            continue
        forward = _asks_for_object(relation_words, words, start, end, cue)
        for subject in subjects(words[start:end]):
            for reverse in (not forward, forward) if stems[cue] in SYMMETRIC else (not forward,):
                read = inquiry.world.pointing_at if reverse else inquiry.world.facts
                facts = [
                    fact for entity in subject.entities[:20] for fact in read(entity, relation) if not fact.curated
                ]
                if found := stated(inquiry, facts, reverse):
                    yield subject.then(found)


def _fits_the_question(relation: Words, words: Words) -> bool:
    """ "Works with" is no answer to "where does she work", nor "born on" to "where was he born"."""
    theirs = {word for word in relation if word in CLASS.prepositions} - {"of", "by"}
    ours = {word for word in words if word in CLASS.prepositions} - {"of", "by"}
    if "where" in words and theirs & {"with", "as", "on", "about"}:
        return False
    return not (theirs and ours) or bool(theirs & ours) or theirs | ours <= {"at", "in", "for", "on"}
