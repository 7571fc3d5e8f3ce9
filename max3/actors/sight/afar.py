"""The watch role: another node finds the things in a picture, and reads the camera if that is attached there."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from max3.actors.runtime.roles.away import Away, AwayError
from max3.actors.sight.eyes import KEEP_DETECTOR_S, Eyes
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.settings import Models, Settings, Vision
from max3.perception.sight import require_engines
from max3.perception.sight.matching import Print

if TYPE_CHECKING:
    from max3.perception.sight.frames import Frame
    from max3.perception.sight.objects import Thing

CALL_S = 90  # for DETR's first load on a slow machine; a lost node is noticed in seconds


class Watcher:
    """On the node. It is given no member's prints, and its camera's frames never leave it."""

    def __init__(self, models: Models, vision: Vision) -> None:
        require_engines()
        settings = Settings.model_construct(models=models, vision=vision)  # whatever that node's environment says
        self._eyes = Eyes(settings, time.monotonic)
        self._frame: Frame | None = None

    def grab(self) -> None:
        self._eyes.tidy()
        self._frame = self._eyes.frame()

    def _grabbed(self) -> "Frame":
        return self._eyes.frame() if self._frame is None else self._frame

    def prints(self, pack: str | None) -> list[Print]:
        if self._eyes.faces().pack != pack:
            raise MaxError("models.faces is another pack there. Copy this machine's to the same path.")
        return self._eyes.prints(self._grabbed())

    def things(self, picture: "Frame | None") -> "list[Thing]":
        return self._eyes.things(self._grabbed() if picture is None else picture)


class FarEyes(Eyes):
    """With no watch node and the camera here, they are plain eyes. A frame of None is one that is held there."""

    def __init__(self, home: Home, settings: Settings, clock: Callable[[], float]) -> None:
        super().__init__(settings, clock)
        self._away = Away(home, "watch", partial(Watcher, settings.models, settings.vision))
        self._is_camera_away = settings.vision.on_watch_node
        self._used_at: float | None = None

    def _there(self, method: str, *args: Any) -> Any:
        self._used_at = self._clock()
        return self._away.call(method, *args, within_s=CALL_S)

    def view(self) -> "Frame | None":
        if not self._is_camera_away:
            return self.frame()
        try:
            self._there("grab")
        except AwayError as error:
            self.camera_problem = f"The camera is on the watch node, and is unavailable. {error}"
            raise MaxError(self.camera_problem) from None
        self.camera_problem, self.frames = None, self.frames + 1
        return None

    def prints(self, frame: "Frame | None") -> list[Print]:
        return list(self._there("prints", self.pack)) if frame is None else super().prints(frame)

    def things(self, frame: "Frame | None", may_leave: bool = False) -> "list[Thing]":
        if frame is None:
            return list(self._there("things", None))
        if may_leave:
            with suppress(AwayError):
                return list(self._there("things", frame))
        return super().things(frame)

    def release(self) -> None:
        """Ending its process there needs no answer from the node, and frees the camera."""
        super().release()
        self._away.close()
        self._used_at = None

    def tidy(self) -> None:
        super().tidy()
        if self._used_at is not None and self._clock() - self._used_at > KEEP_DETECTOR_S:
            self._away.close()
            self._used_at = None
