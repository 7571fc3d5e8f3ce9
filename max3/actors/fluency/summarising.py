"""Summarise a conversation once it is over, while nobody waits."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime

from pydantic import Field

from max3.actors.fluency.asking import Asking
from max3.actors.manager import Manager, peer
from max3.actors.memory.manager import Memory
from max3.actors.quiet import is_resting, quiet_for
from max3.actors.turn import Turn
from max3.events.envelope import Draft, new_id
from max3.events.fluency import Point, Summarised
from max3.events.registry import Record
from max3.language.firewall import check_excerpt

LOOKS_APART_S = 60  # and as long since the last turn, since one server may be all that there is
MOST_POINTS, LONGEST_STATEMENT = 3, 300  # characters


class Summary(Record):
    points: list[str] = Field(max_length=MOST_POINTS)


class Summarising:
    def __init__(self, manager: Manager, no_erasing: Callable[[], AbstractContextManager[None]]) -> None:
        self._manager, self._no_erasing = manager, no_erasing
        self._memory = peer(manager.runtime, Memory)
        self._looked_at = time.monotonic()

    def idle(self, children: set[str]) -> None:
        home = self._manager.setup.home
        if min(time.monotonic() - self._looked_at, quiet_for(home)) >= LOOKS_APART_S and not is_resting(home):
            self._looked_at = time.monotonic()
            self.step(children, datetime.now(UTC))

    def step(self, children: set[str], now: datetime) -> None:
        turn = Turn(new_id(), "", "", "", now, None, False, {})
        if not Asking(self._manager, turn).may("summarise") or not (found := self._memory.unsummarised(now)):
            return
        member, statements = found
        asking = Asking(self._manager, turn._replace(member=member, is_child=member in children), is_background=True)
        shown = [text for text in statements.values() if len(text) <= LONGEST_STATEMENT]
        if not (given := asking.ask("summarise", Summary, {"statements": shown}, tuple(statements))):
            return
        points = [_point(text, statements) for text in dict.fromkeys(given.reply.points)]
        summary = Summarised(points=tuple(filter(None, points)) if all(points) else ())
        with self._no_erasing():
            if self._memory.unsummarised(now) == found:  # something may have been forgotten meanwhile
                self._manager.append([Draft(summary, turn.id, None, member, tuple(statements), turn.id)])


def _point(text: str, statements: dict[str, str]) -> Point | None:
    source = next((key for key, said in statements.items() if check_excerpt(text, said) is None), None)
    return Point(statement=source, text=" ".join(text.split())) if source else None
