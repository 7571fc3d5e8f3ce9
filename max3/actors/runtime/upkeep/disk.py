"""The play for a disk that is nearly full. It never touches the log, the keys, the settings or what was set aside."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from max3.actors.learner.pace import Desk
from max3.actors.learner.studying import checkpoints
from max3.actors.machine.room import Room, size
from max3.actors.runtime.upkeep.play import Play
from max3.config.locks import lock_folder
from max3.events.upkeep import Repaired

SUBJECT = "disk"
RESERVE_BYTES = 4 << 20  # given up when the disk fills, so that the audit event and some more turns can be logged
KEPT_OF_THE_PROCESS_LOG = 16 << 10  # its end, which may say what went wrong
ABANDONED_S = 600  # an ingest's spool that is this old has no ingest
MARGIN = 1.2  # over what is enough, before it counts as over, so that a disk at the limit doesn't flap
HELD = "Learning, ingests, books and compaction are held back."


def _bytes_in(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


class Disk(Play):
    fault, every_s = "disk_nearly_full", 2

    @property
    def _reserve(self) -> Path:
        return self.home.process_log.with_name("reserve")

    def run(self) -> Iterator[Repaired]:
        room = Room.of(self.home)
        if room.is_short:
            if not self.is_unresolved(SUBJECT) and self.is_due(SUBJECT):
                yield self._relieve(room)
            elif room.free < RESERVE_BYTES:
                self._reserve.unlink(missing_ok=True)
        elif room.free >= MARGIN * room.enough:
            self._keep_a_reserve(room)
            if self.is_unresolved(SUBJECT):
                yield self.made(SUBJECT, f"{size(room.free)} is free again.", "Nothing is held back.", "repaired")

    def _keep_a_reserve(self, room: Room) -> None:
        if not self._reserve.exists() and room.free - RESERVE_BYTES >= MARGIN * room.enough:
            with suppress(OSError):
                self._reserve.write_bytes(os.urandom(RESERVE_BYTES))  # a file system may compress zeros away

    def _relieve(self, before: Room) -> Repaired:
        freed = 0
        for free in (self._free_reserve, self._free_spools, self._free_checkpoints, self._trim_process_log):
            with suppress(OSError):
                freed += free(before)
        diagnosis = f"Only {size(before.free)} was free, and MAX needs {size(before.enough)}."
        repair = f"Freed {size(freed)} of MAX's own temporary files." if freed else "MAX had nothing to spare."
        if not Room.of(self.home).is_short:
            return self.made(SUBJECT, diagnosis, repair, "repaired")
        remedy = (
            f"The disk is nearly full, so MAX is holding back learning and ingests. "
            f"Free some space, until {size(MARGIN * before.enough)} is left on the disk of its home."
        )
        return self.made(SUBJECT, diagnosis, f"{repair} {HELD}", "contained", remedy)

    def _free_reserve(self, room: Room) -> int:
        """Only at the very end, or whatever is filling the disk would take this too."""
        if room.free >= RESERVE_BYTES:
            return 0
        freed = _bytes_in(self._reserve)
        self._reserve.unlink()
        return freed

    def _free_spools(self, room: Room) -> int:
        freed = 0
        for spool in (self.home.cache / "ingest").iterdir():
            if time.time() - (stat := spool.stat()).st_mtime > ABANDONED_S:
                spool.unlink()
                freed += stat.st_size
        return freed

    def _free_checkpoints(self, room: Room) -> int:
        """They only save the learner some work. A job at work holds the lock, and keeps its own."""
        (desk := Desk(self.home).folder).mkdir(exist_ok=True)
        if (lock := lock_folder(desk)) is None:
            return 0
        try:
            freed = _bytes_in(folder := checkpoints(self.home))
            shutil.rmtree(folder)
            return freed
        finally:
            os.close(lock)

    def _trim_process_log(self, room: Room) -> int:
        """In place, since every process of MAX has it open."""
        with self.home.process_log.open("r+b") as log:
            if (excess := log.seek(0, os.SEEK_END) - KEPT_OF_THE_PROCESS_LOG) <= 0:
                return 0
            log.seek(excess)
            end = log.read(KEPT_OF_THE_PROCESS_LOG)
            log.seek(0)
            log.truncate(log.write(end))
            return excess
