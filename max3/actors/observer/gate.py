"""Whether a change has earned its place. No evidence is no pass."""

import math
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import Literal

from max3.actors.exchange.tuning.knobs import Cause
from max3.actors.observer.turns import Timed
from max3.events.observer import Sample

SAMPLE = 20  # turns, before and again after
FEWEST_TO_STOP = 8  # a change that is plainly worse is not borne for the whole sample
SURE = 1.7  # standard errors: Welch's t at 5%, one-sided, for two such samples
WORTHWHILE = 0.1  # of the mean
LOSS_BORNE = 0.05  # of turns served: one in a sample

Finding = Literal["better", "slower", "less_served", "no_better"]


def summary(turns: Sequence[Timed], cause: Cause) -> Sample:
    times, served = [turn.ms or 0.0 for turn in turns], fmean(turn.is_served(cause) for turn in turns)
    return Sample(turns=len(turns), mean_ms=round(fmean(times), 1), deviation_ms=round(pstdev(times), 1), served=served)


def finding(before: Sample, after: Sample) -> Finding | None:
    """None while it is too soon to say."""
    if after.turns < FEWEST_TO_STOP:
        return None
    gain = before.mean_ms - after.mean_ms
    error = math.sqrt(sum(each.deviation_ms**2 / max(1, each.turns - 1) for each in (before, after)))
    is_plain = abs(gain) > max(SURE * error, WORTHWHILE * before.mean_ms)
    if is_plain and gain < 0:
        return "slower"
    if after.turns < SAMPLE:
        return None
    if round(before.served - after.served, 6) > LOSS_BORNE:
        return "less_served"
    return "better" if is_plain and before.turns >= SAMPLE else "no_better"
