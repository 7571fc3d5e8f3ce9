"""In idle time, queue lookups for the world's most pressing gaps."""

from datetime import datetime, timedelta
from itertools import islice

from max3.actors.curiosity.manager import Curiosity
from max3.actors.fetcher.clock import Clock
from max3.actors.fetcher.ledger import Ledger
from max3.actors.machine.quiet import is_resting
from max3.actors.machine.room import is_short_of_room
from max3.actors.manager import Manager, peer
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.skills.lookups import choosing
from max3.events.envelope import Draft, new_id
from max3.events.household import HOUSEHOLD

ROUND = 4  # lookups. Curiosity surveys the world again after them, so they are not chosen one by one
ROUNDS_APART = timedelta(minutes=1)


class Research:
    def __init__(self, manager: Manager, roster: Roster, ledger: Ledger, clock: Clock) -> None:
        self._manager, self._roster, self._ledger, self._clock = manager, roster, ledger, clock
        self._curiosity = peer(manager.runtime, Curiosity)
        self._last: datetime | None = None

    def idle(self) -> None:
        now, setup = self._clock.now(), self._manager.setup
        if not self._ledger.enabled or (self._last and abs(now - self._last) < ROUNDS_APART):
            return
        is_busy = any(lookup.owner == HOUSEHOLD and not lookup.tried for lookup in self._ledger.open())
        room = min(ROUND, setup.settings.sources.daily_budget - choosing.spent(self._ledger, now))
        if room <= 0 or is_busy or not choosing.public(self._ledger) or is_resting(setup.home):
            return
        if is_short_of_room(setup.home):
            return
        self._last = now
        leads, _ = self._curiosity.leads(None, now)  # as a guest sees them: no member's turn shapes even their order
        lookups = islice(choosing.chosen(leads, self._ledger, self._roster.names.values(), now), room)
        if drafts := [Draft(lookup, new_id(), owner=HOUSEHOLD, once=new_id()) for lookup in lookups]:
            self._manager.append(drafts)
