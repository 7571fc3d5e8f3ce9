"""Gaps in what MAX knows: from members' questions, from the world's rows and from the learner's doubts."""

import threading
import time
from collections.abc import Iterable
from datetime import datetime

from max3.actors.curiosity.askings import Askings
from max3.actors.curiosity.backlog import backlog
from max3.actors.curiosity.doubts import Doubts
from max3.actors.curiosity.findings import VERSION, Chart
from max3.actors.curiosity.leads import Leads
from max3.actors.curiosity.report import Conjectures, Lead
from max3.actors.curiosity.survey import survey
from max3.actors.curiosity.wording import DATA
from max3.actors.machine.quiet import is_resting, quiet_for
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.turn import Forgetting
from max3.events.conversation import ReplyGiven
from max3.events.curiosity import GapAnswered
from max3.events.envelope import Draft, Event, new_id
from max3.events.knowledge import IngestFinished
from max3.events.learning import Wondered
from max3.events.memory import FactLearned
from max3.events.system import DamageRepaired
from max3.language import lexicon
from max3.language.words import terms, trimmed, words_of
from max3.storage.cache import Cache

WORLD = (IngestFinished, DamageRepaired, *Doubts.folds)
RETRY_S = 60  # after a survey has failed
QUIET_S = 3  # since anyone spoke
FORGETTING = frozenset(terms(tuple(DATA["words"]["forgetting"].split())))


class Curiosity(Manager):
    name = "curiosity"
    folds = (*WORLD, *Askings.folds)

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self.cache = self._cache = Cache(setup.home.cache / "curiosity", VERSION, self.log)
        self._askings, self._doubts = Askings(), Doubts()
        self._chart = Chart(next(iter(self._cache.parts), None))
        self._whole_at = 0  # the end of the last ingest
        self._changed_at = 0  # the last event that a survey must have seen
        self._surveying, self._is_closed, self._retry_at = threading.Lock(), False, 0.0
        self._began_at = self.log.position()

    def backlog(self) -> Iterable[Event]:
        return backlog(self.log, self._began_at, WORLD, (ReplyGiven, FactLearned, GapAnswered))

    def resumes_at(self) -> int:
        return self._began_at

    def fold(self, event: Event) -> None:
        self._askings.fold(event)
        self._doubts.fold(event)
        if isinstance(event.payload, IngestFinished | DamageRepaired):
            self._whole_at = self._changed_at = event.seq
        elif isinstance(event.payload, Wondered) and self._whole_at:
            self._changed_at = event.seq

    def tick(self) -> None:
        if tombstones := self._askings.tombstones():
            self.append(tombstones)

    def idle(self) -> None:
        home = self.setup.home
        if time.monotonic() >= self._retry_at and quiet_for(home) > QUIET_S and not is_resting(home):
            self._retry_at = time.monotonic() + RETRY_S
            self._survey()
            self._retry_at = 0.0

    def close(self) -> None:
        with self._surveying:
            self._is_closed = True

    @concurrent
    def leads(self, member: str | None, now: datetime) -> tuple[list[Lead], Conjectures]:
        """All that the reader may see. Memory or knowledge may be able to answer some: the orchestrator asks them."""
        self._survey()
        return peer(self.runtime, Curiosity).weighed(member, now)

    def weighed(self, member: str | None, now: datetime) -> tuple[list[Lead], Conjectures]:
        return Leads(self._askings.of(member), self._doubts, self._chart, now).ranked()

    def about(self, member: str, request: str) -> Forgetting:
        """The member's unanswered questions that name all that a request to forget does, and whatever echoed them."""
        words = trimmed(words_of(request))
        wanted = set(terms(words)) - FORGETTING
        found = [asking for asking in self._askings.of(member).askings.values() if wanted and wanted <= asking.stems]
        rare = [word for word in words if found and wanted.intersection(terms((word,))) and not lexicon.is_word(word)]
        return Forgetting(tuple(asking.id for asking in found), (*(asking.said for asking in found), *rare))

    def _survey(self) -> None:
        """Outside the follower's lock, so that it can go on folding."""
        with self._surveying:
            position, until = self._changed_at, self._whole_at
            if self._is_closed:
                return
            if self._cache.position < position:
                held = self._doubts.surprises.copy(), self._doubts.conjectures.copy()
                raised = ({claim: doubt.seq for claim, doubt in doubts.items()} for doubts in held)
                part = self._cache.new_part("survey")
                try:
                    self.runtime.aside(survey, self.setup.home, part, until, *raised)
                    self._cache.publish(position, [part])
                finally:
                    self._cache.sweep()
                self._chart = Chart(part)
            self._log_verdicts()

    def _log_verdicts(self) -> None:
        drafts = [
            Draft(verdict, new_id(), once=f"{self.name}/{claim}")
            for verdict in self._chart.findings.settled
            if (claim := (verdict.subject, verdict.relation, verdict.object)) not in self._doubts.settled
        ]
        if drafts and not self.setup.home.read_only:
            self.append(drafts)
