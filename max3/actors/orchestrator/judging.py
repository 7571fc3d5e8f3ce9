"""Cognition's side of a conversation."""

from max3.actors.manager import Manager
from max3.actors.turn import Outcome, Turn
from max3.events.envelope import Event
from max3.events.registry import Payload


class Judging:
    def __init__(self, manager: Manager) -> None:
        self._manager = manager

    def respond(self, turn: Turn) -> Outcome | None:
        return None

    def reviewed(self, turn: Turn, outcome: Outcome) -> Outcome:
        return outcome

    folds: tuple[type[Payload], ...] = ()

    def fold(self, event: Event) -> None:
        pass

    def idle(self) -> None:
        pass
