"""The real playbook over a `Household`, with a clock that a test moves."""

from datetime import UTC, datetime, timedelta

from max3.actors.manager import Setup
from max3.actors.runtime.upkeep.playbook import AFTER_AN_ERROR_S, Playbook
from max3.actors.runtime.upkeep.trail import Trail
from max3.events.envelope import new_id
from max3.interfaces.serving.control import relaunch


class Plays:
    def __init__(self, household):
        self.household, self._clock, self.ahead = household, 0, timedelta()
        self.playbook = Playbook(Setup(household.home, household.settings, new_id(), None), household, relaunch)
        self.playbook.trail.now = lambda: datetime.now(UTC) + self.ahead

    def round(self, times=1):
        """Every play is due. It returns the subject and outcome of each audit event that reached the log."""
        before = len(self.logged())
        for _ in range(times):
            self._clock += AFTER_AN_ERROR_S
            self.playbook.round(self._clock)
        return [(entry.subject, entry.outcome) for entry in self.logged()[before:]]

    def logged(self):
        return Trail(self.household.home).read()
