"""The play for a fragmented table: shards that erasures have thinned, or a delta that no lull came to fold in."""

from collections.abc import Iterator

from max3.actors.machine.quiet import is_resting
from max3.actors.machine.room import is_short_of_room
from max3.actors.manager import Runtime, Setup
from max3.actors.runtime.upkeep.play import Play
from max3.actors.runtime.upkeep.projections import KEEPERS
from max3.actors.runtime.upkeep.trail import Trail
from max3.config.errors import MaxError, explain
from max3.events.upkeep import Repaired

REPAIRS = {
    "vectors": "Joined the shards.",
    "workspaces": "Joined the parts.",
    "graph": "Folded the delta into a new generation.",
}


class Fragments(Play):
    fault, every_s = "fragmented_table", 30

    def __init__(self, setup: Setup, runtime: Runtime, trail: Trail) -> None:
        super().__init__(setup, runtime, trail)
        self._seen: set[str] = set()

    def run(self) -> Iterator[Repaired]:
        """Only what two looks in a row have found, since a manager's own idle work may be about to see to it."""
        if is_resting(self.home) or is_short_of_room(self.home):  # the new table is written before the old one goes
            return
        found = {name: diagnosis for name in REPAIRS if (diagnosis := self._diagnosis(name))}
        lasting, self._seen = self._seen & found.keys(), set(found)
        for name in filter(self.is_due, sorted(lasting)):
            yield self._compact(name, found[name])
        for name in self.trail.unresolved(self.fault).keys() - found.keys():
            yield self.made(name, "It is no longer fragmented.", "Nothing was left to do.", "repaired")

    def _diagnosis(self, name: str) -> str | None:
        found: str | None = self.runtime.call(KEEPERS[name], "fragmentation")
        return found

    def _compact(self, name: str, diagnosis: str) -> Repaired:
        try:
            self.runtime.call(KEEPERS[name], "compact")
        except (MaxError, OSError) as error:
            remedy = f"The table {name} could not be compacted. {explain(error)}"
            return self.made(name, diagnosis, "Tried to compact it, and left it as it was.", "failed", remedy)
        self._seen.discard(name)
        if left := self._diagnosis(name):
            return self.made(name, diagnosis, f"Tried to compact it, and found afterwards: {left}", "failed")
        return self.made(name, diagnosis, REPAIRS[name], "repaired")
