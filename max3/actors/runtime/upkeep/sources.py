"""The play for a failing source. It sends nothing itself, and switches nothing on."""

from collections.abc import Iterator

from max3.actors.fetcher.backoff import BREAKS_AFTER, OUTAGES
from max3.actors.fetcher.manager import Fetcher
from max3.actors.manager import peer
from max3.actors.runtime.upkeep.play import Play
from max3.events.fetching import Trouble
from max3.events.upkeep import Repaired

HELD = "Opened its breaker: lookups wait or go to another source, and one at a time is let through as a trial."


class Sources(Play):
    fault, every_s = "failing_source", 10

    def run(self) -> Iterator[Repaired]:
        fetcher, unresolved = peer(self.runtime, Fetcher), self.trail.unresolved(self.fault)
        broken = fetcher.broken()
        for name in filter(self.is_due, sorted(broken.keys() - unresolved.keys())):
            yield self._contained(name, broken[name])
        for name in sorted(unresolved.keys() - broken.keys()):
            if (count := fetcher.revive(name)) is None:
                yield self.made(name, "It has been switched off.", "Left it off.", "repaired")
            else:
                repair = f"Queued its dead letters again: {count}." if count else "Lookups go to it again."
                yield self.made(name, "Its breaker has shut.", repair, "repaired")

    def _contained(self, name: str, why: Trouble) -> Repaired:
        """An outage passes by itself, so only the rest need a person."""
        remedy = (
            f"The source {name} keeps failing ({why}). Check the settings under [sources], "
            f"or run `max3 sources disable {name}`."
        )
        diagnosis = f"At least {BREAKS_AFTER} requests in a row failed ({why})."
        return self.made(name, diagnosis, HELD, "contained", None if why in OUTAGES else remedy)
