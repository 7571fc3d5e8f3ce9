"""Ingests: log the intent, then the rows, then the completion. One that lacks the last is resumed."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from max3.actors.knowledge import jobs
from max3.events.envelope import Draft, Event, Receipt, new_id
from max3.events.knowledge import IngestFinished, IngestStarted, Origin, RowsAdded
from max3.events.system import DamageRepaired
from max3.sources import STARTER


class Begun(NamedTuple):
    correlation_id: str
    started_id: str


class Task(NamedTuple):
    origin: Origin
    begun: Begun | None = None


class Ingests:
    def __init__(self, append: Callable[[Sequence[Draft]], list[Receipt]]) -> None:
        self._append = append
        self._unfinished: dict[Begun, Origin] = {}
        self._finished: set[Origin] = set()

    def fold(self, event: Event) -> None:
        match event.payload:
            case IngestStarted(origin=origin):
                self._unfinished[Begun(event.correlation_id, event.id)] = origin
            case IngestFinished(failure=failure):
                ended = self._unfinished.pop(Begun(event.correlation_id, event.causation_id or ""), None)
                if ended and not failure:
                    self._finished.add(ended)
            case DamageRepaired():  # the starter sources are read again, which adds whatever was lost of them
                self._finished.clear()

    def interrupted(self) -> list[Task]:
        return [Task(origin, begun) for begun, origin in self._unfinished.copy().items()]

    def missing_starter(self) -> list[Task]:
        return [Task(origin) for origin in STARTER if origin not in {*self._finished, *self._unfinished.values()}]

    def write(self, task: Task, plan: jobs.Plan) -> None:
        origin, begun = task
        if begun is None:
            if not plan.chunks and (origin in self._finished or origin not in STARTER):
                return  # nothing new, so nothing is logged
            turn = new_id()
            begun = Begun(turn, self._append([Draft(IngestStarted(origin=origin), turn, once=turn)])[0].id)
        now = datetime.now(UTC)
        for part, rows, table in plan.chunks:
            added = RowsAdded(part=part, rows=rows, source=origin.source, curated=plan.curated, retrieved_at=now)
            self._append([Draft(added, *begun, once=new_id(), table=table)])
        self.finish(origin, begun)

    def finish(self, origin: Origin, begun: Begun, failure: str | None = None) -> None:
        finished = IngestFinished(source=origin.source, failure=failure)
        self._append([Draft(finished, *begun, once=f"knowledge/{begun.started_id}/finished")])
