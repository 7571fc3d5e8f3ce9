"""What a speaker meant, where a transcript spells it otherwise."""

from max3.actors.manager import Runtime
from max3.actors.turn import Turn


class Mishearing:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def hints(self, member: str | None, names: dict[str, str]) -> list[str]:
        """Names to bias a transcription with. Until the speaker is known, they are only those that anyone may hear."""
        return [name.title() for name in names.values()]

    def meant(self, turn: Turn) -> str:
        return turn.text
