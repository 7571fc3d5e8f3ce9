"""What the learner has wondered, and how its conjectures have turned out."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from max3.events.curiosity import ConjectureSettled
from max3.events.envelope import Event
from max3.events.learning import Conjecture, Surprise, Wondered

MOST_SURPRISES, MOST_CONJECTURES = 60, 200  # the oldest lapse
Claim = tuple[str, str, str | None]  # subject, relation and object, by ID


class Doubt(NamedTuple):
    seq: int
    at: datetime
    about: Surprise | Conjecture


class Doubts:
    """A doubt that is raised again keeps its first time, so that a learner that repeats itself can't keep it warm."""

    folds = (Wondered, ConjectureSettled)

    def __init__(self) -> None:
        self.surprises: dict[Claim, Doubt] = {}
        self.conjectures: dict[Claim, Doubt] = {}
        self.settled: dict[Claim, bool] = {}

    def fold(self, event: Event) -> None:
        match event.payload:
            case Wondered(surprises=surprises, conjectures=conjectures):
                for surprise in surprises:
                    claim: Claim = surprise.subject.id, surprise.relation, None
                    if surprise.kind == "misprediction":  # of a new fact, so it is no repeat
                        self.surprises.pop(claim, None)
                    self.surprises.setdefault(claim, Doubt(event.seq, event.time, surprise))
                for idea in conjectures:
                    claim = idea.subject.id, idea.relation, idea.object.id if idea.object else None
                    if claim not in self.settled:
                        self.conjectures.setdefault(claim, Doubt(event.seq, event.time, idea))
                self.surprises = dict(list(self.surprises.items())[-MOST_SURPRISES:])
                self.conjectures = dict(list(self.conjectures.items())[-MOST_CONJECTURES:])
            case ConjectureSettled(subject=subject, relation=relation, object=target, proved=proved):
                self.conjectures.pop((subject, relation, target), None)
                self.settled.setdefault((subject, relation, target), proved)

    def tally(self) -> Counter[bool]:
        return Counter(self.settled.values())
