"""Find links that the net finds plausible between things that lie far apart. It runs aside, and appends nothing."""

from collections.abc import Collection, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from max3.actors.exchange.net.learned import ENTITY, Learned
from max3.actors.exchange.net.reasons import reasons_for, stated
from max3.actors.reflection.regions import Regions
from max3.actors.reflection.sifting import Sieve
from max3.actors.reflection.wording import DATA
from max3.events.cognition import HypothesisHeld
from max3.learning.results import Triple

WORDS = DATA["dreams"]
DULL = frozenset(name.strip() for name in WORDS["dull"].split(","))
ASKED, GUESSES = 150, 10  # predictions in a dream, and the candidates of each
NEIGHBOURS = 12
MOST_KEPT, MOST_EXPLAINED = 3, 30
LEAST, SUREST = 0.02, 0.45  # a fainter guess is noise, and a hypothesis is less likely than not


class Idea(NamedTuple):
    link: Triple
    probability: float


def dream(folder: Path, seed: int, spent: Collection[Triple]) -> tuple[int, list[HypothesisHeld]]:
    """How many links were considered, and those to hold. The same net and seed give the same dream."""
    learned, chance = Learned(folder), np.random.default_rng(seed)
    regions, rows = Regions(learned.net.vectors(ENTITY), chance), _rows(learned)
    sieve, held = Sieve(learned, spent), list[HypothesisHeld]()
    ideas = list(_ideas(learned, regions, sieve, chance))
    likely = (idea for idea in ideas if idea.probability >= LEAST)
    distant = [idea for idea in likely if regions.are_distant(rows[idea.link[0]], rows[idea.link[2]])]
    passed = (idea for idea in sorted(distant, key=lambda idea: -idea.probability) if sieve.passes(idea.link))
    for idea in islice((idea for idea in passed if _adds_variety(idea.link, held)), MOST_EXPLAINED):
        held += filter(None, [_hypothesis(learned, idea)])
        if len(held) == MOST_KEPT:
            break
    return len(ideas), held


def _rows(learned: Learned) -> dict[str, int]:
    return {name: row for row, name in enumerate(learned.net.names(ENTITY))}


def _ideas(learned: Learned, regions: Regions, sieve: Sieve, chance: np.random.Generator) -> Iterator[Idea]:
    """Each relation in turn is asked of something that is like a thing which has it."""
    net, asked = learned.net, set[tuple[int, int]]()
    facts, things, relations = np.asarray(net.examples), net.names(ENTITY), net.names("relation")
    renown = np.bincount(facts[:, ::2].ravel(), minlength=len(things))  # a well-connected thing is a familiar one
    wanted = set(learned.catalogue.relations) - DULL
    holders = {n: np.unique(facts[facts[:, 1] == n, 0]) for n, name in enumerate(relations) if name in wanted}
    for relation in islice(cycle(chance.permutation([n for n in holders if len(holders[n])]).tolist()), ASKED):
        weights = renown[holders[relation]]
        near = regions.neighbours(chance.choice(holders[relation], p=weights / weights.sum()), NEIGHBOURS)
        if sieve.is_single(relations[relation]):
            near = np.setdiff1d(near, holders[relation]).tolist()
        if near := [each for each in near if (each, relation) not in asked]:
            subject = int(chance.choice(near, p=(renown[near] + 1) / (renown[near] + 1).sum()))
            asked.add((subject, relation))
            for guess in net.predict(subject=things[subject], relation=relations[relation], k=GUESSES).candidates:
                yield Idea((things[subject], relations[relation], guess.name), guess.probability)


def _adds_variety(link: Triple, held: list[HypothesisHeld]) -> bool:
    return all({each.subject, each.relation, each.object}.isdisjoint(link) for each in held)


def _hypothesis(learned: Learned, idea: Idea) -> HypothesisHeld | None:
    """None if no fact speaks for it."""
    (subject, target), relation = learned.catalogue.entries(idea.link[::2]), idea.link[1]
    if not (reasons := reasons_for(learned, idea.link, subject)):
        return None
    return HypothesisHeld(
        claim=stated(subject, relation, [target]),
        subject=subject.id,
        relation=relation,
        object=target.id,
        reason=WORDS[reasons[0].kind].format(facts=reasons[0].text),
        origin="dream",
        confidence=round(min(idea.probability, SUREST), 3),
    )
