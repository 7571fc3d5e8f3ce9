"""Throw out the links that are known already, ruled out, ill-fitting or dreamt before."""

from collections.abc import Collection
from functools import cache

import numpy as np

from max3.actors.exchange.net.catalogue import Entry
from max3.actors.exchange.net.learned import Learned
from max3.events.vocabulary import FEWEST_FOR_A_RULE, ONE_VALUED, THING, WITHIN, Relation, name_key
from max3.learning.results import Triple

UPWARD = (Relation.KIND_OF, Relation.INSTANCE_OF, Relation.MEMBER_OF, *WITHIN)
ONE_EACH = 1.05  # values to a subject; under that, a second one is as good as ruled out
COMPLETE = (Relation.BORDERS, Relation.CAPITAL)  # a gazetteer leaves none of these out
LEAST_FIT = 0.2  # of the things that play the same parts, this share must stand at that end of the relation
MOST_ABOVE = 200


class Sieve:
    def __init__(self, learned: Learned, spent: Collection[Triple]) -> None:
        self._net, self._catalogue = learned.net, learned.catalogue
        self._spent = {frozenset(link[::2]) for link in spent}
        self.is_single = cache(self._has_one_each)

    def passes(self, link: Triple) -> bool:
        ends, relation = self._catalogue.entries(link[::2]), link[1]
        if len(ends) < 2 or relation not in self._catalogue.relations or frozenset(link[::2]) in self._spent:
            return False
        return self._fits(ends[0], relation, ends[1]) and not (
            self._is_ruled_out(ends[0], relation, ends[1]) or self._is_known(*ends)
        )

    def _fits(self, subject: Entry, relation: str, target: Entry) -> bool:
        catalogue, ends = self._catalogue, ((subject, False), (target, True))
        return all(
            catalogue.has_precedent(entry, relation, is_object)
            and (entry.category != THING or catalogue.fit(entry, relation, is_object) >= LEAST_FIT)
            for entry, is_object in ends
        )

    def _has_one_each(self, relation: str) -> bool:
        facts = self._net.examples
        subjects = facts[facts[:, 1] == list(self._net.names("relation")).index(relation), 0]
        holders = len(np.unique(subjects))
        return relation in ONE_VALUED or (holders >= FEWEST_FOR_A_RULE and len(subjects) < ONE_EACH * holders)

    def _is_ruled_out(self, subject: Entry, relation: str, target: Entry) -> bool:
        if relation in COMPLETE and subject.category != THING:
            return True
        return self.is_single(relation) and bool(self._catalogue.sharing(subject, relation, False))

    def _is_known(self, subject: Entry, target: Entry) -> bool:
        """Any fact between the two or their namesakes counts, and so does one's being a kind or a part of the other."""
        names = {name_key(each.name) for each in (subject, target)}
        linked = {end for fact in self._net.facts(subject.id) for end in fact[::2]}
        if len(names) == 1 or any(
            each.id in linked for each in [target, *self._catalogue.called(name_key(target.name))]
        ):
            return True
        return target.id in self._above(subject) or subject.id in self._above(target)

    def _above(self, entry: Entry) -> set[str]:
        found, edge = set[str](), [entry]
        while edge and len(found) < MOST_ABOVE:
            parents = (each for low in edge for up in UPWARD for each in self._catalogue.answers(low, up, False))
            edge = [*{each.id: each for each in parents if each.id not in found}.values()]
            found |= {each.id for each in edge}
        return found
