"""Set the keys against the tombstones: an event has lost its key if, and only if, a tombstone names it."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from max3.config.errors import DamageError
from max3.config.home import Home
from max3.storage.log import frames
from max3.storage.log.keys import Keys
from max3.storage.log.segments import damage, first_of, scan
from max3.storage.log.tombstones import joined, named_in, named_on_disk

COLUMNS = ["seq", "id", "owner", "key_slot"]
INTACT, DESTROYED, MISSING = range(3)


class Ledger:
    """It is shown every segment and then closed, since a tombstone comes long after the events that it names."""

    def __init__(self, home: Home) -> None:
        self._home, self._keys = home, Keys(home.keys)
        self._named: list[pa.Array] = []
        self._rows = [frames.SCHEMA.empty_table().select(COLUMNS).append_column("key", pa.array([], pa.int8()))]
        self.mislabelled: dict[str, int] = {}  # slots whose keys work, but which a search by ID could miss
        self.in_use = self.overdue = np.zeros(0, np.int64)  # slots; an overdue one is named, yet not destroyed
        self.unexplained = self._rows[0]  # events whose keys were destroyed, and whose tombstone is lost

    @property
    def has_tombstones(self) -> bool:
        return bool(self._named)

    def add(self, events: pa.Table) -> pa.Table:
        """Returns the events without those whose keys are missing."""
        self._named += named_in(events)
        if events["key_slot"].null_count == events.num_rows:
            return events
        destroyed, odd = self._keys.survey(events)
        state = destroyed.astype(np.int8)
        if odd.any():
            state[np.isin(events["seq"].to_numpy(), self._keys.missing(events))] = MISSING
            working = events.filter(pa.array(odd & (state == INTACT)))
            self.mislabelled |= zip(working["id"].to_pylist(), working["key_slot"].to_pylist(), strict=True)
        rows = events.select(COLUMNS).append_column("key", pa.array(state))
        self._rows.append(rows.filter(events["key_slot"].is_valid()))
        return events.filter(pa.array(state != MISSING)) if odd.any() else events

    def close(self, segments: list[Path], mending: bool) -> None:
        """Raises if a key is gone without a tombstone. When `mending`, one that was properly destroyed may be."""
        rows = pa.concat_tables(self._rows)
        is_named = pc.is_in(rows["id"], joined(self._named)).to_numpy()
        is_intact, slots = rows["key"].to_numpy() == INTACT, rows["key_slot"].to_numpy()
        self.in_use, self.overdue = slots[is_intact & ~is_named], slots[is_intact & is_named]
        keyless = rows.filter(pa.array(~is_intact & ~is_named))
        if self._home.read_only:  # its parent answers for the keys, and has tombstones that it lacks
            keyless = keyless.filter(pc.field("key") == MISSING)
        if keyless.num_rows:  # a writer may have been at work since the last segment was read
            later = named_on_disk(self._home.origin.log, 0 if self._home.read_only else first_of(segments[-1]))
            keyless = keyless.filter(pc.invert(pc.is_in(keyless["id"], later)))
        self.unexplained = keyless
        if faults := (keyless.filter(pc.field("key") == MISSING) if mending else keyless).slice(0, 1).to_pylist():
            raise self._damage(segments, faults[0]["seq"], faults[0]["key"])

    def _damage(self, segments: list[Path], seq: int, state: int) -> DamageError:
        path = next(path for path in reversed(segments) if first_of(path) <= seq)
        batches = scan(path.read_bytes(), first_of(path)).batches
        offset = next(batch.start for batch in reversed(batches) if batch.first <= seq)
        lack = f"is not in {self._keys.path} (restore a backup if you can)"
        fate = lack if state == MISSING else "was destroyed without a tombstone"
        return damage(path, offset, f"an event ({seq}) whose key {fate}")
