"""What members have told MAX: their words, and the facts in them."""

from datetime import datetime
from typing import Literal

from max3.events.registry import Payload, Record, event

Grain = Literal["minute", "day", "week", "month", "year"]


class Period(Record):
    """A time that was mentioned, as it was meant when it was said."""

    start: datetime
    end: datetime
    grain: Grain


@event("memory.statement.kept", personal=True)
class StatementKept(Payload):
    text: str
    at: datetime
    zone: str | None = None  # the speaker's
    about: Period | None = None
    confidence: float = 0.9

    def story(self) -> str:
        return f"kept: {self.text}"


@event("memory.fact.learned", personal=True)
class FactLearned(Payload):
    """One clause of a statement, in the speaker's words but with its pronouns and dates resolved.

    Its evidence is the statement of the same turn. A clause that couldn't be taken apart has only an object.
    """

    subject: str
    relation: str
    object: str
    time: str = ""  # the words for when it happens
    verb: str = ""  # the relation's dictionary form
    slot: str = ""  # which of a thing's usual properties it gives: see `language/data/clauses.toml`
    about: str = ""  # whose, if not the subject's: the key, in "I put the key in the jar"
    negated: bool = False
    is_past: bool = False  # it no longer held when it was told
    when: Period | None = None
    confidence: float = 0.9
    at: datetime
    zone: str | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.subject, self.relation, self.object, self.time)))

    def story(self) -> str:
        return f"learned: {self.text}"


@event("memory.fact.superseded", personal=True, clear=True)
class FactSuperseded(Payload):
    """It outlasts the fact that took over, so forgetting a new address doesn't bring back the old."""

    fact: str
    at: datetime
    mistaken: bool = False  # it never held, so it is no part of history

    def story(self) -> str:
        return "a fact was corrected" if self.mistaken else "a fact was superseded"


@event("memory.fact.reinstated", personal=True, clear=True)
class FactReinstated(Payload):
    fact: str

    def story(self) -> str:
        return "a change to a fact was undone"
