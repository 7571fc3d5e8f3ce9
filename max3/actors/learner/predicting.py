"""One prediction, with names and reasons."""

from itertools import islice
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from max3.actors.exchange.net.catalogue import Entry
from max3.actors.exchange.net.learned import Learned
from max3.actors.exchange.net.reasons import reasons_for
from max3.actors.learner.report import Guess, Predicted
from max3.config.errors import MaxError
from max3.language.phrasing import listed
from max3.learning.results import Triple
from max3.sources.triples import relation_of

MOST_MEANINGS = 8
SPARE = 200  # candidates, since those of a sort that can't be the answer are passed over: no adjective borders Peru
CLOSE_SPELLING = 80
RELATIONS_NAMED = 12


class Query(NamedTuple):
    entry: Entry
    relation: str
    reverse: bool  # the entry is the object, and the subject is wanted

    def triple(self, answer: str) -> Triple:
        return (answer, self.relation, self.entry.id) if self.reverse else (self.entry.id, self.relation, answer)


def likeliest(learned: Learned, meanings: list[Entry], relation: str, reverse: bool) -> Query:
    """The first meaning of a name that the relation makes sense of: only one Turkey has a currency."""
    fitting = (each for each in meanings[:MOST_MEANINGS] if learned.catalogue.has_precedent(each, relation, reverse))
    return Query(next(fitting, meanings[0]), relation, reverse)


def predict(learned: Learned, query: Query, count: int) -> Predicted:
    (entry, relation, reverse), catalogue = query, learned.catalogue
    given: dict[str, Any] = {"object" if reverse else "subject": entry.id, "relation": relation}
    found = learned.net.predict(k=count + SPARE, **given)
    possible = (
        Guess(id=other.id, name=other.name, probability=candidate.probability, goodness=candidate.goodness)
        for candidate in found.candidates
        if (other := catalogue.entry(candidate.name))
        and other.id != entry.id
        and catalogue.has_precedent(other, relation, not reverse)
    )
    guesses = list(islice(possible, count + 1))
    best = guesses[0].probability if guesses else 0.0
    return Predicted(
        subject=entry.thing,
        relation=relation,
        reverse=reverse,
        known=[known.thing for known in catalogue.answers(entry, relation, reverse)],
        candidates=guesses[:count],
        probability=best,
        margin=best - sum(second.probability for second in guesses[1:2]),
        reasons=reasons_for(learned, query.triple(guesses[0].id), entry) if guesses else [],
    )


def predict_by_name(learned: Learned, name: str, wording: str, count: int, reverse: bool) -> Predicted:
    """The relation may be spelt in any way that an ingest would take."""
    (relation, is_swapped), relations = relation_of(wording), sorted(learned.catalogue.relations)
    if relation in learned.notes.measures:
        raise MaxError(f"The learner doesn't predict numbers, such as {str(relation)!r}. Try `max3 ask`.")
    if relation not in relations:
        near = process.extractOne(relation, relations, scorer=fuzz.WRatio, score_cutoff=CLOSE_SPELLING)
        remedy = f"Did you mean {near[0]!r}?" if near else f"It knows {listed(relations, RELATIONS_NAMED)}."
        raise MaxError(f"The learner knows no relation {wording[:80]!r}. {remedy}")
    return predict(learned, likeliest(learned, learned.meanings(name), str(relation), reverse != is_swapped), count)
