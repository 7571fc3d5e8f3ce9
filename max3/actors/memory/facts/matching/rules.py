"""Whether a fact answers a question. Sharing words is not enough: my mum's favourite flower is not mine.

A fact must have the question's words (`coverage`), be about the same one (`aboutness`), and hold the kind of
thing that is wanted (`wanting`).
"""

from typing import NamedTuple

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.matching.aboutness import LOOSE, distance
from max3.actors.memory.facts.matching.coverage import Coverage
from max3.actors.memory.facts.matching.wanting import gives_what_is_wanted
from max3.actors.memory.facts.view import View
from max3.language import lexicon
from max3.language.clauses.nouns import are_namesakes
from max3.language.clauses.questions import Query
from max3.language.meaning import SAME, Nearness, likeness
from max3.language.words import UNSPACED

HINT = 0.3  # for each word that a fact shares with what led up to the question
TIE = 0.2  # scores this close are equally good answers
UNASKED_VERB = 0.3  # "what is my bike" is better met by what it is than by what it needs
# Without a grammar, a question's own words can't be told from those that its answer must have.
UNSPACED_SHARE, FOREIGN_SHARE = 0.4, 0.5
SHORTEST_STEM, LONGEST_ENDING = 4, 3


class Match(NamedTuple):
    fact: Fact
    score: float


def matches(query: Query, view: View, nearness: Nearness, among: list[Fact] | None = None) -> list[Match]:
    """Whether or not they still hold, the best first."""
    if not (asked := asked_words(query)):
        return []
    found = []
    for fact in view.candidates((*asked, *query.period_words), query.subject) if among is None else among:
        readings = [] if view.is_mistaken(fact) else view.readings(fact.subject, fact.owner, fact.seq)
        scores = (_score(Coverage(query, fact, subject, view, nearness)) for subject in readings)
        if (score := max((score for score in scores if score is not None), default=None)) is not None:
            found.append(Match(fact, score))
    return sorted(found, key=lambda match: (match.score, match.fact.seq), reverse=True)


def asked_words(query: Query) -> tuple[str, ...]:
    return (*query.words, *query.category, *filter(None, [query.verb]))


def best(found: list[Match]) -> list[Fact]:
    return [match.fact for match in found if match.score >= found[0].score - TIE]


def _score(coverage: Coverage) -> float | None:
    query, said = coverage.query, coverage.fact.said
    if not said.relation and _is_foreign(query):
        share = sum(any(_share_a_stem(key, word) for word in coverage.words) for key in query.words) / len(query.words)
        return share if share >= (UNSPACED_SHARE if any(map(UNSPACED.match, query.words)) else FOREIGN_SHARE) else None
    if are_namesakes(query.said, coverage.fact.subject, coverage.fact.object):
        return None
    score = coverage.score()
    if score is None or not gives_what_is_wanted(coverage):
        return None
    cost = distance(coverage) if said.relation else LOOSE
    is_unasked = not query.verb and said.verb not in ("be", "call", "name") and not coverage.has_relation
    if said.slot == "origin" and query.verb and lexicon.base_form(query.verb) == said.verb.partition(" ")[0]:
        score += TIE  # where I was born need not be where I grew up
    score += HINT * sum(any(likeness(hint, key) == SAME for key in coverage.words) for hint in query.hints)
    return None if cost is None else score - cost - UNASKED_VERB * is_unasked


def _share_a_stem(one: str, other: str) -> bool:
    """In a language that MAX can't stem, endings are what changes."""
    needed = max(SHORTEST_STEM, max(len(one), len(other)) - LONGEST_ENDING)
    return one == other or (min(len(one), len(other)) >= needed and one[:needed] == other[:needed])


def _is_foreign(query: Query) -> bool:
    return 2 * sum(not lexicon.is_common(key) for key in query.words) > len(query.words)
