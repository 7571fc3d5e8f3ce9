"""What the learner should do next, and how long the household must have been quiet first."""

import random
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from max3.actors.exchange.net.notes import Notes
from max3.actors.learner.history import Adoption, History
from max3.actors.learner.report import SHORT_STUDY
from max3.events.learning import Change, Value
from max3.learning.settings import Settings

# A job's process takes seconds to start and up to a gigabyte, so the more it has to do, the longer a lull it waits for.
SMALL_QUIET_S, LARGE_QUIET_S, LONG_QUIET_S = 3, 20, 120
FEWEST_FACTS = 10  # with fewer there is no pattern to find, so it learns them only if asked to
FEWEST_TO_TUNE = 200  # with fewer, too few are held out to tell two settings apart
BETWEEN_TRIALS = timedelta(hours=1)
# More of these tends to win on a small sample, and would multiply the memory and time that a large graph takes.
COSTLY = ("width", "epochs")
WORTH_RETRYING = 1.25  # a setting that lost is tried again once the graph has grown by this factor


class Lesson(NamedTuple):
    """Learn the graph as of `until`. The facts since `after` are new, and are predicted first."""

    after: int
    until: int
    adoptions: tuple[Adoption, ...]
    goes_on: bool  # from the serving net, and not from scratch
    quiet_s: float


def next_lesson(history: History, position: int, notes: Notes | None) -> Lesson | None:
    """`position` and `notes` are those of the serving net."""
    studied, adoptions = history.studied, tuple(history.adoptions)
    after = studied.position if studied else 0
    fits = notes is not None and (notes.seed, notes.changes) == (history.seed, history.changes(notes.facts))
    # A lost net is first brought back as it was, so that what came since is still predicted before it is learned.
    is_lost = bool(studied and studied.facts) and not (fits and position >= after)
    if not is_lost and not history.rows_after(after):
        return None
    is_long = history.rows_after(position if fits else 0) > SHORT_STUDY
    quiet_s = LONG_QUIET_S if is_long else LARGE_QUIET_S if history.rows_after(0) > SHORT_STUDY else SMALL_QUIET_S
    return Lesson(after, after if is_lost else history.whole_at, adoptions, fits, quiet_s)


def is_time_to_tune(history: History) -> bool:
    return history.tried_at is None or abs(datetime.now(UTC) - history.tried_at) > BETWEEN_TRIALS


def next_change(history: History, notes: Notes) -> Change | None:
    """A neighbouring setting that has neither lost on much the same graph nor ever been rolled back."""
    current = Settings.model_validate(notes.settings)
    is_large = notes.facts > SHORT_STUDY
    banned = {(change.setting, change.after) for change in history.reverted.values()}
    tried = {trial.change for trial in history.trials.values() if notes.facts < WORTH_RETRYING * trial.facts}
    tried |= {Change(setting=each.setting, before=each.after, after=each.before) for each in tried}
    steps = (
        Change(setting=name, before=now, after=value)
        for neighbour in current.neighbours()
        for name, value in neighbour
        if value != (now := getattr(current, name)) and not (is_large and name in COSTLY and value > now)
    )
    fresh = [change for change in steps if change not in tried and (change.setting, change.after) not in banned]
    return random.Random(f"{history.seed}/{len(history.trials)}").choice(fresh) if fresh else None


def settings_with(settings: Settings, changes: dict[str, Value]) -> Settings:
    """A change to a setting that an earlier MAX had is left out."""
    known = dict(settings)
    return Settings(**known | {name: value for name, value in changes.items() if name in known})
