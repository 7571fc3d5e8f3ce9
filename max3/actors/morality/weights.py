"""How much each lens counts towards a decision on MAX's own action, and every version that there has been."""

import math
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from max3.actors.morality.lenses import LENSES
from max3.actors.morality.report import Version
from max3.config.errors import MaxError
from max3.events.morality import Decision, OutcomeRecorded

ACCEPT_FROM, REJECT_BELOW = 0.8, 0.4
LEAST, MOST = 0.05, 0.5  # no lens is ever silenced, and none outweighs all the rest
RATE = 0.5  # one outcome moves a weight by a few hundredths at most
Weights = dict[str, float]


def mean(scores: Mapping[str, float], weights: Weights) -> float:
    return round(sum(weights[lens] * scores[lens] for lens in LENSES), 4)


def decided(score: float) -> Decision:
    return "accept" if score >= ACCEPT_FROM else "reject" if score < REJECT_BELOW else "defer"


def moved(weights: Weights, scores: Mapping[str, float], is_good: bool) -> Weights:
    """A lens gains on the others by as much as its score was nearer the outcome."""
    raw = {lens: weights[lens] * math.exp(-RATE * abs(scores[lens] - is_good)) for lens in LENSES}

    def clipped(scale: float) -> Weights:
        return {lens: min(MOST, max(LEAST, scale * weight)) for lens, weight in raw.items()}

    # Dividing by the sum would undo the clipping, so search for the scale at which the clipped weights sum to 1.
    low, high = 0.0, MOST / min(raw.values())
    for _ in range(64):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(clipped(middle).values()) < 1 else (low, middle)
    return clipped(high)


class Step(NamedTuple):
    version: Version
    outcome: OutcomeRecorded | None  # that made these weights
    basis: int | None  # the version that it moved them from


class History:
    def __init__(self) -> None:
        even = dict.fromkeys(LENSES, 1 / len(LENSES))
        self._steps = [Step(Version(version=0, weights=even, cause="the start", outcomes=0, time=None), None, None)]

    @property
    def versions(self) -> list[Version]:
        return [step.version for step in self._steps]

    @property
    def current(self) -> Version:
        return self._steps[-1].version

    def outcomes(self) -> list[OutcomeRecorded]:
        """Those that the present weights rest on, oldest first."""
        found, step = [], self._steps[-1]
        while step.outcome and step.basis is not None:
            found.append(step.outcome)
            step = self._steps[step.basis]
        return found[::-1]

    def record(self, outcome: OutcomeRecorded, time: datetime) -> None:
        cause, last = f"a {'good' if outcome.is_good else 'bad'} outcome of {outcome.decision}", self.current
        version = Version(
            version=last.version + 1, weights=outcome.weights, cause=cause, outcomes=last.outcomes + 1, time=time
        )
        self._steps.append(Step(version, outcome, last.version))

    def restore(self, to: int, time: datetime) -> None:
        step, update = self._steps[to], {"version": len(self._steps), "cause": f"back to version {to}", "time": time}
        self._steps.append(step._replace(version=step.version.model_copy(update=update)))

    def target(self, version: int | None) -> int:
        """The version to go back to: by default, that before the latest outcome that still stands."""
        if version is None and (version := self._steps[-1].basis) is None:
            raise MaxError("No outcome has moved the weights, so there is nothing to roll back.")
        if version >= len(self._steps):
            raise MaxError(f"There is no version {version}. `max3 morality weights` lists them.")
        return version
