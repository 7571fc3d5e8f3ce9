"""Quarantined facts wait in the log for their owner, who alone sees them, and who may take one as their own word."""

from datetime import UTC, datetime

from max3.actors.fluency.report import Decide, Pending
from max3.actors.manager import Manager, peer
from max3.actors.memory.manager import Memory
from max3.actors.turn import Turn
from max3.config.errors import MaxError
from max3.events.envelope import Draft
from max3.events.fluency import FactQuarantined
from max3.events.privacy import Erased


def pending(manager: Manager, member: str | None) -> list[Pending]:
    found = manager.log.events(types=[FactQuarantined])
    return [Pending(id=e.id, time=e.time, **e.payload.model_dump()) for e in found if member and e.owner == member]


def decide(manager: Manager, member: str, names: dict[str, str], request: Decide) -> Pending:
    """Either way it is erased. The caller holds the member's lock, and keeps erasures out."""
    manager.setup.home.require_writable()
    if not (item := next((item for item in pending(manager, member) if item.id == request.id.upper()), None)):
        raise MaxError(f"Nothing of yours awaits review under {request.id[:40]!r}. `max3 review` lists the IDs.")
    key, drafts = request.correlation_id, list[Draft]()
    if request.decision == "accept":
        turn = Turn(key, item.id, member, item.text, datetime.now(UTC), request.zone, False, names)
        if not (drafts := list(peer(manager.runtime, Memory).tell(turn, item.text).drafts)):
            raise MaxError("That states no fact, so it can't be kept. Reject it instead.")
    drafts.append(Draft(Erased(ids=(item.id,)), key, owner=member))
    manager.append([draft._replace(once=f"{member}/{key}/{n}") for n, draft in enumerate(drafts)])
    return item
