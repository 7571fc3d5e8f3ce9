"""How much of the home's disk is left. Any process asks the disk itself, since a full one could hold no signal."""

import shutil
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.config.home import Home

# A new generation of a large graph is built beside the old one. A small disk can't spare that, so it goes by its size.
ENOUGH_BYTES, ENOUGH_SHARE = 1 << 30, 0.1


class Room(NamedTuple):
    free: int
    enough: int

    @classmethod
    def of(cls, home: Home) -> "Room":
        """Of a home that is yet to be made, too."""
        usage = shutil.disk_usage(next(folder for folder in (home.root, *home.root.parents) if folder.exists()))
        return cls(usage.free, min(ENOUGH_BYTES, int(ENOUGH_SHARE * usage.total)))

    @property
    def is_short(self) -> bool:
        return self.free < self.enough


def size(count: float) -> str:
    return f"{count / (1 << 30):,.1f} GB" if count >= 1 << 30 else f"{count / (1 << 20):,.1f} MB"


def is_short_of_room(home: Home) -> bool:
    return Room.of(home).is_short


def require_room(home: Home) -> None:
    """For bulk work. What is left is kept for what people say, and for forgetting."""
    if (room := Room.of(home)).is_short:
        raise MaxError(
            f"The disk is nearly full, with {size(room.free)} free, so MAX is holding that back. "
            f"Free at least {size(room.enough - room.free + (1 << 20))} on the disk of {home.root} and try again."
        )
