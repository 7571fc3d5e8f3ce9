"""What has fallen due and is yet to be said to the room. One thread collects it, and another takes it."""

import threading

from max3.actors.reports import Announcement


class Bulletins:
    def __init__(self) -> None:
        self._waiting: dict[str, Announcement] = {}
        self._said: set[str] = set()
        self._lock = threading.Lock()

    def update(self, due: list[Announcement]) -> None:
        """What is no longer due has been heard, withdrawn or forgotten. But the resident gives a timer only once."""
        with self._lock:
            rung = {key: one for key, one in self._waiting.items() if one.is_delivered}
            self._waiting = rung | {one.key: one for one in due if one.key not in self._said}

    def take(self) -> Announcement | None:
        with self._lock:
            if not (key := next(iter(self._waiting), None)):
                return None
            self._said.add(key)
            return self._waiting.pop(key)

    def put_back(self, one: Announcement) -> None:
        with self._lock:
            self._said.discard(one.key)
            self._waiting[one.key] = one
