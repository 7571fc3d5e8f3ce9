"""What has been dreamt, and whether there is anything to dream with."""

from datetime import datetime, timedelta

from max3.actors.reflection.report import Dream
from max3.events.cognition import HypothesisHeld
from max3.events.curiosity import ConjectureSettled
from max3.events.envelope import Event
from max3.events.knowledge import RowsAdded
from max3.events.reflection import Dreamt

BETWEEN_DREAMS = timedelta(hours=8)  # each takes a process and some seconds, and adds to what someone may read
Link = tuple[str, str, str]


class DreamBook:
    folds = (Dreamt, HypothesisHeld, ConjectureSettled, RowsAdded)

    def __init__(self) -> None:
        self.nights: dict[str, list[Dream]] = {}  # by correlation ID, the oldest first
        self.spent: set[Link] = set()  # dreamt before, or refuted
        self.facts_at = 0  # the position of the world's latest facts
        self._last: tuple[datetime, int] | None = None  # time and seed

    def fold(self, event: Event) -> None:
        match event.payload:
            case RowsAdded(part="facts"):
                self.facts_at = event.seq
            case ConjectureSettled(subject=subject, relation=relation, object=str(target)):
                self.spent.add((subject, relation, target))
            case Dreamt(seed=seed):
                self.nights[event.correlation_id], self._last = [], (event.time, seed)
            case HypothesisHeld() as held:
                self.spent.add((held.subject, held.relation, held.object))
                if self._last and event.correlation_id in self.nights:
                    told = held.model_dump(include={"claim", "reason", "confidence"})
                    dream = Dream(**told, time=event.time, seed=self._last[1], event_id=event.id)
                    self.nights[event.correlation_id].append(dream)

    def is_due(self, now: datetime) -> bool:
        return not self._last or abs(now - self._last[0]) >= BETWEEN_DREAMS
