"""A projection on disk: immutable parts, and a stamp that says which moment of which log they hold."""

import os
import shutil
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from max3.events.envelope import new_id
from max3.events.registry import Record
from max3.storage import durable
from max3.storage.log.reader import LogReader


class Stamp(Record):
    version: str
    position: int
    event_id: str | None
    parts: dict[str, dict[str, int]]  # part -> file -> CRC32


def _checksums(part: Path) -> dict[str, int]:
    found = {}
    for path in filter(Path.is_file, part.rglob("*")):
        crc = 0
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                crc = zlib.crc32(chunk, crc)
        found[str(path.relative_to(part))] = crc
    return found


class Cache:
    """A part is built aside and counts only once the stamp names it, so a kill can't leave one half made."""

    def __init__(self, folder: Path, version: str, log: LogReader) -> None:
        self.folder, self._version, self._log = folder, version, log
        self._path = folder / "stamp.json"
        self.stamp = self._load()

    def _load(self) -> Stamp | None:
        """The stamp, if it fits this code, this log and every byte on disk. The engines crash on bad files."""
        try:
            stamp = Stamp.model_validate_json(self._path.read_bytes())
            fits = stamp.version == self._version and stamp.event_id == self._log.id_at(stamp.position)
            if fits and self._matches(stamp):
                return stamp
        except (OSError, ValidationError):
            pass
        self.discard()
        return None

    def _matches(self, stamp: Stamp) -> bool:
        return all(_checksums(self.folder / part) == files for part, files in stamp.parts.items())

    def is_sound(self) -> bool:
        return not self.stamp or self._matches(self.stamp)

    @property
    def position(self) -> int:
        return self.stamp.position if self.stamp else 0

    @property
    def parts(self) -> list[Path]:
        return [self.folder / name for name in self.stamp.parts] if self.stamp else []

    def is_present(self) -> bool:
        """A quick look, for while MAX runs."""
        stamp = self.stamp
        files = [f"{part}/{file}" for part, files in stamp.parts.items() for file in files] if stamp else []
        whole = not stamp or all(os.access(f"{self.folder}/{file}", os.R_OK) for file in (self._path.name, *files))
        return whole or stamp is not self.stamp  # or else it was replaced just now

    def new_part(self, prefix: str) -> Path:
        part = self.folder / f"{prefix}-{new_id()}"
        part.mkdir(parents=True)
        return part

    def publish(self, position: int, parts: Collection[Path]) -> None:
        """Make these parts the whole cache."""
        self.stamp_with(position, parts)
        self.sweep()

    def stamp_with(self, position: int, parts: Collection[Path]) -> None:
        """The parts aren't synced: the checksums catch what a power cut loses."""
        known = self.stamp.parts if self.stamp else {}
        files = {part.name: known.get(part.name) or _checksums(part) for part in parts}
        stamp = Stamp(version=self._version, position=position, event_id=self._log.id_at(position), parts=files)
        durable.replace(self._path, stamp.model_dump_json().encode())
        self.stamp = stamp

    def sweep(self) -> None:
        """Remove whatever the stamp doesn't name. A failure is raised, since a part may hold erased text."""
        for path in set(filter(Path.is_dir, self.folder.glob("*"))) - set(self.parts):
            with suppress(FileNotFoundError):
                shutil.rmtree(path)

    def discard(self) -> None:
        self.stamp = None
        shutil.rmtree(self.folder, ignore_errors=True)
