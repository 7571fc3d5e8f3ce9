"""When no fact has all of a question's words, one may still be what it is after: "how do I get to work", "I commute
by ferry". The embedding model proposes it, unless a word that is missing would make it about something else."""

from max3.actors.memory.facts.aboutness import distance
from max3.actors.memory.facts.coverage import Coverage
from max3.actors.memory.facts.matching import Match
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wanting import gives_what_is_wanted
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME
from max3.language.clauses.questions import Query, content
from max3.language.clauses.slots import IMPLIES, VERB_SLOTS
from max3.language.clauses.tokens import written
from max3.language.meaning import Nearness, are_rivals, roots

MOST_EMBEDDED = 4  # facts for one question, at 3 ms each
MOST_MISSING = 2
SENTENCES, CLOSE = 0.4, 0.5  # cosines between the question and the fact: the least, and a good one
# Shared names inflate those, so the missing words must also be near the rest of the fact. Less so if the two sentences
# are close and share a noun or a verb.
WITH_A_WORD, WITHOUT = 0.15, 0.3


def nearest(query: Query, view: View, nearness: Nearness) -> list[Match]:
    asked, plausible = (*query.words, *query.category, *filter(None, [query.verb])), []
    for fact in view.candidates(asked, query.subject) if asked and query.wants != "whether" else ():
        for subject in view.readings(fact.subject, fact.owner, fact.seq) if fact.said.relation and view.holds(fact) else ():
            coverage = Coverage(query, fact, subject, view, nearness)
            missing = coverage.missing()
            if _could_be(coverage, missing) and gives_what_is_wanted(coverage) and distance(coverage) is not None:
                plausible.append((missing, coverage))
                break
    found = []
    for missing, coverage in sorted(plausible, key=lambda pair: len(pair[0]))[:MOST_EMBEDDED]:
        said = coverage.fact.said
        cosine = nearness.cosine(written(query.said), f"{written(coverage.subject)} {said.relation} {said.object}")
        shares_a_word = not all(map(coverage.is_someone, coverage.used))
        left = [key for key in coverage.words if key not in coverage.used]
        gap = max(nearness.cosine(" ".join(missing), text) for text in (" ".join(left), " ".join(coverage.fact.predicate))) if missing else 1
        print("   ~~", round(cosine, 2), round(gap, 2), missing, shares_a_word, written(query.said), "//", said.text) if DEBUG else None
        if cosine >= SENTENCES and gap >= (WITH_A_WORD if shares_a_word and cosine >= CLOSE else WITHOUT):
            found.append(Match(coverage.fact, cosine + gap))
    return sorted(found, key=lambda match: match.score, reverse=True)[:1]


import os

DEBUG = os.environ.get("NEAR")


def _could_be(coverage: Coverage, missing: list[str]) -> bool:
    query, said = coverage.query, coverage.fact.said
    unused = [key for key in coverage.words if key not in coverage.used]
    if said.slot == "name" and query.wants not in ("who", "name"):
        return False
    if len(missing) > MOST_MISSING or not (coverage.used or query.chain == (ME,)):
        return False
    for word in missing:
        is_particular = (coverage.is_someone(word) and word not in query.category) or not lexicon.is_common(word) or word in KIND.attributes - {"size", "number", "order"}
        if is_particular or any(are_rivals(word, key) for key in unused if key != said.verb):
            return False
        if word in content(query.subject) and (query.chain[-1:] and word == query.chain[-1][-1] or set(unused) & set(coverage.in_subject)):
            return False  # my favourite song is not my favourite season, nor the gym locker the work locker
    if query.verb in missing:
        is_another_slot = said.slot and any(roots(query.verb) & IMPLIES[slot] for slot in VERB_SLOTS) and said.slot in VERB_SLOTS
        is_a_deed = query.is_past and said.verb == "be" and said.slot in ("place", "time")  # where I bought it is not where it is
        return not (is_another_slot or is_a_deed)
    return True
