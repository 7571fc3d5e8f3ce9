"""World knowledge: ingest it, keep its graph, answer from it."""

import threading
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from max3.actors.knowledge import jobs
from max3.actors.knowledge.answering import question, spelling
from max3.actors.knowledge.answering.atlas import Atlas
from max3.actors.knowledge.answering.inquiry import Inquiry
from max3.actors.knowledge.projection import Projection
from max3.actors.manager import Manager, Runtime, Setup, concurrent
from max3.actors.reports import Ingested, Progress
from max3.config.errors import MaxError
from max3.events.conversation import Answer, Citation, Focus
from max3.events.envelope import Draft, Event, new_id
from max3.events.knowledge import IngestFinished, IngestStarted, Origin, RowsAdded
from max3.events.system import DamageRepaired
from max3.sources import STARTER
from max3.storage.graph.world import Provenance, World

Begun = tuple[str, str]  # an ingest's correlation ID, and the ID of its `IngestStarted`


class Knowledge(Manager):
    name = "knowledge"
    folds = (IngestStarted, RowsAdded, IngestFinished, DamageRepaired)
    _ingesting = threading.Lock()  # of the process: an ingest can outlast the manager that began it

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._projection = Projection(setup, runtime)
        self.cache = self._projection.cache
        self._provenance: dict[int, Provenance] = {}
        self._rows_at: dict[int, int] = {}
        self._unfinished: dict[Begun, Origin] = {}
        self._finished: set[Origin] = set()
        self._whole_at = 0  # the last rows of an ingest that has ended: half an ingest is not shown
        self._shown: object = None
        self._world = World([], {})
        self._atlas = Atlas(self._world)

    def fold(self, event: Event) -> None:
        match event.payload:
            case IngestStarted(origin=origin):
                self._unfinished[event.correlation_id, event.id] = origin
            case RowsAdded(source=source, curated=curated, retrieved_at=retrieved_at, rows=rows):
                citation = Citation(source=source, retrieved_at=retrieved_at, event_id=event.id)
                self._provenance[event.seq], self._rows_at[event.seq] = Provenance(citation, curated), rows
            case IngestFinished(failure=failure):
                ended = self._unfinished.pop((event.correlation_id, event.causation_id or ""), None)
                self._finished |= {ended} if ended and not failure else set()
                self._whole_at = max(self._rows_at, default=0)
            case DamageRepaired():  # the starter sources are read again, which adds whatever was lost of them
                self._finished.clear()
                self._whole_at = max(self._rows_at, default=0)

    def settle(self) -> None:
        """Show the last whole state. While an ingest is at work the old one stays, so that turns go on."""
        if self._shown == (self._whole_at, self._projection.generation[0]) or not self._ingesting.acquire(False):
            return
        try:
            self._world = World(self._projection.layers(self._whole_at, self._rows_at), dict(self._provenance))
            self._atlas = Atlas(self._world)
            spelling.prepare(self._world)
            self._shown = self._whole_at, self._projection.generation[0]
        finally:
            self._ingesting.release()

    def idle(self) -> None:
        if self._unfinished:
            self.resume()
        elif self._whole_at:
            self._projection.fold_up_to(self._whole_at)

    def answer(self, text: str, focus: Focus, now: datetime) -> Answer | None:
        return question.answer(Inquiry(self._world, self._atlas, focus, now, text))

    def objection(self, statement: str, now: datetime) -> Answer | None:
        return question.objection(Inquiry(self._world, self._atlas, Focus(), now, statement))

    @concurrent
    def cypher(self, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._projection.query(self._whole_at, query, parameters)

    @concurrent
    def digest(self) -> str:
        return self._projection.digest(self._whole_at)

    @concurrent
    def resume(self) -> None:
        """Finish any ingest that was interrupted, and load the starter knowledge if it never was."""
        if self.setup.home.read_only:
            return
        with self._ingesting:
            self.catch_up()
            wanted = STARTER if self.setup.settings.knowledge.starter else ()
            work: list[tuple[Origin, Begun | None]] = [(origin, begun) for begun, origin in self._unfinished.items()]
            work += [(origin, None) for origin in wanted if origin not in {*self._finished, *self._unfinished.values()}]
            self._load(work)
        self.catch_up()

    @concurrent
    def ingest(self, origin: Origin) -> Ingested:
        with self._ingesting:
            self.catch_up()
            # If this is a retry of one that was cut short, it finishes that one and reports on it.
            work: list[tuple[Origin, Begun | None]] = [
                (o, begun) for begun, o in self._unfinished.items() if o != origin
            ]
            work.append((origin, next((begun for begun, o in self._unfinished.items() if o == origin), None)))
            report = self._load(work)[-1]
        self.catch_up()
        if isinstance(report, MaxError):
            raise report
        return report

    def _load(self, work: Sequence[tuple[Origin, Begun | None]]) -> list[Ingested | MaxError]:
        reports: list[Ingested | MaxError] = []
        try:
            for n, (origin, begun) in enumerate(work):
                self.progress = Progress(f"Reading {origin.source}", n / (len(work) + 0.5))
                try:
                    plan = self.runtime.aside(jobs.plan_ingest, self.setup.home, origin)
                except MaxError as error:
                    if begun is None:
                        raise
                    self._finish(origin, begun, str(error))  # its file is gone; what was logged stays
                    reports.append(error)
                    continue
                self.progress = Progress(f"Saving {origin.source}", (n + 0.8) / (len(work) + 0.5))
                self._write(origin, plan, begun)
                reports.append(Ingested.of(plan.added, plan.known, plan.rejected))
            self.catch_up()
            if self._projection.is_far_behind(self._whole_at, self._rows_at):
                self.progress = Progress("Building the graph", len(work) / (len(work) + 0.5))
                self._projection.fold_up_to(self._whole_at)
        finally:
            self.progress = None
        return reports

    def _write(self, origin: Origin, plan: jobs.Plan, begun: Begun | None) -> None:
        if begun is None:
            if not plan.chunks and (origin in self._finished or origin not in STARTER):
                return
            turn = new_id()
            begun = turn, self.append([Draft(IngestStarted(origin=origin), turn, once=turn)])[0].id
        now = datetime.now(UTC)
        for part, rows, table in plan.chunks:
            added = RowsAdded(part=part, rows=rows, source=origin.source, curated=plan.curated, retrieved_at=now)
            self.append([Draft(added, *begun, once=new_id(), table=table)])
        self._finish(origin, begun)

    def _finish(self, origin: Origin, begun: Begun, failure: str | None = None) -> None:
        finished = IngestFinished(source=origin.source, failure=failure)
        self.append([Draft(finished, *begun, once=f"{self.name}/{begun[1]}/finished")])
