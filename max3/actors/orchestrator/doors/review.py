"""`max3 review`: what models and agents propose waits for its member, who alone sees it and decides."""

from datetime import UTC, datetime

from max3.actors.manager import Manager, peer
from max3.actors.memory.manager import Memory
from max3.actors.reports import Pending
from max3.actors.requests import Decide
from max3.actors.turn import Turn
from max3.actors.workspaces.manager import Workspaces
from max3.config.errors import MaxError
from max3.events.envelope import Draft
from max3.events.fluency import FactQuarantined
from max3.events.privacy import Erased
from max3.events.workspaces.authority import RecordPromoted


def pending(manager: Manager, member: str | None) -> list[Pending]:
    if not member:
        return []
    found = (event for event in manager.log.events(types=[FactQuarantined]) if event.owner == member)
    facts = [Pending(id=event.id, time=event.time, **event.payload.model_dump()) for event in found]
    return sorted([*facts, *peer(manager.runtime, Workspaces).proposals(member)], key=lambda item: item.time)


def decide(manager: Manager, member: str, names: dict[str, str], request: Decide) -> Pending:
    """Either way it is erased. The caller holds the member's lock, and keeps erasures out."""
    manager.setup.home.require_writable()
    if not (item := next((item for item in pending(manager, member) if item.id == request.id.upper()), None)):
        raise MaxError(f"Nothing of yours awaits review under {request.id[:40]!r}. `max3 review` lists the IDs.")
    key, drafts = request.correlation_id, list[Draft]()
    if request.decision == "accept":
        turn = Turn(key, item.id, member, item.text, datetime.now(UTC), request.zone, False, names)
        drafts = list(peer(manager.runtime, Memory).tell(turn, item.text).drafts)
        if item.record:
            drafts = [_promotion(manager, turn, item.record, drafts)]
        elif not drafts:
            raise MaxError("That states no fact, so it can't be kept. Reject it instead.")
    drafts.append(Draft(Erased(ids=(item.id,)), key, owner=member))
    manager.append([draft._replace(once=f"{member}/{key}/{n}") for n, draft in enumerate(drafts)])
    return item


def _promotion(manager: Manager, turn: Turn, record: str, told: list[Draft]) -> Draft:
    """The memory goes with its record, and the promotion with either. So the memory is logged first, to have IDs."""
    told = [
        draft._replace(derived_from=(*draft.derived_from, record), once=f"{turn.member}/{turn.id}/told/{n}")
        for n, draft in enumerate(told)
    ]
    receipts = manager.append(told) if told else []
    memories = tuple(receipt.id for draft, receipt in zip(told, receipts, strict=True) if not draft.payload.clear)
    return turn.draft(RecordPromoted(record=record, memories=memories), record, *memories)
