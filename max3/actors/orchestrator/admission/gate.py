"""Turns run side by side, but one that erases runs alone, so that no reply can repeat what it is erasing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside = 0
        self._closer: int | None = None  # the thread that is alone inside, or is about to be

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self._closer is None)
            self._inside += 1
        try:
            yield
        finally:
            with self._changed:
                self._inside -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        self._close()
        try:
            yield
        finally:
            self._open()

    @contextmanager
    def reopened(self) -> Iterator[None]:
        """Let other turns by during a long wait. It does nothing for a caller that is not alone."""
        if was_alone := self._closer == threading.get_ident():
            self._open()
        try:
            yield
        finally:
            if was_alone:
                self._close()

    def _close(self) -> None:
        """It closes first and then waits, so that a stream of turns can't keep it out."""
        with self._changed:
            self._changed.wait_for(lambda: self._closer is None)
            self._closer = threading.get_ident()
            self._changed.wait_for(lambda: not self._inside)

    def _open(self) -> None:
        with self._changed:
            self._closer = None
            self._changed.notify_all()
