"""What may be asked of the morality manager, and what it says back."""

from datetime import datetime
from typing import Literal

from pydantic import Field, StrictBool, StrictInt

from max3.actors.requests import Keyed, Member, Request, Speaker, Text
from max3.events.morality import Ruling
from max3.events.registry import Record


class Weigh(Request):
    text: Text


class Judge(Keyed):
    action: Text
    user: Member


class Conclude(Keyed):
    decision: Text
    is_good: StrictBool
    user: Member


class Decisions(Request):
    user: Speaker


class Restore(Keyed):
    version: StrictInt | None = Field(default=None, ge=0)


class Ground(Record):
    """One consideration, as it bears on the action."""

    stance: Literal["caution", "support"]
    weight: float
    theme: str
    source: str
    text: str

    def __str__(self) -> str:
        return f"{self.stance.capitalize()} ({self.source}): {self.text}"


class View(Record):
    name: str
    score: float  # from 0, all caution, to 1, all support
    considerations: tuple[str, ...]  # the grounds, in words
    grounds: tuple[Ground, ...]  # the most pertinent first


class Move(Record):
    lens: str
    ground: Ground


class Debate(Record):
    between: tuple[str, str]  # the warier lens first
    gap: float  # between their scores
    moves: tuple[Move, ...]  # each one's case, and then what either grants the other
    text: str


class Matter(Record):
    """A theme that the text was found to be about."""

    theme: str
    act: str
    likeness: float
    is_reversed: bool  # the action is the opposite of the act, so its cautions count as supports


class Weighed(Record):
    moral: bool
    summary: str
    themes: tuple[Matter, ...] = ()
    lenses: tuple[View, ...] = ()
    debate: Debate | None = None
    guidance: str | None = None  # for an emergency, which comes before anything else


class Verdict(Ruling):
    id: str | None  # for recording its outcome. A replayed home logs nothing, and gives none
    reason: str
    weights: dict[str, float]
    lenses: tuple[View, ...]
    debate: Debate | None

    def ruling(self) -> Ruling:
        return Ruling(**self.model_dump(include=set(Ruling.model_fields)))


class Decided(Ruling):
    id: str
    time: datetime
    outcome: Literal["good", "bad"] | None


class Version(Record):
    version: int
    weights: dict[str, float]
    cause: str
    outcomes: int  # how many it rests on
    time: datetime | None
