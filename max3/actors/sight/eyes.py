"""The one thread that touches frames, at low priority, and the engines, which it loads at their first use."""

import gc
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from max3.actors.machine.priority import BACKGROUND_NICENESS, give_back_memory
from max3.actors.runtime.upkeep.watching.work import waiting
from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.perception.sight import require_engines
from max3.perception.sight.matching import Print

if TYPE_CHECKING:
    from max3.perception.sight.faces import Faces
    from max3.perception.sight.frames import Camera, Frame
    from max3.perception.sight.objects import Detector, Thing

T = TypeVar("T")
LONGEST_JOB_S = 600  # it may wait for a quiet moment, and then load a model at low priority
KEEP_DETECTOR_S = 300  # long enough for the next question, and its memory is not held all day
RETRY_PACK_S = 30  # a bad pack may be read to its end before it fails


class Eyes:
    """Only `start`, `run` and `close` may be called from another thread."""

    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        self._settings, self._clock = settings, clock
        # Linux keeps a priority for each thread, so the actor's queries are still answered at once.
        self._thread = ThreadPoolExecutor(1, "sight", os.nice, (BACKGROUND_NICENESS,))
        self._camera: Camera | None = None
        self._faces: Faces | None = None
        self._detector: Detector | None = None
        self._detected_at = self._pack_failed_at = 0.0
        self.pack: str | None = None
        self.pack_problem: str | None = None
        self.camera_problem: str | None = None
        self.frames = 0

    def start(self, job: Callable[[], T]) -> Future[T]:
        return self._thread.submit(job)

    def run(self, job: Callable[[], T]) -> T:
        with waiting(LONGEST_JOB_S):
            return self.start(job).result()

    def close(self) -> None:
        self.run(self.release)
        self._thread.shutdown()

    def frame(self) -> "Frame":
        try:
            if self._camera is None:
                require_engines()
                from max3.perception.sight.frames import Camera

                self._camera = Camera(self._settings.vision.camera, self._clock)
            frame = self._camera.read()
        except MaxError as error:
            self.camera_problem = str(error)
            raise
        self.camera_problem, self.frames = None, self.frames + 1
        return frame

    def picture(self, file: str) -> "Frame":
        require_engines()
        from max3.perception.sight.frames import read_picture

        return read_picture(Path(file))

    def release(self) -> None:
        self.camera_problem = None
        if self._camera:
            self._camera.release()

    def faces(self) -> "Faces":
        if self._faces is None:
            require_engines()
            from max3.perception.sight.faces import Faces

            self._faces = Faces(self._settings.models.faces)
            self.pack, self.pack_problem = self._faces.pack, None
        return self._faces

    def faces_if_any(self) -> "Faces | None":
        """Without a pack MAX still sees things."""
        is_too_soon = self.pack_problem and self._clock() - self._pack_failed_at < RETRY_PACK_S
        if self._settings.models.faces is None or is_too_soon:
            return None
        try:
            return self.faces()
        except MaxError as error:
            self.pack_problem, self._pack_failed_at = str(error), self._clock()
            return None

    def prints(self, frame: "Frame") -> list[Print]:
        return self.faces().prints(frame)

    def things(self, frame: "Frame") -> "list[Thing]":
        from max3.perception.sight.objects import Detector

        self._detector = self._detector or Detector(self._settings)
        self._detected_at = self._clock()
        return self._detector.things(frame)

    def tidy(self) -> None:
        if self._detector and self._clock() - self._detected_at > KEEP_DETECTOR_S:
            self._detector = None
            gc.collect()
            give_back_memory()
