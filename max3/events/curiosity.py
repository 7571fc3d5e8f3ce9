"""How gaps and conjectures end. Their beginnings are other events: replies, rows and the learner's doubts."""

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
    """The facts of its turn answer a question of MAX's, for their owner alone. It is erased with them."""

    key: str  # the question's `gist`, which has none of its words
    proved: bool | None = None  # the owner's verdict, if the gap was a conjecture

    def story(self) -> str:
        return "answered a question of MAX's"
