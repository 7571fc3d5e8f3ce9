"""Keep a net level with the world graph while nobody is talking, and answer from it."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from max3.actors.exchange.net.learned import Learned
from max3.actors.exchange.tuning.knobs import Dials
from max3.actors.learner import guessing, mapping, timetable
from max3.actors.learner.asking import wish_in
from max3.actors.learner.history import History
from max3.actors.learner.predicting import predict_by_name
from max3.actors.learner.report import EmbeddingMap, LearnerStatus, Predicted, Study, Tuned
from max3.actors.learner.standing import status_of
from max3.actors.learner.timetable import FEWEST_FACTS, FEWEST_TO_TUNE, LONG_QUIET_S, Lesson
from max3.actors.learner.tutor import Tutor
from max3.actors.machine.quiet import is_resting, quiet_for
from max3.actors.machine.room import is_short_of_room, require_room
from max3.actors.manager import Manager, Runtime, Setup, concurrent
from max3.actors.turn import Turn
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.envelope import Draft, Event, new_id
from max3.events.knowledge import RowsAdded
from max3.events.learning import Change, SeedChosen, SettingReverted

T = TypeVar("T")
MOST_WAITERS = 64
SEEDS = 1 << 30
KEPT_OPEN_S = 120  # after a guess; the starter knowledge's net takes 200 MB, and half a second to open


class Learner(Manager):
    """It has no `cache` for a replay to discard: a net is no part of the digest, and can take long to train again."""

    name = "learner"
    folds = (*History.folds, *Dials.folds)

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._history, self._tutor, self._wanted = History(), Tutor(self), setup.settings.learner
        self._dials, self._may_tune = Dials(setup), self._wanted.tune and not setup.settings.no_autonomy
        self._stirred_at = time.monotonic()  # a start or an ingest is no lull either
        self._used_at, self._drawing = 0.0, threading.Lock()
        self._waiters: deque[str] = deque(maxlen=MOST_WAITERS)

    def fold(self, event: Event) -> None:
        self._history.fold(event)
        self._dials.fold(event)
        if isinstance(event.payload, RowsAdded):
            self._stirred_at = time.monotonic()

    def settle(self) -> None:
        self._tutor.check()

    def verify(self) -> None:
        self._tutor.check(thoroughly=True)

    def close(self) -> None:
        self._tutor.stop()

    def tick(self) -> None:
        history, tutor = self._history, self._tutor
        if (learned := tutor.serving.learned) and time.monotonic() - self._used_at > KEPT_OPEN_S:
            learned.release()
        if self._is_busy() or not self._wanted.background or is_resting(self.setup.home):
            return
        if is_short_of_room(self.setup.home):
            return
        lesson = self._lesson()
        if time.monotonic() < tutor.retry_at:
            if tutor.failure:
                raise MaxError(f"Learning failed, and will be tried again. {tutor.failure}")
            return
        quiet_s = min(quiet_for(self.setup.home), time.monotonic() - self._stirred_at)
        if lesson:
            lull_s = self._dials.setup().settings.learner.lull_s
            if quiet_s >= max(lesson.quiet_s, lull_s) and history.rows_after(0) >= FEWEST_FACTS:
                self._study(lesson)
        elif self._may_tune and quiet_s >= LONG_QUIET_S and learned and timetable.is_time_to_tune(history):
            change = learned.notes.facts >= FEWEST_TO_TUNE and timetable.next_change(history, learned.notes)
            if change:
                tutor.tune(new_id(), change, self._trial_seed())

    def _lesson(self) -> Lesson | None:
        position, learned = self._tutor.serving
        return timetable.next_lesson(self._history, position, learned.notes if learned else None)

    def _is_busy(self) -> bool:
        """It also calls off a job that events have overtaken."""
        tutor = self._tutor
        if job := tutor.job:
            is_stale = job.lesson.adoptions != tuple(self._history.adoptions) if job.lesson else self._lesson()
            if is_stale:
                tutor.desk.dismiss()
        return bool(job) or self._history.position < tutor.logged_at

    def _study(self, lesson: Lesson) -> None:
        if self._history.seed is None:
            self.append([Draft(SeedChosen(seed=secrets.randbelow(SEEDS)), new_id(), once="learner/seed")])
            self.catch_up()
        assert self._history.seed is not None
        self._tutor.study(lesson, self._history.seed, self._history.studied)

    def _trial_seed(self) -> int:
        return (self._history.seed or 0) + len(self._history.trials)

    def status(self) -> LearnerStatus:
        is_busy = self._is_busy()
        return status_of(self.setup, self._history, self._tutor, self._lesson(), is_busy)

    def train(self, key: str) -> LearnerStatus:
        """Learn without waiting for a lull. The caller asks again and again, with one key, while it is `behind`."""
        self._hurry(key)
        if not self._is_busy() and (lesson := self._lesson()):
            self._study(lesson)
        return self.status()

    def tune(self, key: str) -> Tuned:
        """Try a setting, after any learning that is due. The caller asks again until it gets the trial."""
        if key in self._history.trials:
            return Tuned(trial=self._history.trials[key], status=self.status())
        if not self.train(key).behind and not self._is_busy():
            notes = self._learned().notes
            if notes.facts < FEWEST_TO_TUNE:
                raise MaxError(f"Tuning needs {FEWEST_TO_TUNE} facts, and there are {notes.facts}. Ingest some more.")
            if not (change := timetable.next_change(self._history, notes)):
                raise MaxError("Every neighbouring setting has been tried on this graph. Try again when it has grown.")
            self._tutor.tune(key, change, self._trial_seed())
        return Tuned(trial=None, status=self.status())

    def _hurry(self, key: str) -> None:
        self.setup.home.require_writable()
        require_room(self.setup.home)
        if key not in self._waiters:
            self._waiters.append(key)
            self._tutor.failure = None  # it came before this caller did
        elif self._tutor.failure:
            raise MaxError(f"Learning failed. {self._tutor.failure}")
        self._tutor.desk.hurry()

    def rollback(self, key: str) -> Change:
        """Undo the latest change that still stands. A retry, with the same key, undoes no second one."""
        self.setup.home.require_writable()
        if key in self._history.reverted:
            return self._history.reverted[key]
        if not self._history.adoptions:
            raise MaxError("The learner has changed no setting, so there is nothing to undo. See `max3 learn status`.")
        last = self._history.adoptions[-1]
        self.append([Draft(SettingReverted(change=last.change), key, last.id, once=f"learner/{last.id}/reverted")])
        return last.change

    def folder(self) -> str:
        """Of the serving net."""
        return str(self._learned().folder)

    def studies(self) -> list[Study]:
        return list(self._history.studies)

    @concurrent
    def embedding_map(self) -> EmbeddingMap:
        """Empty until it has learned. It is drawn aside at the first asking, and kept until there is a new net."""
        with self._drawing:
            if not (learned := self._tutor.serving.learned):
                return EmbeddingMap()
            path = self.setup.home.learner / "map.json"
            with suppress(OSError, ValueError):
                if (kept := EmbeddingMap.model_validate_json(path.read_bytes())).net == learned.folder.name:
                    return kept
            drawn = self.runtime.aside(mapping.draw, learned.folder)
            with suppress(OSError):  # on a full disk it is drawn again next time
                path.write_text(drawn.model_dump_json(), "utf-8")
            return drawn

    def predict(self, subject: str, relation: str, count: int, reverse: bool) -> Predicted:
        learned = self._learned()
        try:
            return self._checked(lambda: predict_by_name(learned, subject, relation, count, reverse))
        except MaxError as error:
            behind = " Newer facts are not learned yet: run `max3 learn train`." if self._lesson() else ""
            raise MaxError(f"{error}{behind}") from None

    def respond(self, turn: Turn) -> Answer | None:
        """None if the turn turns out not to be for the learner."""
        wish, learned, is_behind = wish_in(turn.text), self._tutor.serving.learned, self._lesson() is not None
        if wish is None:
            return None
        if learned:
            return self._checked(lambda: guessing.respond(learned, turn, wish, is_behind))
        excuse = "read_only" if self.setup.home.read_only else "not_learned" if self._wanted.background else "off"
        return guessing.excuse(turn, wish, excuse if self._history.rows_after(0) >= FEWEST_FACTS else "not_grounded")

    def _learned(self) -> Learned:
        if learned := self._tutor.serving.learned:
            return learned
        if self.setup.home.read_only:
            raise MaxError("This home is a read-only replay, and does no learning. Use its parent.")
        if self._lesson():
            raise MaxError("The learner has not finished learning yet. Run `max3 learn train`, which waits for it.")
        raise MaxError("The learner is not grounded yet: it has no facts to learn from. Add some with `max3 ingest`.")

    def _checked(self, action: Callable[[], T]) -> T:
        """A failure may mean that the net's files went bad while it served."""
        self._used_at = time.monotonic()
        try:
            return action()
        except MaxError:
            raise
        except Exception:
            self._tutor.check(thoroughly=True)
            if self._tutor.serving.learned:
                raise
            raise MaxError(
                "The learner's files were damaged, so it will learn again. See `max3 learn status`."
            ) from None
