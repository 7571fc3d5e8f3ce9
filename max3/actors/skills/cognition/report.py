"""What cognition is asked from outside, and what it answers."""

from datetime import datetime
from typing import Literal

from max3.actors.requests import Member, Request, RequestId, Speaker, Text
from max3.events.cognition import Mode, Verdict
from max3.events.conversation import Citation
from max3.events.registry import Record

Rung = Literal["fact", "belief", "hypothesis", "opinion"]


class Whose(Request):
    user: Speaker


class Check(Whose):
    claim: Text
    correlation_id: RequestId
    zone: str | None = None


class Choose(Request):
    user: Member
    correlation_id: RequestId
    mode: Mode


class Judgement(Record):
    claim: str
    verdict: Verdict
    rung: Rung
    confidence: float  # that the claim is true, so a refuted one has little
    text: str
    evidence: tuple[str, ...] = ()  # each fact used, in words and with its source
    sources: tuple[Citation, ...] = ()
    missing: tuple[str, ...] = ()  # what would settle it, or raise it a rung
    held: bool = False  # as an open hypothesis of the asker's


class Hypothesis(Record):
    id: str  # of its event
    claim: str
    origin: Literal["asked", "dream"]
    held_at: datetime
    reason: str = ""
    status: Literal["open", "promoted", "refuted"] = "open"
    sources: tuple[Citation, ...] = ()  # that settled it


class Hypotheses(Record):
    mode: Mode
    hypotheses: list[Hypothesis]
