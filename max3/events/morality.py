"""Decisions on MAX's own actions, how they turned out, and the lenses' weights. A dilemma leaves only its turn."""

from typing import Annotated, Literal

from annotated_types import Interval

from max3.events.registry import Payload, Record, event

Decision = Literal["accept", "defer", "reject"]
ByLens = dict[str, Annotated[float, Interval(ge=0, le=1)]]


class Ruling(Record):
    """Its ID is its event's correlation ID."""

    action: str
    kinds: tuple[str, ...]  # from a fixed list, the one that decided it first
    scores: ByLens  # by lens. They follow from the kinds alone
    mean: float
    decision: Decision
    version: int  # of the weights
    chance: float | None  # of a good outcome, as the net saw it

    def told(self) -> str:
        return f"{self.decision} ({self.mean:.2f}): {self.action}"


@event("morality.action.judged")
class ActionJudged(Payload):
    """MAX's own proposal, in its own words."""

    ruling: Ruling

    def story(self) -> str:
        return f"judged its own action, {self.ruling.told()}"


@event("morality.action.submitted", personal=True)
class ActionSubmitted(Payload):
    """An action in a member's words."""

    ruling: Ruling

    def story(self) -> str:
        return f"judged an action, {self.ruling.told()}"


@event("morality.outcome.recorded")
class OutcomeRecorded(Payload):
    """All that the weights and the net learn from. It is shared and permanent, so it holds nobody's words."""

    decision: str
    kind: str
    scores: ByLens
    is_good: bool
    weights: ByLens  # as it moved them, in a new version

    def story(self) -> str:
        return f"decision {self.decision} turned out {'well' if self.is_good else 'badly'}"


@event("morality.weights.restored")
class WeightsRestored(Payload):
    to: int  # the version whose weights and outcomes stand again, as a new one

    def story(self) -> str:
        return f"restored the lenses' weights of version {self.to}"
