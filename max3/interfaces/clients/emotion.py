"""Emotion's part of the Python client: `Resident().emotion`."""

from max3.actors.emotion.report import Correct, Feel, Reading
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection


class EmotionClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def feel(self, text: str, *, user: str | None = None) -> Reading:
        """The feeling in a text, with that member's corrections. Nothing is logged."""
        request = Feel.parse({"text": text, "user": self._user if user is None else user})
        return Reading(**self._connection.call("emotion.feel", request.model_dump()))

    def correct(self, text: str, feeling: str, *, user: str | None = None) -> Reading:
        """Teach what a member means by such words, and read them again. `feeling` is a label, a shade or "tired"."""
        fields = {"text": text, "feeling": feeling, "user": self._user if user is None else user}
        request = Correct.parse(fields | {"correlation_id": new_id()})
        return Reading(**self._connection.call("emotion.correct", request.model_dump()))
