"""Emotion's part of the Python client: `Resident().emotion`."""

from collections.abc import Sequence

from max3.actors.emotion.report import Correct, Feel, Feelings, Reading
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection


class EmotionClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def feel(self, text: str, *, user: str | None = None) -> Reading:
        """The feeling in a text, with that member's corrections. Nothing is logged."""
        return self.feel_all([self.request(text, user=user)])[0]

    def request(self, text: str, *, user: str | None = None) -> Feel:
        """Checked, for `feel_all`."""
        return Feel.parse({"text": text, "user": self._user if user is None else user})

    def feel_all(self, requests: Sequence[Feel]) -> list[Reading]:
        """Some dozens at a time are much quicker than each on its own."""
        fields = Feelings(requests=tuple(requests)).model_dump()
        return [Reading(**reading) for reading in self._connection.call("emotion.feel", fields)]

    def correct(self, text: str, feeling: str, *, user: str | None = None) -> Reading:
        """Teach what a member means by such words, and read them again. `feeling` is a label, a shade or "tired"."""
        fields = {"text": text, "feeling": feeling, "user": self._user if user is None else user}
        request = Correct.parse(fields | {"correlation_id": new_id()})
        return Reading(**self._connection.call("emotion.correct", request.model_dump()))
