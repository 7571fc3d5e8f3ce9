"""List and search what MAX holds, and act on one thing by its ID. As in a turn, a manager decides and this writes."""

from datetime import UTC, datetime

import pyarrow.compute as pc

from max3.actors.agenda.manager import Agenda
from max3.actors.exchange.tending.report import (
    Act,
    AddItem,
    Browse,
    Correct,
    Done,
    Forget,
    Item,
    Loss,
    Page,
    Plans,
    Schedule,
    Share,
    Unshare,
)
from max3.actors.exchange.tending.wording import PHRASES, done, refusal
from max3.actors.machine.quiet import disturb
from max3.actors.manager import Manager, concurrent, peer
from max3.actors.memory.manager import Memory
from max3.actors.memory.tending import Parting
from max3.actors.orchestrator.admission.retries import is_logged
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.erasure.eraser import Eraser, withdraws
from max3.actors.orchestrator.erasure.reach import doomed
from max3.actors.orchestrator.parts.recollection import Recollection
from max3.actors.reports import Held, Hit
from max3.actors.requests import Personal, Recall
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.agenda import EntryKind
from max3.events.conversation import UtteranceHeard
from max3.storage.log.reader import LogReader, of_types

ENTRIES: tuple[EntryKind, ...] = ("timer", "alarm", "reminder")
NOBODY = "nobody"  # the ID of a name that is no member's, who holds nothing


class Memories:
    def __init__(self, manager: Manager, usher: Usher, eraser: Eraser, recollection: Recollection) -> None:
        self._manager, self._eraser, self._recollection = manager, eraser, recollection
        self._usher, self._roster, self._gate = usher, usher.roster, usher.gate
        self._memory, self._agenda = peer(manager.runtime, Memory), peer(manager.runtime, Agenda)

    @concurrent
    def recall(self, request: Recall) -> list[Hit]:
        disturb(self._manager.setup.home)
        member = self._roster.id_of(request.user)
        return self._memory.recall(member, request.query, request.k, self._roster.names) if member else []

    @concurrent
    def held(self, request: Personal) -> list[Held]:
        """The oldest first, and with audiences by name."""
        member = self._roster.id_of(request.user)
        found = [*self._memory.held(member), *self._recollection.elsewhere(member)] if member else []
        named = [held.model_copy(update={"shared_with": self._roster.named(held.shared_with)}) for held in found]
        return sorted(named, key=lambda held: held.time)

    @concurrent
    def browse(self, request: Browse) -> Page:
        with self._gate.together():
            turn = self._turn(request)
            return self._memory.browse(turn, request, self._recollection.elsewhere(turn.member))

    @concurrent
    def plans(self, request: Personal) -> Plans:
        with self._gate.together():
            return self._agenda.plans(self._turn(request))

    @concurrent
    def loss(self, request: Forget) -> Loss:
        """What `act` would erase, by the same reckoning."""
        with self._gate.together():
            turn, log = self._turn(request), LogReader(self._manager.setup.home)
            forget = self._forgetting(turn, request).forget or Forgetting()
            gone = doomed(log, turn.member, forget, (), log.position())
            ids = set(gone["id"].to_pylist())
            items = self._memory.items(turn, ids, self._recollection.elsewhere(turn.member))
            lines = [line for sheet in self._agenda.plans(turn).lists for line in sheet.items if line.id in ids]
        items += [Item(id=line.id, kind="list item", text=line.text, time=turn.at) for line in lines]
        turns = of_types(gone.filter(pc.equal(gone["owner"], turn.member)), [UtteranceHeard]).num_rows
        return Loss(items=sorted(items, key=lambda item: item.id != request.id), turns=turns)

    @concurrent
    def act(self, request: Act) -> Done:
        self._manager.setup.home.require_writable()
        key, is_erasing = request.correlation_id, isinstance(request, Forget | Unshare)
        with self._usher.entered(request.user, is_erasing):
            if isinstance(request, Schedule | AddItem):
                self._roster.admit(request.user)
            turn = self._turn(request)
            if is_logged(self._manager.setup.home, turn.member, key):
                self._eraser.resume(key)
                return Done(text=PHRASES["again"])
            if turn.member == NOBODY:
                self._roster.require(request.user)
            answer, drafts, forget = self._decide(turn, request)
            keyed = [one._replace(causation_id=None, once=f"{turn.member}/{key}/{n}") for n, one in enumerate(drafts)]
            if forget:
                self._eraser.forget(turn.member, key, forget)
            elif withdraws(keyed):
                self._eraser.withdraw(turn.member, keyed)
            elif keyed:
                self._manager.append(keyed)
        return Done(text=answer.text)

    def _decide(self, turn: Turn, request: Act) -> Outcome:
        if isinstance(request, Forget):
            return self._forgetting(turn, request)
        if isinstance(request, Correct | Share):
            return self._memory.amend(turn, request)
        return self._agenda.carry_out(turn, request)

    def _forgetting(self, turn: Turn, request: Forget) -> Outcome:
        outcome, topic = self._memory.parting(turn, request.id) or self._parting_elsewhere(turn, request)
        return self._recollection.widened(turn._replace(text=topic), outcome)

    def _parting_elsewhere(self, turn: Turn, request: Forget) -> Parting:
        held = next((one for one in self._recollection.elsewhere(turn.member) if one.id == request.id), None)
        if not held:
            raise refusal("missing")
        if held.kind.endswith(ENTRIES):
            return Parting(self._agenda.carry_out(turn, request), held.text)
        return Parting(done("forgotten", forget=Forgetting((held.id,), traces=(held.text,))), held.text)

    def _turn(self, request: Personal) -> Turn:
        """One in which nothing was said, and that follows nothing."""
        key, zone = (request.correlation_id, request.zone) if isinstance(request, Act) else ("", None)
        member = self._roster.ids.get(request.user, NOBODY)
        return Turn(key, "", member, "", datetime.now(UTC), zone, False, self._roster.names)
