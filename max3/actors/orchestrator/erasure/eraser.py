"""Carry out a forgetting or an unsharing, and return only when no manager holds what went."""

from collections.abc import Collection, Sequence

from max3.actors.exchange.descent import stragglers
from max3.actors.manager import Manager
from max3.actors.orchestrator.admission.gate import Gate
from max3.actors.orchestrator.erasure import reach
from max3.actors.runtime.upkeep.watching.work import unless_down
from max3.actors.turn import Forgetting
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.envelope import Draft, Event
from max3.events.privacy import Erased, Unshared
from max3.language import load
from max3.storage.log.reader import LogReader
from max3.storage.log.tombstones import tombstones_for

FORGOTTEN = Answer(text=load("privacy")["replies"]["forgotten"], kind="ack", intent="forget", confidence=1.0)


def withdraws(drafts: Sequence[Draft]) -> bool:
    return any(isinstance(draft.payload, Erased | Unshared) for draft in drafts)


class Eraser:
    """The caller keeps every other turn out while it works."""

    def __init__(self, manager: Manager, gate: Gate) -> None:
        self._manager, self._gate = manager, gate
        self._tombstones: dict[str, int] = {}  # the position of each recent request's first, by correlation ID

    def fold(self, event: Event) -> None:
        if isinstance(event.payload, Erased) and event.payload.asked:
            self._tombstones.setdefault(event.correlation_id, event.seq)

    def has_begun(self, turn_id: str) -> bool:
        """Whether this is a retry of a request whose tombstone is in the log, and whose utterance is thus gone."""
        return turn_id in self._tombstones

    def forget(
        self, member: str, turn_id: str, forget: Forgetting, request: Collection[str] = (), drafts: Sequence[Draft] = ()
    ) -> None:
        """The tombstones and the drafts are one append."""
        log = LogReader(self._manager.setup.home)
        position = log.position()
        doomed = reach.doomed(log, member, forget, request, position)
        tombstones = [
            # Only the asker's carries the turn's ID: the others' owners could look it up.
            (draft._replace(correlation_id=turn_id) if draft.owner == member else draft)._replace(
                once=f"{member}/{turn_id}/erased/{n}"
            )
            for n, draft in enumerate(tombstones_for(doomed, asked=not forget.is_routine))
        ]
        kept = [draft for draft in drafts if not (forget.everything and draft.owner == member)]
        self._manager.append([*tombstones, *kept])
        self._settle(log, turn_id, doomed["id"].to_pylist(), position)

    def resume(self, turn_id: str) -> bool:
        """Do what a kill may have left undone after the tombstone. False if this request has none."""
        if not self.has_begun(turn_id):
            return False
        log = LogReader(self._manager.setup.home)
        tombstones = (event.payload for event in log.events(self._tombstones[turn_id] - 1, types=[Erased]))
        erased = [gone for found in tombstones if isinstance(found, Erased) and found.asked for gone in found.ids]
        self._settle(log, turn_id, erased, 0)
        return True

    def withdraw(self, member: str, drafts: Sequence[Draft]) -> None:
        """Append drafts that unshare or erase. Others' replies that repeated what is unshared go too."""
        if ids := [shared for draft in drafts if isinstance(draft.payload, Unshared) for shared in draft.payload.ids]:
            replies = reach.overheard(LogReader(self._manager.setup.home), member, ids)
            drafts = [*drafts, *tombstones_for(replies, asked=True)]
        self._manager.append(drafts)
        self._await_repairs(self._await_managers())

    def _settle(self, log: LogReader, turn_id: str, erased: list[str], position: int) -> None:
        """Other turns are let by only once there is nothing left that a manager which is up could repeat."""
        down = self._await_managers()
        while (late := stragglers(log, erased, position, turn_id)).num_rows or down:
            if late.num_rows:
                self._manager.append(tombstones_for(late))
                erased = [*erased, *late["id"].to_pylist()]
                down = self._await_managers()
            else:
                self._await_repairs(down)
                down = []

    def _await_managers(self) -> list[str]:
        """Returns those that are down or failing."""
        from max3.actors.wiring import wanted  # it imports the orchestrator, which imports this

        down = []
        for kind in wanted(self._manager.setup.settings):
            if Erased in kind.folds + kind.folds_recent:  # the others hold nothing personal
                try:
                    with unless_down(kind.name):
                        self._manager.runtime.call(kind.name, "caught_up")
                except MaxError:
                    down.append(kind.name)
        return down

    def _await_repairs(self, down: list[str]) -> None:
        """Only the asker need wait: a manager answers no turn until it has taken the tombstones."""
        if down:
            with self._gate.reopened():
                for name in down:
                    self._manager.runtime.call(name, "caught_up")
