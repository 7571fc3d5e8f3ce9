"""What has lately been new, settled or left open: in the world's knowledge, and with each member apart."""

from collections import defaultdict
from datetime import datetime
from typing import Literal, NamedTuple

from max3.events.cognition import HypothesisSettled
from max3.events.conversation import UNANSWERED, ReplyGiven
from max3.events.curiosity import ConjectureSettled, GapAnswered
from max3.events.envelope import Event
from max3.events.knowledge import RowsAdded
from max3.events.learning import Wondered
from max3.events.memory import StatementKept
from max3.events.privacy import Erased

MOST_KEPT = 200  # for the world and for each member; far fewer move a reading as far as it goes
Sort = Literal["new", "closed", "opened"]


class Tiding(NamedTuple):
    sort: Sort
    at: datetime
    is_own: bool  # the reader's, and not the world's


def _sort(event: Event) -> Sort | None:
    match event.payload:
        case RowsAdded(part="facts") | StatementKept():
            return "new"
        case ConjectureSettled() | HypothesisSettled() | GapAnswered():
            return "closed"
        case Wondered():
            return "opened"
        case ReplyGiven(answer=answer) if answer.kind == "unknown" and UNANSWERED in answer.focus.context:
            return "opened"
    return None


class Tidings:
    """It keeps times and no words."""

    folds = (RowsAdded, ConjectureSettled, HypothesisSettled, Wondered)
    folds_recent = (StatementKept, GapAnswered, ReplyGiven, Erased)

    def __init__(self) -> None:
        self._kept: dict[tuple[str | None, Sort], dict[str, Tiding]] = defaultdict(dict)

    def fold(self, event: Event) -> None:
        if isinstance(event.payload, Erased):
            for kept in self._kept.values():
                for gone in kept.keys() & event.payload.ids:
                    del kept[gone]
        elif sort := _sort(event):
            kept = self._kept[event.owner, sort]
            kept[event.id] = Tiding(sort, event.time, event.owner is not None)
            if len(kept) > MOST_KEPT:
                del kept[next(iter(kept))]

    def seen_by(self, member: str | None) -> list[Tiding]:
        return [each for (owner, _), kept in self._kept.items() if owner in (None, member) for each in kept.values()]
