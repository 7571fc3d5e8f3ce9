"""The camera, faces and objects. Call `require_engines` before importing any module here but `matching`."""

import os
from pathlib import Path

from max3.config.errors import MaxError
from max3.config.extras import require_extra
from max3.config.models import Model
from max3.config.settings import Settings


def detr(settings: Settings) -> Model:
    return Model(
        "detr", settings.models.detr, ("config.json", "preprocessor_config.json", "model.safetensors"), "--vision"
    )


def fetch(settings: Settings) -> Path:
    """DETR's folder. A face pack is never fetched: its licence is for the user to accept."""
    return detr(settings).obtain()


def require_engines() -> None:
    require_extra("vision")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # or each try at a lost camera would add to the process log
    try:
        import cv2
    except ImportError as error:
        library = str(error).partition(":")[0]
        raise MaxError(
            f"OpenCV could not load ({library}). On Debian or Ubuntu, run `sudo apt install libgl1 libglib2.0-0`."
        ) from None
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    cv2.setNumThreads(1)
