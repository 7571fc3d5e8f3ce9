"""Summarise a conversation once it is over, while nobody waits."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from threading import Thread

from pydantic import Field

from max3.actors.machine.quiet import is_resting, quiet_for
from max3.actors.manager import Manager, peer
from max3.actors.memory.manager import Memory
from max3.actors.runtime.failures import reported
from max3.actors.skills.fluency.asking import Asking
from max3.actors.turn import Turn
from max3.events.envelope import Draft, new_id
from max3.events.fluency import Summarised
from max3.events.registry import Record

LOOKS_APART_S = 60  # and as long since the last turn, since one server may be all that there is
MOST_CHOSEN, MOST_TRIES = 3, 5
LONGEST_SHOWN = 300  # characters of a statement


class Summary(Record):
    numbers: list[int] = Field(max_length=MOST_CHOSEN)


class Summarising:
    """The model chooses statements, which are quoted whole: a part, like "I eat gluten" of "…-free bread", may lie."""

    def __init__(self, manager: Manager, no_erasing: Callable[[], AbstractContextManager[None]]) -> None:
        self._manager, self._no_erasing = manager, no_erasing
        self._memory = peer(manager.runtime, Memory)
        self._looked_at, self._tries = time.monotonic(), 0
        self._worker = Thread()

    def idle(self, children: set[str]) -> None:
        home = self._manager.setup.home
        is_due = min(time.monotonic() - self._looked_at, quiet_for(home)) >= LOOKS_APART_S
        if is_due and not self._worker.is_alive() and not is_resting(home):
            self._looked_at, self._worker = time.monotonic(), Thread(target=self._work, args=[children], daemon=True)
            self._worker.start()

    def _work(self, children: set[str]) -> None:
        try:
            self.step(children, datetime.now(UTC))
        except Exception as error:
            reported(self._manager.setup.home, error)

    def step(self, children: set[str], now: datetime) -> None:
        turn = Turn(new_id(), "", "", "", now, None, False, {})
        if not Asking(self._manager, turn).may("summarise") or not (found := self._memory.unsummarised(now)):
            return
        member, ids = found.member, dict(enumerate(found.statements, 1))
        asking = Asking(self._manager, turn._replace(member=member, is_child=member in children), is_background=True)
        shown = {str(number): found.statements[key][:LONGEST_SHOWN] for number, key in ids.items()}
        given = asking.ask("summarise", Summary, {"statements": shown}, tuple(found.statements))
        self._tries = 0 if given else (self._tries + 1) % MOST_TRIES
        if self._tries:  # in the end it is left without, so that others get their turn
            return
        chosen = set(given.reply.numbers if given else ())
        is_sound = asking.passes("summarise", None if chosen <= ids.keys() else "number")
        summary = Summarised(statements=tuple(ids[number] for number in sorted(chosen)) if is_sound else ())
        with self._no_erasing():
            if self._memory.unsummarised(now) == found:  # something may have been forgotten meanwhile
                self._manager.append([Draft(summary, turn.id, None, member, tuple(found.statements)), *asking.refusals])
