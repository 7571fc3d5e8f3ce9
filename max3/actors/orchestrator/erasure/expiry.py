"""Erase the words of old turns, and who came and went. Only their own keys go: the facts that came of them stay."""

import time
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.exchange.descent import SPOKEN
from max3.actors.manager import Append
from max3.events.emotion import VoiceMeasured
from max3.events.fetching import OF_A_LOOKUP
from max3.events.fluency import FactQuarantined, OutputRefused
from max3.events.llm import ModelCalled
from max3.events.sight import PRESENCE
from max3.events.voice import TurnTimed
from max3.storage.log.reader import LogReader, of_types
from max3.storage.log.tombstones import tombstones_for

EXPIRING = (*SPOKEN, TurnTimed, VoiceMeasured, ModelCalled, OutputRefused, FactQuarantined, *PRESENCE, *OF_A_LOOKUP)
SWEEPS_APART = timedelta(hours=1)  # so that a tombstone takes many turns, not one
SWEEPS_IN_A_LIFETIME = 24  # and yet no turn outlives a short limit by much
FIRST_SWEEP_S = 2  # the turn that started MAX goes first
MOST_READ, MOST_ERASED = 50_000, 5_000  # events in a step, which then takes under a tenth of a second


class Expiry:
    """A sweep reads from the oldest turn that is still kept to the end of the log, since clocks can jump back."""

    def __init__(self, log: LogReader, append: Append, keep_days: float) -> None:
        self._log, self._append, self._keep = log, append, timedelta(days=keep_days)
        self._period_s = min(SWEEPS_APART, self._keep / SWEEPS_IN_A_LIFETIME).total_seconds()
        self._swept_at = time.time() + FIRST_SWEEP_S - 2 * self._period_s
        self._position = 0  # of this sweep
        self._first_kept: int | None = None

    def is_due(self) -> bool:
        return abs(time.time() - self._swept_at) >= self._period_s

    def is_overdue(self) -> bool:
        """Whether it can wait no longer for a quiet moment, as just after a start."""
        return abs(time.time() - self._swept_at) >= 2 * self._period_s

    def step(self) -> None:
        cutoff, end = datetime.now(UTC) - self._keep, self._log.position()
        until, old = min(end, self._position + MOST_READ), []
        for table in self._log.stored(self._position, until):
            turns = self._log.unerased(of_types(table, EXPIRING)).select(["seq", "id", "owner", "time"])
            is_old = pc.less(turns["time"], cutoff)
            old.append(turns.filter(is_old))
            self._first_kept = self._first_kept or pc.min(turns["seq"].filter(pc.invert(is_old))).as_py()
        if sum(map(len, old)):
            expired = pa.concat_tables(old)
            if len(expired) > MOST_ERASED:
                expired = expired.slice(0, MOST_ERASED)
                until = expired["seq"][-1].as_py()
            self._append(tombstones_for(expired))
        self._position = until
        if until == end:
            self._position = self._first_kept - 1 if self._first_kept else end
            self._first_kept, self._swept_at = None, time.time()
