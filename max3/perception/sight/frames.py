"""Frames, from a camera or from a picture's file."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from max3.config.errors import MaxError

Frame = NDArray[np.uint8]  # height, width, and blue, green and red
BUFFERED = 4  # frames that a device keeps from when it was last read, however long ago that was
WARM_UP = 15  # frames that a device takes to set its exposure
LONGEST_SIDE = 1920  # pixels: both engines shrink a frame further anyway


def read_picture(path: Path) -> Frame:
    if not path.is_file():
        raise MaxError(f"There is no file {path}. Check the path.")
    try:
        frame = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:  # it is empty, or vast
        frame = None
    if frame is None:
        raise MaxError(f"{path} is not a picture that can be read. Give a JPEG or a PNG.")
    return _fitted(frame)


def _fitted(frame: Frame) -> Frame:
    if (scale := LONGEST_SIDE / max(frame.shape)) < 1:
        size = [max(1, round(side * scale)) for side in frame.shape[1::-1]]
        frame = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
    return frame


def _source(camera: int | str) -> int | Path:
    """OpenCV would also take a URL or a pipeline, and so reach the network."""
    if isinstance(camera, int) or camera.isdecimal():
        return int(camera)
    if not Path(camera).expanduser().is_absolute():
        raise MaxError(
            "Bad setting vision.camera: give a number, or the absolute path of a device or a video file, never a URL. "
            "Then run `max3 down`."
        )
    return Path(camera).expanduser()


class Camera:
    """It is opened by the first read, and again by the read after one that failed. A video plays in a loop."""

    def __init__(self, camera: int | str, clock: Callable[[], float] = time.monotonic) -> None:
        self._source, self._clock = _source(camera), clock
        self._capture: Any = None
        self._began: float | None = None

    def read(self) -> Frame:
        """What it sees now."""
        try:
            is_read, frame = self._read()
        except cv2.error:
            is_read = False
        if not is_read:
            self.release()
            raise MaxError(
                f"The camera ({self._source}) gives no picture. Plug it in, or correct vision.camera and run "
                "`max3 down`."
            )
        return _fitted(frame)

    def _read(self) -> tuple[bool, Any]:
        source, stale = self._source, BUFFERED
        if isinstance(source, Path) and not (source.is_file() or source.is_char_device()):
            return False, None
        if self._capture is None:
            self._capture, stale = cv2.VideoCapture(source if isinstance(source, int) else str(source)), WARM_UP
        if isinstance(source, Path) and source.is_file():
            self._seek()
        elif not all(self._capture.grab() for _ in range(stale)):
            return False, None
        return self._capture.read()  # type: ignore[no-any-return]

    def _seek(self) -> None:
        self._began = self._clock() if self._began is None else self._began
        count, rate = self._capture.get(cv2.CAP_PROP_FRAME_COUNT), self._capture.get(cv2.CAP_PROP_FPS)
        if count > 1:
            self._capture.set(cv2.CAP_PROP_POS_FRAMES, int((self._clock() - self._began) * rate) % int(count))
        else:  # a still, or a stream with no index, gives its first frame
            self._capture.open(str(self._source))

    def release(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None
