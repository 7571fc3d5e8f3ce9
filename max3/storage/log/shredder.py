"""Destroy the keys that tombstones name. Only the holder of the log's lock has a shredder."""

from collections.abc import Iterable

from max3.storage.log.keys import ERASED, STRAY, Keys
from max3.storage.log.ledger import Ledger


class Shredder:
    """Making one finishes whatever a kill interrupted.

    Stray keys, which no event in the log uses, go with every erasure: a batch that failed or was set aside may hold
    the same secret. Until the first erasure they stay, so that a start beside a mislaid log destroys nothing.
    """

    def __init__(self, keys: Keys, ledger: Ledger) -> None:
        self._keys, self._mislabelled = keys, ledger.mislabelled
        keys.destroy(ledger.overdue, ERASED)
        self._named: list[str] = []
        self._strays: list[int] = keys.others(ledger.in_use).tolist()
        if ledger.has_tombstones:
            self.destroy_strays()

    def condemn(self, event_ids: Iterable[str]) -> None:
        """Their tombstone is synced."""
        self._named += event_ids

    def abandon(self, slots: Iterable[int]) -> None:
        """Their append failed."""
        self._strays += slots

    def run(self) -> None:
        """If this fails, the next run does it all again."""
        if self._named:
            mislabelled = [self._mislabelled[name] for name in self._mislabelled.keys() & self._named]
            self._keys.destroy([*self._keys.find(self._named).tolist(), *mislabelled], ERASED)
            self.destroy_strays()
            self._named = []

    def destroy_strays(self) -> None:
        self._keys.destroy(self._strays, STRAY)
        self._strays = []
