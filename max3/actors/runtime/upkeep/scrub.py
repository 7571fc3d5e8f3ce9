"""Check a projection's files against its stamp from outside, without opening it or troubling its manager."""

import time
from pathlib import Path

from pydantic import ValidationError

from max3.storage.cache import STAMP, Stamp, checksum
from max3.storage.flaws import Flaw

REREAD_S = 3600  # a file is read when it changes, and otherwise only this often, for bytes that rot unannounced


class Scrub:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sound: set[tuple[str, int, int, int]] = set()  # each file, its CRC32, its size and when it changed
        self._began = time.monotonic()

    def flaw(self) -> Flaw | None:
        """One that has no stamp has none: it is yet to be built, and its manager sees a stamp go."""
        if time.monotonic() - self._began > REREAD_S:
            self._sound, self._began = set(), time.monotonic()
        try:
            stamped = (self.folder / STAMP).read_bytes()
            found = self._compare(Stamp.model_validate_json(stamped))
            return found if found and stamped == (self.folder / STAMP).read_bytes() else None  # or it was replaced
        except FileNotFoundError:
            return None
        except (OSError, ValidationError):
            return "unstamped"

    def _compare(self, stamp: Stamp) -> Flaw | None:
        sound = set()
        for part, files in stamp.parts.items():
            for file, crc in files.items():
                try:
                    stat = (path := self.folder / part / file).stat()
                    state = str(path), crc, stat.st_size, stat.st_ctime_ns
                    if state not in self._sound and checksum(path) != crc:
                        return "altered"
                except OSError:
                    return "missing"
                sound.add(state)
        self._sound = sound
        return None
