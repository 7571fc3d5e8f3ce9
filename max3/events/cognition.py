"""Claims that are waiting for evidence. They are never evidence themselves."""

from typing import Literal

from max3.events.registry import Payload, event


@event("cognition.hypothesis.held")
class HypothesisHeld(Payload):
    """A speculative link in world knowledge. Subject and object are entities' IDs."""

    claim: str
    subject: str
    relation: str
    object: str
    reason: str
    origin: Literal["dream"]
    confidence: float

    def story(self) -> str:
        return f"held as a hypothesis: {self.claim}"
