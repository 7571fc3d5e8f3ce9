"""The smallest manager that reacts."""

from max3.actors.manager import Manager, Setup
from max3.actors.runtime.follower import Follower
from max3.events.conversation import UtteranceHeard
from max3.events.envelope import Draft, new_id
from max3.events.memory import StatementKept
from tests.household import NOON


class Scribe(Manager):
    """Keeps whatever is heard."""

    name = "scribe"
    reacts_to = (UtteranceHeard,)

    def react(self, event):
        yield Draft(StatementKept(text=event.payload.text, at=NOON), event.correlation_id, owner=event.owner)


def scribe(household, tried=None):
    return Follower(Scribe, Setup(household.home, household.settings, new_id(), None), household, tried)
