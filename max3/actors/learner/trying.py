"""The job that tries one neighbouring setting."""

from max3.actors.exchange.net.notes import Notes
from max3.actors.learner import afar
from max3.actors.learner.pace import StoppedError, at_work
from max3.actors.learner.syllabus import connected_sample, read_syllabus
from max3.actors.learner.timetable import settings_with
from max3.config.home import Home
from max3.events.learning import Change, SettingTried
from max3.learning.settings import Settings
from max3.storage.log.reader import LogReader

MOST_FACTS = 5000  # a trial trains several nets, and has no checkpoints


def try_setting(home: Home, job: str, until: int, notes: Notes, change: Change, seed: int) -> SettingTried | None:
    """None if it stopped early."""
    try:
        with at_work(home, job) as pace:
            rows = connected_sample(read_syllabus(LogReader(home), until).triples(), MOST_FACTS, seed)
            current = Settings.model_validate(notes.settings)
            candidate = settings_with(current, {change.setting: change.after})
            found = afar.tried(home, rows, current, candidate, seed, lambda: pace.step(f"Trying {change}", 0.02))
    except StoppedError:
        return None
    scores = {"mrr_before": found.before, "mrr_after": found.after, "noise": found.noise}
    return SettingTried(change=change, facts=notes.facts, sampled=len(rows), wins=found.wins, **scores)
