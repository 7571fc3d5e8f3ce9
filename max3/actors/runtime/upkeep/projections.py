"""The play for a damaged projection."""

from collections.abc import Iterator

from max3.actors.manager import Runtime, Setup
from max3.actors.runtime.upkeep.play import Play
from max3.actors.runtime.upkeep.scrub import Scrub
from max3.actors.runtime.upkeep.trail import Trail
from max3.config.errors import MaxError, explain
from max3.events.upkeep import Repaired
from max3.storage import flaws

KEEPERS = {  # each projection's folder under cache/, and its manager
    "graph": "knowledge",
    "vectors": "memory",
    "workspaces": "workspaces",
    "curiosity": "curiosity",
    "learner/serving": "learner",
}
DIAGNOSES: dict[flaws.Flaw, str] = {
    "missing": "A file of it was gone, or could not be read.",
    "altered": "Its files did not match their checksums.",
    "unstamped": "Its stamp could not be read.",
    "astray": "It was built from events that this log does not hold.",
}
REBUILT = "Discarded it, and made it afresh from the log."
RELEARNED = "Discarded it. The net is trained again from the log in the next lull, or at `max3 learn train`."


class Projections(Play):
    fault, every_s = "damaged_projection", 5

    def __init__(self, setup: Setup, runtime: Runtime, trail: Trail) -> None:
        super().__init__(setup, runtime, trail)
        self._scrubs = {name: Scrub(self.home.cache / name) for name in KEEPERS}

    def run(self) -> Iterator[Repaired]:
        """A manager that came upon the damage first has left a note, and may have rebuilt already."""
        for name, scrub in self._scrubs.items():
            if self.is_due(name) and (flaw := flaws.noted(self.home, scrub.folder) or scrub.flaw()):
                yield self._rebuild(name, scrub, flaw)

    def _rebuild(self, name: str, scrub: Scrub, flaw: flaws.Flaw) -> Repaired:
        try:
            self.runtime.call(KEEPERS[name], "verify")
            self.runtime.call(KEEPERS[name], "require_whole")  # like every query, it first rebuilds what is unfit
            if scrub.flaw():
                raise MaxError(f"Its files could not be replaced. Run `max3 down` and delete {scrub.folder}.")
        except (MaxError, OSError) as error:
            flaws.note(self.home, scrub.folder, flaw)  # so that it is tried again
            remedy = f"The projection {name} is damaged. {explain(error)}"
            return self.made(name, DIAGNOSES[flaw], "Tried to make it afresh from the log.", "failed", remedy)
        flaws.clear(self.home, scrub.folder)
        if KEEPERS[name] == "learner":
            return self.made(name, DIAGNOSES[flaw], RELEARNED, "contained")
        return self.made(name, DIAGNOSES[flaw], REBUILT, "repaired")
