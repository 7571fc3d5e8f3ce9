"""A member's statements in runs, each of which a model may have summarised."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from max3.actors.memory.attention.threads import Moment
from max3.events.envelope import Event
from max3.events.fluency import Summarised
from max3.events.privacy import Erased

PAUSE = timedelta(minutes=15)  # that ends a conversation
RECENT = timedelta(days=7)  # so that a model set up today doesn't work through years
FEWEST, MOST = 4, 20  # statements: fewer need no summary, and more would not fit a small model's context


class Conversation(NamedTuple):
    member: str
    statements: dict[str, str]  # by ID


def runs(moments: Iterable[Moment]) -> list[list[Moment]]:
    found: list[list[Moment]] = []
    for moment in moments:
        if found and len(found[-1]) < MOST and abs(moment.said.at - found[-1][-1].said.at) <= PAUSE:
            found[-1].append(moment)
        else:
            found.append([moment])
    return found


class Summaries:
    def __init__(self) -> None:
        self._points: dict[str, tuple[str, ...]] = {}  # by the conversation's last statement
        self._last_of: dict[str, str] = {}  # by the summary's own ID

    def fold(self, event: Event) -> None:
        if isinstance(event.payload, Summarised) and event.derived_from:
            self._last_of[event.id] = last = event.derived_from[-1]
            self._points[last] = event.payload.statements
        elif isinstance(event.payload, Erased):
            for erased in self._last_of.keys() & event.payload.ids:
                self._points.pop(self._last_of.pop(erased), None)

    def of(self, run: list[Moment]) -> tuple[str, ...]:
        return self._points.get(run[-1].id, ())

    def lacking(self, moments: Iterable[Moment], now: datetime) -> list[Moment] | None:
        """The latest conversation that is over, and has none."""
        for run in reversed(runs(moments)):
            if len(run) >= FEWEST and PAUSE <= now - run[-1].kept_at <= RECENT and run[-1].id not in self._points:
                return run
        return None
