"""Send a file to where it belongs: the world graph, a member's memory or a workspace."""

from max3.actors.knowledge.manager import Knowledge
from max3.actors.machine.room import require_room
from max3.actors.manager import Manager, concurrent, peer
from max3.actors.memory.archive.files import read_private
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.doors.agents import Agents
from max3.actors.reports import Ingested
from max3.actors.requests import Ingest
from max3.actors.workspaces.report import Work
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.events.knowledge import Origin
from max3.sources import MCP_MEMORY, is_personal, origin_of


class Files:
    def __init__(self, manager: Manager, usher: Usher, agents: Agents) -> None:
        self._manager, self._usher, self._agents = manager, usher, agents
        self._knowledge, self._memory = peer(manager.runtime, Knowledge), peer(manager.runtime, Memory)

    @concurrent
    def ingest(self, request: Ingest) -> Ingested:
        self._manager.setup.home.require_writable()
        require_room(self._manager.setup.home)
        origin, name = origin_of(request.path, request.format, request.source), request.user or request.member
        if origin.format == MCP_MEMORY:
            place = {"user": name, "workspace": request.workspace, "correlation_id": new_id()}
            arguments = {"path": origin.path, "source": origin.source}
            return Ingested(**self._agents.work(Work.parse({**place, "tool": "import_graph", "arguments": arguments})))
        if request.user is None and not is_personal(origin):
            return self._knowledge.ingest(origin)
        return self._keep(origin, name, request.zone)

    def _keep(self, origin: Origin, name: str, zone: str | None) -> Ingested:
        file, added = read_private(origin, zone), 0  # first, so that a bad file makes no member
        member = self._usher.admit(name)
        try:
            for step in file.steps:
                with self._usher.gate.together():
                    if self._usher.roster.id_of(name) != member:
                        raise MaxError("That member was removed during the ingest, so nothing of it was kept.")
                    added += self._memory.keep(member, step)
                self._manager.progress = step.progress
        finally:
            self._manager.progress = None
        self._memory.caught_up()
        return Ingested.of(added, file.count - added, file.rejected)
