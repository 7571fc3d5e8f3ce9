"""Watch the camera between turns, enrol faces, and look when asked."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from max3.actors.machine.quiet import quiet_for
from max3.actors.manager import Manager, Runtime, Setup, concurrent
from max3.actors.sight.afar import FarEyes
from max3.actors.sight.album import Album
from max3.actors.sight.presence import Presence
from max3.actors.sight.report import Face, Scene, SightStatus, State, Thing
from max3.actors.sight.wording import REPLIES
from max3.actors.sight.yielding import await_quiet, is_yielding, poses
from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.events.envelope import Draft, Event, new_id
from max3.events.privacy import Erased
from max3.events.sight import CameraSwitched, FaceEnrolled
from max3.perception.sight.matching import Print, check_enrolment, recognised

if TYPE_CHECKING:
    from max3.perception.sight.frames import Frame

T = TypeVar("T")
# Seconds between frames. Each is a little short of a whole number of ticks, so that it never waits for one more.
PERIODS_S = {"ambient": 2.9, "conversation": 0.9}
CONVERSATION_S = 30  # after a turn, when another is likely


class Sight(Manager):
    name = "sight"
    folds = (*Album.folds, *Presence.folds, CameraSwitched)
    clock = staticmethod(time.monotonic)

    @staticmethod
    def is_wanted(settings: Settings) -> bool:
        return settings.vision.enabled or settings.models.faces is not None

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._vision = setup.settings.vision
        self._album, self._presence = Album(), Presence(self.clock)
        self._eyes = FarEyes(setup.home, setup.settings, self.clock)
        self._is_asleep = False
        self._enrolling: list[str] = []
        self._job: Future[None] | None = None
        self._glanced_at = self.clock()  # so a `sight sleep` that starts MAX comes before the first frame

    def fold(self, event: Event) -> None:
        self._album.fold(event)
        self._presence.fold(event)
        if isinstance(event.payload, CameraSwitched):
            self._is_asleep = event.payload.asleep
        elif isinstance(event.payload, Erased):
            self._presence.keep(self._album.enrolled().values())

    def close(self) -> None:
        self._eyes.close()

    @concurrent
    def state(self) -> State:
        if not self._vision.enabled or self.setup.home.read_only:
            return "off"
        if self._is_asleep:
            return "dormant"
        if self._enrolling:
            return "enrolment"
        return "conversation" if quiet_for(self.setup.home) < CONVERSATION_S else "ambient"

    def tick(self) -> None:
        """Presence is logged here, between folds, so that an erasure can't miss an event about its member."""
        self._presence.keep(enrolled := set(self._album.enrolled().values()))
        if drafts := [
            Draft(change, new_id(), owner=member, derived_from=self._album.enrolments(member), once=new_id())
            for member, change in self._presence.changes().items()
            if member in enrolled
        ]:
            self.append(drafts)
        if self._job is None or self._job.done():
            last, self._job = self._job, self._eyes.start(self._watch)
            if last:
                last.result()
        if problem := self._eyes.camera_problem or self._eyes.pack_problem:
            raise MaxError(problem)  # which `max3 status` shows

    def _watch(self) -> None:
        if is_yielding(self.setup.home):
            return
        self._eyes.tidy()
        if (period := PERIODS_S.get(self.state())) and self.clock() - self._glanced_at >= period:
            self._glance()

    def _glance(self) -> None:
        self._glanced_at = self.clock()
        faces = self._eyes.faces_if_any()
        try:
            frame = self._frame()
        except MaxError:  # it is kept as the camera's problem, and to the log a lost camera is an empty room
            self._presence.saw(())
            return
        if not is_yielding(self.setup.home):  # loading and reading take a while
            self._note(self._named(self._eyes.prints(frame)) if faces and self._album.gallery(faces.pack) else ())

    def _note(self, faces: Sequence[Face]) -> None:
        enrolled = self._album.enrolled()
        self._presence.saw([enrolled[face.member] for face in faces if face.member in enrolled])

    def _frame(self) -> "Frame | None":
        """The only way to the camera."""
        if (state := self.state()) in ("off", "dormant"):
            raise MaxError(REPLIES["replayed" if self.setup.home.read_only else state])
        return self._eyes.view()

    def _named(self, prints: Sequence[Print]) -> tuple[Face, ...]:
        sure = self._vision.threshold + self._vision.margin
        matches = recognised(prints, self._album.gallery(self._eyes.pack), self._vision)
        return tuple(Face(member=name, score=round(score, 3), is_sure=score >= sure) for name, score in matches)

    def _names(self, members: set[str]) -> list[str]:
        return sorted(name for name, member in self._album.enrolled().items() if member in members)

    @concurrent
    def in_view(self) -> list[str]:
        return self._names(self._presence.in_view())

    @concurrent
    def status(self) -> SightStatus:
        self._eyes.run(self._check)
        eyes, usable = self._eyes, self._album.gallery(self._eyes.pack)
        problems = [eyes.camera_problem, eyes.pack_problem]
        problems += [REPLIES["other_pack"].format(name=name) for name in self._album.enrolled() if name not in usable]
        return SightStatus(
            state=self.state(),
            present=tuple(self._names(self._presence.present())),
            enrolled=tuple(sorted(usable)),
            frames=eyes.frames,
            problems=tuple(dict.fromkeys(filter(None, problems if eyes.pack else problems[:2]))),
        )

    def _check(self) -> None:
        """So that a status just after a start has what is wrong."""
        self._eyes.faces_if_any()
        if self.state() in PERIODS_S and not self._eyes.frames and not is_yielding(self.setup.home):
            self._glance()

    @concurrent
    def switch(self, asleep: bool) -> None:
        """On return a camera that was put to sleep has been released."""
        if asleep != self._is_asleep:
            self.append([Draft(CameraSwitched(asleep=asleep), new_id(), once=new_id())])
            self.catch_up()
        if asleep:
            self._eyes.run(self._eyes.release)
            self._presence.go_blind()

    def _between_turns(self, job: Callable[[], T]) -> T:
        await_quiet(self.setup.home)
        return self._eyes.run(job)

    @concurrent
    def portraits(self, name: str, files: Sequence[str]) -> FaceEnrolled:
        """Checked, and for the orchestrator to log. Given no files, it uses the camera."""
        self.setup.home.require_writable()
        faces = self._between_turns(self._eyes.faces)
        found = {file: self._between_turns(partial(faces.portrait, Path(file))) for file in files}
        if not files:
            self._enrolling.append(name)
            try:
                found = poses(self.setup.home, partial(self._eyes.run, lambda: self._eyes.prints(self._frame())))
            finally:
                self._enrolling.remove(name)
        check_enrolment(found, name, self._album.gallery(faces.pack), self._vision)
        return FaceEnrolled(pack=faces.pack, vectors=tuple(tuple(row.astype(float).round(5)) for row in found.values()))

    @concurrent
    def identify(self, file: str) -> tuple[Face, ...]:
        return self._between_turns(lambda: self._named(self._eyes.faces().prints(self._eyes.picture(file))))

    @concurrent
    def look(self, file: str | None, is_an_adults: bool = False) -> Scene:
        return self._between_turns(partial(self._scene, file, may_leave=is_an_adults and file is not None))

    @concurrent
    def look_for_turn(self, for_people: bool) -> tuple[Scene, list[str]]:
        """With the ID of an enrolment of each member in it."""
        scene, enrolled = self._eyes.run(partial(self._scene, None, for_people)), self._album.enrolled()
        members = (enrolled.get(face.member or "") for face in scene.faces)
        return scene, [key for member in members for key in self._album.enrolments(member)[:1]]

    def _scene(self, file: str | None, for_people: bool = False, may_leave: bool = False) -> Scene:
        """If only people matter, a face spares loading the detector."""
        frame, pack = self._eyes.picture(file) if file else self._frame(), self._eyes.faces_if_any()
        faces = self._named(self._eyes.prints(frame)) if pack else ()
        things = [] if for_people and faces else self._eyes.things(frame, may_leave and not faces)
        return Scene(things=tuple(Thing(**thing._asdict()) for thing in things), faces=faces)
