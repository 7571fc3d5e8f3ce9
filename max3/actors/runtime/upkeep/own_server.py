"""The play for the model server that `max3 llm serve` started. `max3 llm stop` removes its record, and so ends this."""

from collections.abc import Callable, Iterator

from max3.actors.manager import Runtime, Setup
from max3.actors.router.served import Identity, Served
from max3.actors.runtime.upkeep.play import Play
from max3.actors.runtime.upkeep.trail import Trail
from max3.config.errors import MaxError, explain
from max3.config.home import Home
from max3.events.upkeep import Repaired

SUBJECT = "vllm"
MEANWHILE = "Turns went on without it."
ORPHANED = "It and its supervisor were both gone."


class OwnServer(Play):
    """Its supervisor restarts it. This audits that, and steps in when the supervisor has died or given up."""

    fault, every_s = "model_server_gone", 2

    def __init__(self, setup: Setup, runtime: Runtime, trail: Trail, relaunch: Callable[[Home], bool]) -> None:
        super().__init__(setup, runtime, trail)
        self._relaunch = relaunch
        served = Served.read(self.home)
        self._audited: tuple[Identity, int] | None = (served.supervisor, served.restarts) if served else None
        self._restarting_for: str | None = None  # the diagnosis, while a start of this play's is under way

    def run(self) -> Iterator[Repaired]:
        if not (served := Served.read(self.home)):
            if self._restarting_for or self.is_unresolved(SUBJECT):
                yield self.made(SUBJECT, "It has been stopped on purpose.", "Left it stopped.", "repaired")
            self._restarting_for = None
        elif served.state == "ready" and served.server and served.server.find():
            yield from self._back(served)
        elif served.state == "failed" or not served.supervisor.find():
            yield from self._gone(served)

    def _back(self, served: Served) -> Iterator[Repaired]:
        if self._restarting_for:
            yield self.made(SUBJECT, self._restarting_for, f"Started it again. {MEANWHILE}", "repaired")
        elif served.restarts and self._audited != (served.supervisor, served.restarts):
            if not self.is_due(SUBJECT):
                return
            yield self.made(SUBJECT, _why(served), f"Its supervisor started it again. {MEANWHILE}", "repaired")
        elif self.is_unresolved(SUBJECT):
            yield self.made(SUBJECT, "It answers again.", "Turns use it again.", "repaired")
        self._audited, self._restarting_for = (served.supervisor, served.restarts), None

    def _gone(self, served: Served) -> Iterator[Repaired]:
        if diagnosis := self._restarting_for:
            self._restarting_for = None
            yield self._failed(diagnosis, f"Run `max3 llm status` to see why, and see {self.home.model_log}.")
        elif served.has_worked and self.is_due(SUBJECT):  # a first start that fails is told to whoever asked for it
            diagnosis = "Its supervisor could not start it." if served.state == "failed" else ORPHANED
            try:
                self._restarting_for = diagnosis if self._relaunch(self.home) else None
            except (MaxError, OSError) as error:
                yield self._failed(diagnosis, explain(error))

    def _failed(self, diagnosis: str, why: str) -> Repaired:
        remedy = f"The model server won't start, and turns go on without it. {why} `max3 llm stop` ends the tries."
        return self.made(SUBJECT, diagnosis, "Tried to start it again.", "failed", remedy)


def _why(served: Served) -> str:
    """Only the supervisor's own words: any other problem is a line of the server's log."""
    problem = served.problem or ""
    return f"I{problem[1:]}." if problem.startswith(("it ended", "it stopped")) else "It ended."
