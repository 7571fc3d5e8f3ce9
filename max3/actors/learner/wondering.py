"""Predict new facts before they are learned, and find what is worth being curious about afterwards."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from max3.actors.exchange.net.learned import ENTITY, Learned
from max3.events.learning import Accuracy, Conjecture, Foresight, Surprise, Thing, Wondered
from max3.learning.results import Prediction, Scores, Triple

MOST_PREDICTED = 1000  # of one batch of new facts; that puts the share right within three points
STEP = 20  # facts
MOST_EXAMINED = 100  # for mispredictions
MOST_SURPRISES, MOST_CLOSE_CALLS, MOST_CONJECTURES = 12, 12, 24


def foresee(
    before: Learned | None, new: Sequence[Triple], seed: int, step: Callable[[float], None]
) -> tuple[Foresight, tuple[Surprise, ...]]:
    if before is None:
        return Foresight(new=len(new), unseen=len(new)), ()
    net = before.net
    seen = [
        row for row in new if net.knows(ENTITY, row[0]) and net.knows("relation", row[1]) and net.knows(ENTITY, row[2])
    ]
    sample = random.Random(seed).sample(seen, min(len(seen), MOST_PREDICTED))
    alike: dict[tuple[str | None, ...], list[Triple]] = defaultdict(list)  # another true answer is no rival
    for row in seen:
        alike[*row[:2], None].append(row)
        alike[None, *row[1:]].append(row)
    scores, surprises = [], {}
    for start in range(0, len(sample), STEP):
        step(start / len(sample))
        rows = sample[start : start + STEP]
        queries = {query for s, r, o in rows for query in ((s, r, None), (None, r, o))}
        scores.append(net.evaluate(rows, known=[row for query in queries for row in alike[query]]))
        for subject, relation, target in rows if start < MOST_EXAMINED else ():
            prediction = net.predict(subject=subject, relation=relation, k=2)
            truths = [row[2] for row in alike[subject, relation, None]]
            if prediction.candidates and prediction.candidates[0].name not in truths:
                surprises[subject, relation] = _surprise(before, "misprediction", subject, relation, prediction, target)
    accuracy = None
    if scores:
        counts = [score.queries for score in scores]
        means = np.average([score[1:] for score in scores], axis=0, weights=counts).tolist()
        accuracy = Accuracy(**Scores(sum(counts), *means)._asdict())
    surest = sorted(filter(None, surprises.values()), key=lambda surprise: -surprise.probability)
    return Foresight(new=len(new), unseen=len(new) - len(seen), accuracy=accuracy), tuple(surest[:MOST_SURPRISES])


def wonder(learned: Learned, mispredictions: Sequence[Surprise], seed: int) -> Wondered:
    from max3.learning.conjectures import close_calls, conjectures

    calls = (
        _surprise(learned, "low_margin", subject, relation, prediction)
        for subject, relation, prediction in close_calls(learned.net, seed, MOST_CLOSE_CALLS)
        if _makes_sense(learned, subject, relation, prediction.candidates[0].name)
    )
    found = [
        Conjecture(
            kind=idea.kind,
            subject=subject,
            relation=idea.relation,
            object=_thing(learned, idea.object),
            like=tuple(entry.thing for entry in learned.catalogue.entries(idea.like)),
            probability=idea.probability,
        )
        for idea in conjectures(learned.net, seed, MOST_CONJECTURES)
        if (subject := _thing(learned, idea.subject))
        and _makes_sense(learned, idea.subject, idea.relation, idea.object)
    ]
    return Wondered(surprises=(*mispredictions, *filter(None, calls)), conjectures=tuple(found))


def _makes_sense(learned: Learned, subject: str, relation: str, target: str | None) -> bool:
    """A town is near its people in the net, and still lives nowhere."""
    catalogue = learned.catalogue
    ends = [(catalogue.entry(name), bool(end)) for end, name in enumerate((subject, target)) if name]
    return relation in catalogue.relations and all(
        entry and catalogue.has_precedent(entry, relation, is_object) for entry, is_object in ends
    )


def _thing(learned: Learned, entity_id: str | None) -> Thing | None:
    """None for one whose facts have all been overruled."""
    entry = learned.catalogue.entry(entity_id) if entity_id else None
    return entry.thing if entry else None


def _surprise(
    learned: Learned,
    kind: Literal["misprediction", "low_margin"],
    subject_id: str,
    relation: str,
    prediction: Prediction,
    truth: str | None = None,
) -> Surprise | None:
    subject, guess = _thing(learned, subject_id), _thing(learned, prediction.candidates[0].name)
    if not subject or not guess:
        return None
    odds = {"probability": prediction.probability, "margin": prediction.margin}
    return Surprise(kind=kind, subject=subject, relation=relation, guess=guess, truth=_thing(learned, truth), **odds)
