"""Emotion's side of a conversation."""

from max3.actors.manager import Manager
from max3.actors.turn import Outcome, Turn


class Feeling:
    def __init__(self, manager: Manager) -> None:
        self._manager = manager

    def respond(self, turn: Turn) -> Outcome | None:
        return None

    def attuned(self, turn: Turn, outcome: Outcome) -> Outcome:
        return outcome
