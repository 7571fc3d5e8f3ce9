"""Find the serving net from another manager, which must not open the learner's cache: that may discard it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from max3.config.home import Home
from max3.storage.cache import Stamp

SERVING = "serving"


class Served(NamedTuple):
    position: int
    folder: Path


def served(home: Home) -> Served | None:
    with suppress(OSError, ValidationError):
        stamp = Stamp.model_validate_json((home.learner / SERVING / "stamp.json").read_bytes())
        return next((Served(stamp.position, home.learner / SERVING / part) for part in stamp.parts), None)
    return None
