"""What the voice loop asks of the speak node."""

from base64 import b64decode
from collections.abc import Sequence

from max3.actors.runtime.roles.board import Board
from max3.actors.runtime.roles.report import Voicing
from max3.events.voice import Tuning
from max3.interfaces.connection import Connection


class RolesClient:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def voiced(self, user: str, cited: Sequence[str], text: str, tuning: Tuning) -> tuple[int, bytes] | None:
        """A phrase's rate and its little-endian float32 samples, or None if the caller is to make them."""
        if not text.strip() or not Board(self._connection.home).node_of("speak"):
            return None
        request = Voicing.parse({"user": user, "text": text, "tuning": tuning, "cited": cited})
        found = self._connection.call_if_running("roles.voice", request.model_dump())
        return (found["rate"], b64decode(found["samples"])) if found else None
