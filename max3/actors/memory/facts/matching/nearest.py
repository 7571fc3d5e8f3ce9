"""When no fact has all of a question's words, one may still be what it is after: "how do I get to work", "I commute
by ferry". A small trained network weighs the signs, and the reply says that it is only the nearest."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.matching.aboutness import distance, is_about_another
from max3.actors.memory.facts.matching.coverage import Coverage
from max3.actors.memory.facts.matching.rules import Match, asked_words
from max3.actors.memory.facts.matching.wanting import gives_what_is_wanted
from max3.actors.memory.facts.view import View
from max3.language import lexicon, load
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, are_namesakes, is_being
from max3.language.clauses.questions import Query
from max3.language.clauses.slots import CAREERS, IMPLIES, VERB_SLOTS
from max3.language.clauses.tokens import content, written
from max3.language.meaning import Nearness, are_rivals, roots

MOST_COMPARED, MOST_WEIGHED = 16, 3  # facts for one question: each embedding takes about 3 ms
MOST_WORDS = 6  # of a fact, that a missing word is compared with one by one
UNRELATED = 0.2  # below this cosine, a fact is not weighed at all
RELATED = 0.4  # between two words, where a question and a fact share none
WANTS = ("what", "who", "where", "when", "amount", "how", "name")


def nearest(query: Query, view: View, nearness: Nearness, recalled: Sequence[Fact]) -> list[Match]:
    weighed = [Match(each.fact, likelihood(signs(each, nearness))) for each in closest(query, view, nearness, recalled)]
    found = max(weighed, key=lambda match: match.score, default=None)
    return [found] if found and found.score >= _network()["threshold"] else []


def closest(query: Query, view: View, nearness: Nearness, recalled: Sequence[Fact] = ()) -> list[Coverage]:
    """The facts that are worth weighing. One about someone else never is."""
    if query.wants == "whether" or not (asked := asked_words(query)):
        return []
    facts, found = dict.fromkeys((*recalled, *view.candidates(asked, query.subject))), []
    for fact in list(filter(view.holds, facts))[:MOST_COMPARED]:
        subjects = view.readings(fact.subject, fact.owner, fact.seq)
        readings = (Coverage(query, fact, subject, view, nearness) for subject in subjects)
        coverage = min(readings, key=lambda coverage: len(coverage.missing))
        if _could_be(coverage, nearness) and (cosine := _closeness(coverage, nearness)) >= UNRELATED:
            found.append((cosine, coverage))
    return [coverage for _, coverage in sorted(found, key=lambda pair: pair[0], reverse=True)[:MOST_WEIGHED]]


def _could_be(coverage: Coverage, nearness: Nearness) -> bool:
    """Mistakes that the network makes too often to be left to it."""
    if is_about_another(coverage) or _names_another_thing(coverage):
        return False
    if are_namesakes(coverage.query.said, coverage.fact.subject, coverage.fact.object):
        return False
    if (
        coverage.fact.said.slot == "name"
        and coverage.query.wants not in ("who", "name")
        and "name" not in coverage.missing
    ):
        return False  # it has whoever is asked about twice over, and says nothing else
    light = {key for key in coverage.fact.keys[:2] if lexicon.lemma(key, "verb") in KIND.light_verbs}
    if not all(map(coverage.is_someone, coverage.used - light)):
        return True
    # They have nothing in common but who they are about.
    said, slot = coverage.fact.predicate[-MOST_WORDS:], coverage.fact.said.slot
    is_near = any(nearness.cosine(word, key) >= RELATED for word in coverage.missing for key in said)
    is_another_slot = slot in CAREERS and not coverage.has_relation and not coverage.has_verb
    is_sound = distance(coverage) is not None and gives_what_is_wanted(coverage)
    return is_near and is_sound and not is_another_slot and not coverage.teller


def _names_another_thing(coverage: Coverage) -> bool:
    """One code must not be read out for another, nor a favourite drink for a favourite food."""
    asked = [link for link in coverage.query.chain if link != ME]
    if not asked:
        return False
    *modifiers, noun = asked[-1]
    if noun in coverage.missing:
        return bool(coverage.teller or KIND.attributes & {*asked[-1], *coverage.in_subject})
    lacks_a_modifier = not set(modifiers).isdisjoint(coverage.missing)
    has_another_modifier = lacks_a_modifier and not coverage.used.issuperset(coverage.in_subject)
    return has_another_modifier and (noun in coverage.in_subject or noun in KIND.attributes)


def _closeness(coverage: Coverage, nearness: Nearness) -> float:
    said = coverage.fact.said
    return nearness.cosine(written(coverage.query.said), f"{written(coverage.subject)} {said.relation} {said.object}")


def signs(coverage: Coverage, nearness: Nearness) -> np.ndarray:
    """What the network sees. Shared names make any two sentences close, so most signs are of the words that differ."""
    query, said, missing = coverage.query, coverage.fact.said, coverage.missing
    unused = [key for key in coverage.words if key not in coverage.used]
    asked = len(query.words) + len(query.category) + bool(query.verb)
    pairs = [max((nearness.cosine(word, key) for key in coverage.words[-MOST_WORDS:]), default=0) for word in missing]
    noun, cost = query.chain[-1][-1] if query.chain else "", distance(coverage)
    return np.array(
        [
            _closeness(coverage, nearness),
            nearness.cosine(" ".join(missing), " ".join(unused)) if missing and unused else 0.5,
            nearness.cosine(" ".join(missing), said.text) if missing else 0.5,
            min(pairs, default=0.6),
            max(pairs, default=0.6),
            min(len(missing), 3) / 3,
            len(missing) / asked,
            min(len(unused), 6) / 6,
            len(coverage.used) / max(len(coverage.words), 1),
            not all(map(coverage.is_someone, coverage.used)),
            gives_what_is_wanted(coverage),
            cost is None,
            cost or 0,
            coverage.has_verb,
            query.verb in missing,
            noun in missing,
            any(word in query.category for word in missing),
            any(word in KIND.attributes for word in missing),
            any(map(is_being, missing)),
            not all(map(lexicon.is_common, missing)),
            any(are_rivals(word, key) for word in missing for key in unused),
            bool(set(missing) & set(content(query.subject)) - {noun}) and bool(set(unused) & set(coverage.in_subject)),
            query.verb in missing and any(roots(query.verb) & IMPLIES[slot] for slot in VERB_SLOTS),
            query.chain == (ME,),
            not query.subject,
            query.is_past != coverage.fact.is_done,
            said.verb == "be",
            said.slot == "name",
            said.slot == "place",
            *(query.wants == wants for wants in WANTS),
        ],
        np.float32,
    )


@cache
def _network() -> dict[str, np.ndarray]:
    return {name: np.array(values) for name, values in load("nearest").items()}


def likelihood(signs: np.ndarray, network: dict[str, np.ndarray] | None = None) -> float:
    net = network or _network()
    hidden = np.tanh(signs @ net["hidden"] + net["hidden_bias"])
    return float(1 / (1 + np.exp(-(hidden @ net["output"] + net["output_bias"]))))
