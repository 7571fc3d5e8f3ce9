"""What a net can only suspect: facts by analogy, relations by transfer, and questions on which it is torn."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from max3.learning.results import Prediction

if TYPE_CHECKING:
    from max3.learning.predictor import Predictor

NEIGHBOURS = 8
FEWEST_ALIKE = 2  # one neighbour is a coincidence
COMMON_SHARE = 0.5  # of the neighbours, for a relation to be expected
LOOKED_AT = 4  # things for each result that is wanted, so that the cost doesn't grow with the graph
ASKED_OF_EACH = 3  # predictions
CLOSE_MARGIN, PLAUSIBLE = 0.1, 0.05


class Idea(NamedTuple):
    kind: Literal["analogy", "transfer"]
    subject: str
    relation: str
    object: str | None  # a transfer says only that there is one
    like: tuple[str, ...]  # the things that suggest it, the most alike first
    probability: float


class Company(NamedTuple):
    """A thing, and what is known of it and of its neighbours."""

    name: str
    own: dict[str, set[str]]  # objects by relation
    theirs: dict[str, dict[str, set[str]]]  # the same for each neighbour, the most alike first

    def having(self, relation: str, target: str | None = None) -> tuple[str, ...]:
        return tuple(
            name for name, facts in self.theirs.items() if relation in facts and target in (None, *facts[relation])
        )

    def lacking(self) -> list[str]:
        """The relations that most of its neighbours have, and it has not."""
        fewest = max(FEWEST_ALIKE, COMMON_SHARE * len(self.theirs))
        others = {relation for facts in self.theirs.values() for relation in facts} - self.own.keys()
        return sorted(relation for relation in others if len(self.having(relation)) >= fewest)

    def unfinished(self) -> list[str]:
        """The relations that may have a further value: it lacks them, or they often have several."""
        everyone = (self.own, *self.theirs.values())
        several = [name for name in self.own if sum(len(facts.get(name, ())) > 1 for facts in everyone) >= FEWEST_ALIKE]
        return [*self.lacking(), *sorted(several, key=lambda name: (-len(self.having(name)), name))]


def conjectures(net: "Predictor", seed: int, count: int) -> list[Idea]:
    """The likeliest of each kind in turn, and no two about one subject and relation."""
    analogies, transfers = [], []
    for company in _companies(net, seed, count):
        found = [
            idea for relation in company.unfinished()[:ASKED_OF_EACH] if (idea := _analogy(net, company, relation))
        ]
        analogies += found
        for relation in set(company.lacking()) - {idea.relation for idea in found}:
            like = company.having(relation)
            share = (len(like) + 1) / (len(company.theirs) + 2)  # Laplace's rule, so that it is never certain
            transfers.append(Idea("transfer", company.name, relation, None, like, share))
    ranked = (sorted(ideas, key=lambda idea: (-idea.probability, idea[1:3])) for ideas in (analogies, transfers))
    return [idea for idea in chain.from_iterable(zip_longest(*ranked)) if idea][:count]


def _analogy(net: "Predictor", company: Company, relation: str) -> Idea | None:
    """The net's best guess, if that is also true of things like the subject."""
    for best in net.predict(subject=company.name, relation=relation, k=1).candidates:
        like = company.having(relation, best.name)
        if len(like) >= FEWEST_ALIKE and best.name != company.name and best.probability >= PLAUSIBLE:
            return Idea("analogy", company.name, relation, best.name, like, best.probability)
    return None


def close_calls(net: "Predictor", seed: int, count: int) -> list[tuple[str, str, Prediction]]:
    """Open questions with two plausible answers, the closest first."""
    calls = []
    for company in _companies(net, seed, count):
        for relation in company.unfinished()[:ASKED_OF_EACH]:
            prediction = net.predict(subject=company.name, relation=relation, k=2)
            is_torn = prediction.margin < CLOSE_MARGIN and len(prediction.candidates) > 1
            if is_torn and prediction.candidates[1].probability >= PLAUSIBLE:
                calls.append((company.name, relation, prediction))
    return sorted(calls, key=lambda call: call[2].margin / call[2].probability)[:count]


def _companies(net: "Predictor", seed: int, count: int) -> Iterator[Company]:
    examples = np.asarray(net.examples)
    examples = examples[np.argsort(examples[:, 0], kind="stable")]
    subjects = np.ascontiguousarray(examples[:, 0])
    things, relations = net.names("entity"), net.names("relation")
    described = np.unique(subjects)
    numbers = {things[number]: number for number in described.tolist()}

    def facts(name: str) -> dict[str, set[str]]:
        found = defaultdict(set)
        first, end = np.searchsorted(subjects, np.array([numbers[name], numbers[name] + 1], subjects.dtype))
        for _, relation, target in examples[first:end].tolist():
            found[relations[relation]].add(things[target])
        return dict(found)

    for number in np.random.default_rng(seed).permutation(described)[: LOOKED_AT * count].tolist():
        name = things[number]
        near = (other for other in net.similar("entity", name, k=NEIGHBOURS) if other.similarity > 0)
        yield Company(name, facts(name), {other.name: facts(other.name) for other in near if other.name in numbers})
