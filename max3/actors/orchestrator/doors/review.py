"""`max3 review`: what models and agents propose waits for its member, who alone sees it and decides."""

from datetime import UTC, datetime

from max3.actors.manager import Manager, concurrent, peer
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.admission.retries import is_logged
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.reports import Pending
from max3.actors.requests import Decide, Personal
from max3.actors.turn import Turn
from max3.actors.workspaces.manager import Workspaces
from max3.config.errors import MaxError
from max3.events.envelope import Draft
from max3.events.fluency import FactQuarantined
from max3.events.privacy import Erased
from max3.events.workspaces.authority import RecordPromoted


class Review:
    def __init__(self, manager: Manager, usher: Usher) -> None:
        self._manager, self._usher, self._roster = manager, usher, usher.roster
        self._memory, self._workspaces = peer(manager.runtime, Memory), peer(manager.runtime, Workspaces)

    @concurrent
    def pending(self, request: Personal) -> list[Pending]:
        if not (member := self._roster.id_of(request.user)):
            return []
        found = (event for event in self._manager.log.events(types=[FactQuarantined]) if event.owner == member)
        facts = [Pending(id=event.id, time=event.time, **event.payload.model_dump()) for event in found]
        return sorted([*facts, *self._workspaces.proposals(member)], key=lambda item: item.time)

    @concurrent
    def decide(self, request: Decide) -> None:
        """Either way it is erased."""
        with self._usher.entered(request.user):
            member, key = self._roster.require(request.user), request.correlation_id
            self._manager.setup.home.require_writable()
            if not (item := next((item for item in self.pending(request) if item.id == request.id.upper()), None)):
                if is_logged(self._manager.setup.home, member, key):
                    return
                raise MaxError(f"Nothing of yours awaits review under {request.id[:40]!r}. See `max3 review`.")
            turn = Turn(key, item.id, member, item.text, datetime.now(UTC), request.zone, False, self._roster.names)
            drafts = self._accepted(turn, item) if request.decision == "accept" else []
            drafts.append(Draft(Erased(ids=(item.id,)), key, owner=member))
            self._manager.append([draft._replace(once=f"{member}/{key}/{n}") for n, draft in enumerate(drafts)])

    def _accepted(self, turn: Turn, item: Pending) -> list[Draft]:
        told = list(self._memory.tell(turn, item.text).drafts)
        if item.record:
            return [self._promotion(turn, item.record, told)]
        if not told:
            raise MaxError("That states no fact, so it can't be kept. Reject it instead.")
        return told

    def _promotion(self, turn: Turn, record: str, told: list[Draft]) -> Draft:
        """The memory goes with its record, and the promotion with either. So it is logged first, to have IDs."""
        told = [
            draft._replace(derived_from=(*draft.derived_from, record), once=f"{turn.member}/{turn.id}/told/{n}")
            for n, draft in enumerate(told)
        ]
        receipts = self._manager.append(told) if told else []
        memories = tuple(receipt.id for draft, receipt in zip(told, receipts, strict=True) if not draft.payload.clear)
        return turn.draft(RecordPromoted(record=record, memories=memories), record, *memories)
