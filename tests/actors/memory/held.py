"""What a test reads back of a member's facts."""

import itertools
from datetime import timedelta

from max3.actors.memory.facts import Keeper
from max3.actors.requests import Personal
from max3.actors.turn import Turn
from max3.events.envelope import Event, new_id
from tests.household import NOON


def days(count):
    return NOON + timedelta(days=count)


def facts(household, user="ana"):
    held = household.call("orchestrator", "memories.held", Personal(user=user))
    return [(each.kind, each.text) for each in held if "fact" in each.kind]


class Teller:
    """One member and a keeper alone, for more facts than a household could be told quickly."""

    def __init__(self, embed=None):
        self.keeper, self._seq = Keeper(embed), itertools.count()

    def turn(self, text):
        return Turn(new_id(), "", "ana", text, NOON, "UTC", True, {"ana": "ana"})

    def fold(self, payload, turn=""):
        self.keeper.fold(Event(next(self._seq), new_id(), turn, None, "", 0, "ana", None, None, payload))

    def tell(self, text):
        turn = self.turn(text)
        for draft in self.keeper.tell(turn, text).drafts:
            self.fold(draft.payload, turn.id)
