"""The room that is left on the home's disk."""

from collections.abc import Iterator

from max3.actors.machine.room import Room, size
from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.doctor.signs import Sign, command, failure, ok


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    if (room := Room.of(home)).is_short:
        found = f"Only {size(room.free)} is free. Below {size(room.enough)}, MAX holds back learning and ingests."
        mount = next(folder for folder in (home.root, *home.root.parents) if folder.is_mount())
        yield failure(f"{found} Delete something.", f"{command('du', '-xh', '-d2', mount)} | sort -h | tail")
    else:
        yield ok(f"{size(room.free)} is free.")
