"""What came of a language model's work."""

from typing import Literal

from max3.events.registry import Payload, event

# What the firewall found: something that the evidence lacks, the evidence's own words saying something else, or
# the judge's veto.
Objection = Literal["name", "number", "date", "action", "words", "meaning", "judge"]


@event("firewall.output.refused", personal=True)
class OutputRefused(Payload):
    """What the model said is kept nowhere."""

    use: str
    objection: Objection

    def story(self) -> str:
        return f"refused what the model gave for “{self.use}”: {self.objection}"


@event("firewall.fact.quarantined", personal=True)
class FactQuarantined(Payload):
    """It is no memory, and no reply uses it. It goes with the statement of its turn."""

    text: str
    statement: str
    objection: Objection
    model: str

    def story(self) -> str:
        return f"quarantined ({self.objection}): {self.text}"


@event("attention.conversation.summarised", personal=True)
class Summarised(Payload):
    """It is derived from all of the conversation's statements, and names those that matter most, if a model could."""

    statements: tuple[str, ...]

    def story(self) -> str:
        return f"summarised a conversation in {len(self.statements)} of its statements"
