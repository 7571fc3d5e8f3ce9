"""Run one job at a time, log what it found, and put its net into service."""

import shutil
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from max3.actors.exchange.net.learned import Learned
from max3.actors.exchange.net.serving import SERVING
from max3.actors.learner import studying, trying
from max3.actors.learner.pace import Bulletin, Desk
from max3.actors.learner.timetable import Lesson
from max3.actors.manager import Manager
from max3.actors.runtime.failures import reported
from max3.events.envelope import Draft, new_id
from max3.events.learning import Change, SettingAdopted, Studied
from max3.events.registry import Payload
from max3.storage.cache import Cache
from max3.storage.log.reader import LogReader

FIRST_RETRY_S, LONGEST_RETRY_S = 30, 3600


class Job(NamedTuple):
    id: str  # the correlation ID of what it logs
    lesson: Lesson | None  # None for a trial
    thread: threading.Thread


class Serving(NamedTuple):
    position: int
    learned: Learned | None


def _subject_of(studied: Studied) -> tuple[object, ...]:
    """A repair can leave fewer facts at the same position, and that is another study."""
    return studied.position, studied.changes, studied.facts


class Tutor:
    def __init__(self, manager: Manager) -> None:
        self._manager, self._home = manager, manager.setup.home
        self.desk = Desk(self._home)
        self._cache = Cache(self._home.learner / SERVING, studying.VERSION, LogReader(self._home))
        self._job: Job | None = None
        self.serving = self._open()
        self.logged_at = 0  # nothing more is decided until the learner has read this far
        self.failure: str | None = None
        self.retry_at, self._retry_s = 0.0, FIRST_RETRY_S

    def _open(self) -> Serving:
        return Serving(self._cache.position, Learned(self._cache.parts[0]) if self._cache.parts else None)

    def check(self, *, thoroughly: bool = False) -> None:
        """Stop serving a net whose files have gone, or gone bad. It is then trained again."""
        stamp = self._cache.stamp
        if not (self._cache.is_sound() if thoroughly else self._cache.is_present()) and stamp is self._cache.stamp:
            self._cache.discard()
            self.serving = Serving(0, None)

    @property
    def job(self) -> Job | None:
        return job if (job := self._job) and job.thread.is_alive() else None

    def bulletin(self) -> Bulletin | None:
        return self.desk.bulletin(job.id) if (job := self.job) else None

    def study(self, lesson: Lesson, seed: int, logged: Studied | None) -> None:
        self._start(new_id(), lesson, partial(self._study, lesson, seed, logged))

    def tune(self, job_id: str, change: Change, seed: int) -> None:
        self._start(job_id, None, partial(self._tune, self.serving, change, seed))

    def stop(self) -> None:
        if job := self.job:
            self.desk.dismiss()
            job.thread.join()

    def _start(self, job_id: str, lesson: Lesson | None, work: Callable[[str], None]) -> None:
        self.desk.appoint(job_id)
        self._job, self.failure = Job(job_id, lesson, threading.Thread(target=self._run, args=(work, job_id))), None
        self._job.thread.daemon = True
        self._job.thread.start()

    def _run(self, work: Callable[[str], None], job_id: str) -> None:
        try:
            work(job_id)
            self._retry_s = FIRST_RETRY_S
        except Exception as error:
            self.retry_at, self._retry_s = time.monotonic() + self._retry_s, min(2 * self._retry_s, LONGEST_RETRY_S)
            self.failure = reported(self._home, error).message
            self.check(thoroughly=True)

    def _study(self, lesson: Lesson, seed: int, logged: Studied | None, job_id: str) -> None:
        base = self.serving.learned.folder if lesson.goes_on and self.serving.learned else None
        part = self._cache.folder / f"net-{job_id}"
        try:
            found = self._manager.runtime.aside(studying.study, self._home, job_id, lesson, seed, base, part)
            if found is None:
                return
            studied, wondered = found
            # The log comes first: a kill in between costs some training, and can't lose a result or log one twice.
            if not logged or _subject_of(logged) != _subject_of(studied):
                self._log(job_id, studied, *([wondered] if wondered.surprises or wondered.conjectures else []))
            self._cache.stamp_with(studied.position, [part] if studied.facts else [])
            self.serving = self._open()
            shutil.rmtree(studying.checkpoints(self._home), ignore_errors=True)
        finally:
            self._cache.sweep()

    def _tune(self, serving: Serving, change: Change, seed: int, job_id: str) -> None:
        assert serving.learned
        arguments = self._home, job_id, serving.position, serving.learned.notes, change, seed
        if tried := self._manager.runtime.aside(trying.try_setting, *arguments):
            self._log(job_id, tried, *([SettingAdopted(change=change, facts=tried.facts)] if tried.wins else []))

    def _log(self, job_id: str, *payloads: Payload) -> None:
        drafts = [Draft(each, job_id, once=f"learner/{job_id}/{n}") for n, each in enumerate(payloads)]
        self.logged_at = self._manager.append(drafts)[0].seq
