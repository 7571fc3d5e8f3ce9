"""Claims that are waiting for evidence. They are never evidence themselves."""

from typing import Literal

from max3.events.conversation import Citation
from max3.events.registry import Payload, event

Verdict = Literal["supports", "refutes", "partial", "uncertain"]
Mode = Literal["off", "passive", "proactive"]

# In the context of a reply.
VERDICT = "verdict"
WITNESSES = "witnesses"  # how many independent sources give its weakest link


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


@event("cognition.hypothesis.settled")
class HypothesisSettled(Payload):
    """World knowledge has since borne out a `HypothesisHeld`, or ruled it out."""

    hypothesis: str  # that event's ID
    verdict: Verdict
    sources: tuple[Citation, ...]

    def story(self) -> str:
        return f"evidence {self.verdict} a hypothesis"


@event("cognition.claim.held", personal=True)
class ClaimHeld(Payload):
    """A member asked to have it checked, and nothing settled it."""

    claim: str

    def story(self) -> str:
        return f"held as a hypothesis: {self.claim}"


@event("cognition.claim.settled", personal=True)
class ClaimSettled(HypothesisSettled):
    """Of a `ClaimHeld`. It is erased with that, or with its evidence."""


@event("cognition.settlement.told", personal=True)
class SettlementTold(Payload):
    hypothesis: str

    def story(self) -> str:
        return "said that a hypothesis had been settled"


@event("cognition.mode.chosen", personal=True)
class ModeChosen(Payload):
    """For its owner, in place of the setting."""

    mode: Mode

    def story(self) -> str:
        return f"set fact checking to {self.mode}"
