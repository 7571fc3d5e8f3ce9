"""The door to the workspaces. No write can slip past an erasure, or outlive its member."""

from contextlib import suppress
from typing import Any

from max3.actors.manager import Manager, concurrent, peer
from max3.actors.orchestrator.admission.retries import is_logged
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.doors.outside import Outside
from max3.actors.orchestrator.erasure.eraser import Eraser
from max3.actors.workspaces.asking import Answered, Question
from max3.actors.workspaces.authority.promotion import Demote
from max3.actors.workspaces.desk import Seat
from max3.actors.workspaces.manager import Workspaces
from max3.actors.workspaces.operation import Done, Operation
from max3.actors.workspaces.operations import operation_of
from max3.actors.workspaces.report import Work
from max3.config.errors import MaxError
from max3.events.envelope import new_id


class Agents:
    def __init__(self, manager: Manager, usher: Usher, eraser: Eraser, outside: Outside) -> None:
        self._home, self._workspaces = manager.setup.home, peer(manager.runtime, Workspaces)
        self._usher, self._roster, self._gate = usher, usher.roster, usher.gate
        self._eraser, self._outside = eraser, outside

    @concurrent
    def work(self, work: Work) -> dict[str, Any]:
        operation = operation_of(work)
        if operation.effect != "reads":
            self._home.require_writable()
            if work.user not in self._roster.ids:  # otherwise an agent would wait for its member's turn to end
                self._usher.admit(work.user)
        self._workspaces.caught_up()  # if it is down, wait out here: inside the gate, turns could queue behind this
        with self._gate.alone() if operation.effect == "erases" else self._gate.together():
            member = self._roster.ids.get(work.user, "")
            if not member and operation.effect != "reads":
                raise MaxError("That member has just been removed, so nothing was kept.")
            is_child = member in self._roster.children
            seat = Seat(member, work.workspace, work.instance, work.correlation_id, work.folder, is_child)
            done = self._serve(seat, operation)
            if done.forget:
                self._eraser.forget(member, seat.key, done.forget, (), done.farewells)
            if isinstance(operation, Question):
                answer = self._outside.completed(
                    Answered(**done.result), operation.question, seat, work.user, work.zone
                )
                return answer.model_dump(mode="json")
        if operation.effect != "reads" and not isinstance(operation, Demote):
            self._demote(work, done.lapsed)
        return done.result

    def _serve(self, seat: Seat, operation: Operation) -> Done:
        try:
            return self._workspaces.serve(seat, operation)
        except MaxError:
            if operation.effect == "erases" and is_logged(self._home, seat.member, seat.key):  # a retry finds it gone
                raise MaxError("It is erased, though MAX restarted before it could say so.") from None
            raise

    def _demote(self, after: Work, records: tuple[str, ...]) -> None:
        """If a kill comes first, the member's next write does it."""
        for record in records:
            with suppress(MaxError):  # another call has, or the record was erased
                fields = {"tool": Demote.tool, "arguments": {"id": record}, "instance": None}
                self.work(after.model_copy(update=fields | {"correlation_id": new_id()}))
