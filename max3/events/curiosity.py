"""How gaps and conjectures end. Their beginnings are other events: replies, rows and the learner's doubts."""

from datetime import datetime

from max3.events.registry import Payload, event


@event("curiosity.conjecture.settled")
class ConjectureSettled(Payload):
    """A source has spoken since the learner wondered. Subject and object are entities' IDs."""

    subject: str
    relation: str
    object: str | None  # None if the conjecture was only that the subject has the relation
    proved: bool
    source: str

    def story(self) -> str:
        return f"{self.source} {'proved' if self.proved else 'refuted'} a conjecture"


@event("curiosity.gap.answered", personal=True)
class GapAnswered(Payload):
    """It closes the gap for its owner alone, and is erased with the statement that answered it."""

    gap: str
    at: datetime

    def story(self) -> str:
        return "answered a question of MAX's"
