"""What the learner tells its callers."""

from datetime import datetime
from typing import Literal

from max3.actors.exchange.net.notes import Reason
from max3.events.learning import Accuracy, Change, Foresight, SettingTried, Thing
from max3.events.registry import Record

State = Literal["not grounded yet", "waiting", "learning", "tuning", "paused", "up to date", "behind", "failed"]
SHORT_STUDY = 20_000  # facts; more take minutes, and much memory


class Checked(Record):
    """One batch of new facts, as predicted before it was learned."""

    time: datetime
    new: int
    unseen: int  # they name a thing or a relation that it had never met, so it could not predict them
    accuracy: Accuracy | None  # on the others
    overall: float  # right at the first try, with the unseen ones as misses


class Changed(Record):
    time: datetime
    action: Literal["adopted", "rolled back"]
    change: Change


class LearnerStatus(Record):
    state: State
    detail: str  # the state as a sentence
    behind: bool = False  # there is learning to do
    progress: float | None = None  # of the job in hand, from 0 to 1
    pid: int | None = None  # of its process
    facts: int = 0  # that the serving net has learned
    symbols: int = 0
    pending: int = 0  # rows that it has not
    position: int = 0
    seed: int | None = None
    held_out: Accuracy | None = None
    accuracy: list[Checked] = []  # the oldest first
    settings: dict[str, object] = {}
    changes: list[Changed] = []
    trials: list[SettingTried] = []


class Study(Record):
    """One point on the accuracy curve."""

    time: datetime
    facts: int
    seconds: float
    held_out: Accuracy | None
    foresight: Foresight | None


class Spot(Thing):
    kind: str
    x: float  # from 0 to 1
    y: float


class EmbeddingMap(Record):
    net: str = ""  # which one it is of
    things: int = 0  # that the net knows. The spots are a sample
    kinds: list[str] = []
    spots: list[Spot] = []


class Tuned(Record):
    trial: SettingTried | None  # None until it has ended
    status: LearnerStatus


class Guess(Thing):
    probability: float
    goodness: float


class Predicted(Record):
    subject: Thing  # the thing that was named
    relation: str  # as it is stored
    reverse: bool  # whether that thing is the relation's object, and the candidates its subjects
    known: list[Thing]  # the answers that it has learned as facts. They are not among the candidates
    candidates: list[Guess]  # the best first
    probability: float  # that the best is right
    margin: float
    reasons: list[Reason]  # for the best
