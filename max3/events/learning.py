"""What the learner did and how well. Its weights are a cache, and none of these holds anything personal."""

from typing import Literal

from max3.events.registry import Payload, Record, event

Value = bool | int | float | str  # of a setting


class Thing(Record):
    id: str
    name: str


class Surprise(Record):
    kind: Literal["misprediction", "low_margin"]
    subject: Thing
    relation: str
    guess: Thing
    truth: Thing | None = None
    probability: float
    margin: float


class Conjecture(Record):
    kind: Literal["analogy", "transfer"]
    subject: Thing
    relation: str
    object: Thing | None = None
    like: tuple[Thing, ...] = ()
    probability: float


class Accuracy(Record):
    """Filtered ranks, over both directions of each fact."""

    queries: int
    mrr: float
    hits1: float
    hits10: float
    calibration_error: float


class Foresight(Record):
    """How well new facts were predicted before they were learned."""

    new: int
    unseen: int  # of those, the ones with a thing or a relation that it had never met
    accuracy: Accuracy | None = None  # on the others, or a random sample of them

    @property
    def overall(self) -> float:
        """The share that it got right at the first try, with the unseen ones as misses."""
        return self.accuracy.hits1 * (1 - self.unseen / self.new) if self.accuracy else 0.0


class Change(Record):
    setting: str
    before: Value
    after: Value

    def __str__(self) -> str:
        return f"{self.setting} from {self.before} to {self.after}"


@event("learner.seed.chosen")
class SeedChosen(Payload):
    seed: int

    def story(self) -> str:
        return f"the learner's seed is {self.seed}"


@event("learner.study.finished")
class Studied(Payload):
    position: int  # it has learned the world's facts up to here
    facts: int
    symbols: int
    seconds: float
    held_out: Accuracy | None = None
    foresight: Foresight | None = None  # None if it only learned the same facts with other settings
    changes: dict[str, Value] = {}  # the settings that were not the defaults

    def story(self) -> str:
        score = f"; held-out MRR {self.held_out.mrr:.3f}" if self.held_out else ""
        return f"learned {self.facts:,} facts about {self.symbols:,} symbols{score}"


@event("learner.doubts.raised")
class Wondered(Payload):
    surprises: tuple[Surprise, ...] = ()
    conjectures: tuple[Conjecture, ...] = ()

    def story(self) -> str:
        return f"wondered: {len(self.surprises)} surprises, {len(self.conjectures)} conjectures"


@event("learner.setting.tried")
class SettingTried(Payload):
    change: Change
    facts: int  # in the graph
    sampled: int  # and in the trial
    mrr_before: float
    mrr_after: float
    noise: float  # between seeds
    wins: bool

    def story(self) -> str:
        scores = f"held-out MRR {self.mrr_before:.3f} to {self.mrr_after:.3f}, with noise of {self.noise:.3f}"
        return f"tried {self.change}: {scores}"


@event("learner.setting.adopted")
class SettingAdopted(Payload):
    change: Change
    facts: int  # in the graph that it won on

    def story(self) -> str:
        return f"changed {self.change}"


@event("learner.setting.reverted")
class SettingReverted(Payload):
    """Its causation ID is that of the `SettingAdopted`."""

    change: Change

    def story(self) -> str:
        return f"undid the change of {self.change}"
