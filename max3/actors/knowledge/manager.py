"""World knowledge: ingest it, keep its graph, answer from it."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from max3.actors.exchange.exploring.report import Moment, Neighbourhood, Node, Visit
from max3.actors.knowledge import exploring, jobs
from max3.actors.knowledge.answering import question
from max3.actors.knowledge.answering.atlas import Atlas
from max3.actors.knowledge.answering.inquiry import Inquiry
from max3.actors.knowledge.answering.reply import reply
from max3.actors.knowledge.checking import namesakes, triples
from max3.actors.knowledge.checking.verdicts import opened
from max3.actors.knowledge.ingesting import Ingests, Task
from max3.actors.knowledge.projection import Projection
from max3.actors.manager import Manager, Runtime, Setup, concurrent
from max3.actors.reports import Ingested, Progress
from max3.actors.runtime.upkeep.watching.work import waiting
from max3.config.errors import MaxError, explain
from max3.events.conversation import Answer, Citation, Focus
from max3.events.envelope import Event
from max3.events.knowledge import IngestFinished, IngestStarted, Origin, ReadingFetched, RowsAdded
from max3.events.system import DamageRepaired
from max3.language.words import trimmed, words_of
from max3.storage.graph.engine import QUERY_TIMEOUT_S
from max3.storage.graph.world import Provenance, World

RETRY_S = 30  # after a build has failed
FRAGMENTED_FROM = 2000  # rows in the delta, which every ingest and every start has to build again
BUILD_FAILURES = (MaxError, OSError, RuntimeError, MemoryError)


class Knowledge(Manager):
    name = "knowledge"
    folds = (IngestStarted, ReadingFetched, RowsAdded, IngestFinished, DamageRepaired)
    _ingesting = threading.Lock()  # of the process: an ingest can outlast the manager that began it

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._projection, self._ingests = Projection(setup, runtime), Ingests(self.append)
        self.cache = self._projection.cache
        self._provenance: dict[int, Provenance] = {}
        self._rows_at: dict[int, int] = {}
        self._ended: list[exploring.Ended] = []
        self._whole_at = 0  # the last rows of an ingest that has ended: half an ingest is not shown
        self._shown: tuple[int, int] | None = None
        self._behind: str | None = None  # why the graph could not be brought up to date
        self._retry_at = 0.0
        self._world = World([], {})
        self._atlas, self._charted = Atlas(self._world), list[int]()

    def fold(self, event: Event) -> None:
        self._ingests.fold(event)
        if isinstance(added := event.payload, RowsAdded):
            citation = Citation(source=added.source, retrieved_at=added.retrieved_at, event_id=event.id)
            self._provenance[event.seq] = Provenance(citation, added.curated, added.revisable)
            self._rows_at[event.seq] = added.rows
        elif isinstance(event.payload, IngestFinished | DamageRepaired):
            self._whole_at = max(self._rows_at, default=0)
            cause = f"Read {event.payload.source}" if isinstance(event.payload, IngestFinished) else "Repaired the log"
            self._ended.append(exploring.Ended(event.seq, Moment(time=event.time, cause=cause)))

    def settle(self) -> None:
        """Show the last whole state. While an ingest is at work the old one stays, so that turns go on."""
        if not (self._shown and self._ingesting.locked()):
            self._show()

    def _show(self) -> None:
        if self._shown == (self._whole_at, self._projection.generation[0]):
            return
        try:
            (layers, withdrawn), self._behind = self._projection.layers(self._whole_at, self._rows_at), None
        except BUILD_FAILURES as error:  # one file too large to build must not take the whole resident down
            layers, withdrawn, self._behind = self._projection.generation[1], frozenset(), explain(error)
            self._retry_at = time.monotonic() + RETRY_S
        self._world = World(layers, dict(self._provenance), withdrawn)
        shown_to = self._projection.generation[0] if self._behind else self._whole_at
        if (charted := [position for position in self._world.starter_events if position <= shown_to]) != self._charted:
            self._atlas, self._charted = Atlas(self._world), charted  # it takes a while, and a lookup can't change it
        self._shown = self._whole_at, self._projection.generation[0]

    def idle(self) -> None:
        if time.monotonic() < self._retry_at:
            if self._behind:
                raise MaxError(self._behind)
            return
        self._retry_at = time.monotonic() + RETRY_S
        if self._ingests.interrupted():
            self.resume()
        self.take_in()
        if self._whole_at:
            self._projection.fold_up_to(self._whole_at)
            self._beside_turns()
        self._retry_at = 0.0

    def require_whole(self) -> None:
        if self._behind:
            raise MaxError(self._behind)

    def fragmentation(self) -> str | None:
        rows = self._projection.delta_rows(self._whole_at, self._rows_at)
        is_large = rows >= FRAGMENTED_FROM and not self._ingesting.locked()
        return f"{rows:,} rows stood in the delta, with no lull to fold them in." if is_large else None

    @concurrent
    def compact(self) -> None:
        self._projection.fold_up_to(self._whole_at)
        self._beside_turns()

    def close(self) -> None:
        self._projection.close()

    def answer(self, text: str, focus: Focus, now: datetime, is_aloud: bool = False) -> Answer | None:
        found = question.answer(Inquiry(self._world, self._atlas, focus, now, text, is_aloud))
        if found is None and self._behind:
            return Answer(
                text=f"I don't know, but my graph is behind. {self._behind}", kind="unknown", intent="unknown"
            )
        return found

    def verdict(self, claim: str, focus: Focus, now: datetime) -> Answer | None:
        """On a statement or a yes/no question. It is in the answer's context."""
        return question.verdict(Inquiry(self._world, self._atlas, focus, now, claim))

    def verdict_on_link(self, subject: str, relation: str, target: str, now: datetime) -> Answer | None:
        """`subject` and `target` are entities' IDs."""
        found = triples.between(Inquiry(self._world, self._atlas, Focus(), now, ""), subject, relation, target)
        return found and reply(opened(found), ())

    def objection(self, statement: str, now: datetime) -> Answer | None:
        return question.objection(Inquiry(self._world, self._atlas, Focus(), now, statement))

    def may_be_of_someone(self, statement: str, now: datetime) -> bool:
        """Whether its subject may be a person or a pet, of whom the graph knows nothing."""
        words = trimmed(words_of(statement))
        inquiry = Inquiry(self._world, self._atlas, Focus(), now, statement)
        return bool(words) and namesakes.may_be_of_someone(inquiry, words)

    def beginnings(self) -> list[Node]:
        return exploring.beginnings(self._world)

    def find(self, text: str) -> list[Node]:
        return exploring.find(self._world, text)

    def identify(self, names: dict[str, str]) -> dict[str, Node]:
        """What each of these names' keys surely means, under the caller's own ID for it."""
        meant = {each: exploring.meant_by(self._world, key) for each, key in names.items()}
        return {each: exploring.node_of(entity) for each, entity in meant.items() if entity}

    def visit(self, visit: Visit) -> tuple[Neighbourhood | None, list[str]]:
        """With the keys of the names by which a member would mean it."""
        if not (entity := self._world.entity(visit.id)):
            return None, []
        around = exploring.neighbourhood(self._world, entity, visit, self._ended)
        return around, exploring.names_for(self._world, entity)

    @concurrent
    def cypher(self, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        with waiting(2 * QUERY_TIMEOUT_S):  # for a process of its own
            return self._projection.query(self._whole_at, query, parameters)

    @concurrent
    def digest(self) -> str:
        return self._projection.digest(self._whole_at)

    @concurrent
    def resume(self) -> None:
        """Finish any ingest that was interrupted, and load the starter knowledge if it never was."""
        if not self.setup.home.read_only:
            with self._ingesting:
                self.catch_up()
                starter = self._ingests.missing_starter() if self.setup.settings.knowledge.starter else []
                self._load([*self._ingests.interrupted(), *starter])
            self.catch_up()
            self.take_in()

    @concurrent
    def take_in(self) -> None:
        """Add to the graph whatever has been fetched. Behind an ingest, it is left for the next idle moment."""
        if not self.setup.home.read_only and self._ingests.fetched():
            self._beside_turns(self._log_fetched)

    def _log_fetched(self) -> None:
        self.catch_up()
        for event in [] if self._ingests.interrupted() else self._ingests.fetched():
            self._ingests.take_in(event, self.runtime.aside(jobs.plan_fetched, self.setup.home, event.seq))

    def _beside_turns(self, work: Callable[[], None] = lambda: None) -> None:
        """Do it and build the new state, which takes half a second, while turns are answered from the old one."""
        is_stale = self._shown != (self._whole_at, self._projection.generation[0])
        if (is_stale or self._ingests.fetched()) and self._ingesting.acquire(blocking=False):
            try:
                work()
                self.catch_up()
                self._show()
            finally:
                self._ingesting.release()

    @concurrent
    def ingest(self, origin: Origin) -> Ingested:
        with self._ingesting:
            self.catch_up()
            # If this is a retry of one that was cut short, it finishes that one and reports on it.
            tasks = sorted(self._ingests.interrupted(), key=lambda task: task.origin == origin)
            outcome = self._load(tasks if tasks and tasks[-1].origin == origin else [*tasks, Task(origin)])[-1]
        self.catch_up()
        if isinstance(outcome, jobs.Unreadable):
            raise MaxError(outcome.why)
        if self._behind:
            raise MaxError(f"{origin.source} is in the log, but the graph could not be built. {self._behind}")
        return outcome

    def _load(self, tasks: Sequence[Task]) -> list[Ingested | jobs.Unreadable]:
        steps = len(tasks) + 0.5  # the half is the graph
        try:
            outcomes = [self._run(task, n / steps, (n + 0.8) / steps) for n, task in enumerate(tasks)]
            self.catch_up()
            if tasks and self._projection.is_far_behind(self._whole_at, self._rows_at):
                self.progress = Progress("Building the graph", len(tasks) / steps)
                with suppress(*BUILD_FAILURES):  # the rows are safe; `settle` tries again, and says why if it can't
                    self._projection.fold_up_to(self._whole_at)
            return outcomes
        finally:
            self.progress = None

    def _run(self, task: Task, reading_from: float, saving_from: float) -> Ingested | jobs.Unreadable:
        origin, begun = task
        self.progress = Progress(f"Reading {origin.source}", reading_from)
        plan = self.runtime.aside(jobs.plan_ingest, self.setup.home, origin)
        if isinstance(plan, jobs.Unreadable):
            if begun:
                self._ingests.finish(origin.source, begun, plan.why)
            if begun or origin.path is None:
                self._notices.append(f"{origin.source} is not fully loaded. {plan.why}")
            return plan
        self.progress = Progress(f"Saving {origin.source}", saving_from)
        self._ingests.write(task, plan)
        return plan.report

    def notices(self) -> list[str]:
        return [*self._notices, *([f"The graph is behind the log. {self._behind}"] if self._behind else [])]
