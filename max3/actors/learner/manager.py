"""The learner."""

from max3.actors.learner.asking import REPLIES, wish_in
from max3.actors.manager import Manager
from max3.actors.turn import Turn
from max3.events.conversation import Answer


class Learner(Manager):
    name = "learner"

    def respond(self, turn: Turn) -> Answer | None:
        wish = wish_in(turn.text)
        return Answer(text=REPLIES["not_learned"], kind="unknown", intent="guess") if wish and wish.is_plain else None
