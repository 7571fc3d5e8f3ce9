"""The job that trains. It appends nothing: it leaves a net in a folder, and says what there is to log."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.exchange.net.catalogue import write_catalogue
from max3.actors.exchange.net.learned import ENTITY, NET, NOTES, VECTORS, Learned
from max3.actors.exchange.net.notes import Notes
from max3.actors.learner import wondering
from max3.actors.learner.afar import Pupil
from max3.actors.learner.history import changes_for
from max3.actors.learner.pace import Pace, StoppedError, at_work
from max3.actors.learner.report import SHORT_STUDY
from max3.actors.learner.syllabus import Syllabus, read_syllabus
from max3.actors.learner.timetable import Lesson, settings_with
from max3.config.home import Home
from max3.events.learning import Accuracy, Foresight, Studied, Surprise, Value, Wondered
from max3.events.registry import Record
from max3.learning import checkpoint
from max3.learning.results import Triple
from max3.learning.settings import Settings
from max3.storage.cache import Cache
from max3.storage.log.reader import LogReader
from max3.storage.symbols import write_symbols

if TYPE_CHECKING:
    from max3.learning.net import VectorAgentNet

VERSION = f"2.{checkpoint.VERSION}"  # of both caches. Raise the first part when the files beside a net change
REGROWN = 2  # a graph this many times the size that its settings were chosen for is learned from scratch
# A net can't unlearn. A small one starts again for any overruled fact, and a large one for this share of them.
OVERRULED_SHARE = 0.01
# How far the bar has come when each stage begins.
PREDICTING, LEARNING, PUBLISHING = 0.02, 0.05, 0.95


class Bookmark(Record):
    """What a checkpoint holds beside the net."""

    seed: int
    after: int
    changes: dict[str, Value]
    first_facts: int
    foresight: Foresight | None
    surprises: tuple[Surprise, ...]
    seconds: float = 0.0


class Finished(NamedTuple):
    studied: Studied
    wondered: Wondered


def checkpoints(home: Home) -> Path:
    return home.learner / "checkpoint"


def study(home: Home, job: str, lesson: Lesson, seed: int, base: Path | None, folder: Path) -> Finished | None:
    """None if it stopped early. Running it again goes on from its last checkpoint."""
    try:
        with at_work(home, job) as pace:
            return _Study(home, pace, lesson, seed).run(base, folder)
    except StoppedError:
        return None


class _Study:
    def __init__(self, home: Home, pace: Pace, lesson: Lesson, seed: int) -> None:
        self._log, self._pace, self._lesson, self._seed = LogReader(home), pace, lesson, seed
        self._home, self._cache = home, Cache(checkpoints(home), VERSION, self._log)

    def run(self, base: Path | None, folder: Path) -> Finished:
        from max3.learning.net import VectorAgentNet

        mark = self._bookmark()
        until = self._cache.position if mark else self._lesson.until  # what has come since is the next lesson
        syllabus = read_syllabus(self._log, until)
        triples = syllabus.triples()
        if not triples:
            return Finished(Studied(position=until, facts=0, symbols=0, seconds=0), Wondered())
        if mark and mark.changes == changes_for(self._lesson.adoptions, len(triples)):
            net = VectorAgentNet.load(self._cache.parts[0] / NET)
        else:
            net, mark = self._begin(syllabus, triples, base, is_new=until > self._lesson.after)
        facts, earlier, pupil = len(triples), mark.seconds, Pupil(self._home, net)
        del triples, net

        def save() -> None:
            part = self._cache.new_part("step")
            pupil.net().save(part / NET)
            (part / NOTES).write_text(
                mark.model_copy(update={"seconds": earlier + self._pace.seconds}).model_dump_json()
            )
            self._cache.publish(until, [part])

        for done in pupil.study():
            self._pace.step("Learning", LEARNING + (PUBLISHING - LEARNING) * done, save)
        self._pace.step("Publishing the vectors", PUBLISHING, save)
        net = pupil.net()
        notes = self._publish(net, syllabus, mark, facts, folder)
        wondered = Wondered()
        if mark.foresight and mark.foresight.new:
            wondered = wondering.wonder(Learned(folder), mark.surprises, self._seed + until)
        studied = Studied(
            position=until,
            facts=facts,
            symbols=notes.symbols,
            seconds=round(earlier + self._pace.seconds, 1),
            held_out=net.held_out and Accuracy(**net.held_out._asdict()),
            foresight=mark.foresight,
            changes=mark.changes,
        )
        return Finished(studied, wondered)

    def _bookmark(self) -> Bookmark | None:
        """That of the checkpoint, if it is of this lesson."""
        if not self._cache.parts:
            return None
        mark, (after, until, *_) = (
            Bookmark.model_validate_json((self._cache.parts[0] / NOTES).read_bytes()),
            self._lesson,
        )
        is_same_kind = after < self._cache.position <= until or after == self._cache.position == until
        return mark if (mark.seed, mark.after) == (self._seed, after) and is_same_kind else None

    def _begin(
        self, syllabus: Syllabus, triples: list[Triple], base: Path | None, is_new: bool
    ) -> tuple["VectorAgentNet", Bookmark]:
        from max3.learning.net import VectorAgentNet

        before, changes = Learned(base) if base else None, changes_for(self._lesson.adoptions, len(triples))
        foresight, surprises = None, tuple[Surprise, ...]()
        if is_new:
            foresight, surprises = wondering.foresee(
                before,
                syllabus.triples(self._lesson.after),
                self._seed + self._lesson.after,
                lambda done: self._pace.step("Predicting the new facts", PREDICTING + (LEARNING - PREDICTING) * done),
            )
        if before and before.notes.changes == changes and _can_go_on(before, triples):
            net, first_facts = VectorAgentNet.load(before.folder / NET), before.notes.first_facts
        else:
            settings = settings_with(Settings.for_graph(syllabus.symbols, len(triples), background=True), changes)
            net, first_facts = VectorAgentNet.for_triples(settings, seed=self._seed), len(triples)
        self._pace.step("Learning", LEARNING)
        net.add(triples)
        origin = {"seed": self._seed, "after": self._lesson.after, "changes": changes, "first_facts": first_facts}
        return net, Bookmark.model_validate(origin | {"foresight": foresight, "surprises": surprises})

    def _publish(self, net: "VectorAgentNet", syllabus: Syllabus, mark: Bookmark, facts: int, folder: Path) -> Notes:
        shutil.rmtree(folder, ignore_errors=True)  # of an attempt that was killed
        folder.mkdir(parents=True)
        net.save(folder / NET)
        write_catalogue(folder, syllabus.entities, syllabus.facts, syllabus.names)
        self._pace.step("Publishing the vectors", PUBLISHING)
        things = syllabus.entities.select(["id", "name", "category"])
        rows = pc.index_in(things["id"], pa.array(list(net.names(ENTITY)), pa.string())).to_numpy()
        write_symbols(folder / VECTORS, things, net.vectors(ENTITY)[rows])
        self._pace.step("Wondering", (1 + PUBLISHING) / 2)
        notes = Notes(
            seed=self._seed,
            changes=mark.changes,
            facts=facts,
            symbols=syllabus.symbols,
            first_facts=mark.first_facts,
            settings=net.settings.model_dump(),
            measures=syllabus.measures,
            citations=syllabus.citations,
        )
        (folder / NOTES).write_text(notes.model_dump_json())
        return notes


def _can_go_on(before: Learned, triples: list[Triple]) -> bool:
    if len(triples) > REGROWN * before.notes.first_facts:
        return False
    standing, things, relations = set(triples), before.net.names(ENTITY), before.net.names("relation")
    overruled = sum((things[s], relations[r], things[o]) not in standing for s, r, o in before.net.examples.tolist())
    return overruled <= (OVERRULED_SHARE * len(triples) if len(triples) > SHORT_STUDY else 0)
