"""What the graph explorer asks, and what it is told."""

from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime, Field, StrictInt

from max3.actors.requests import Personal, Text
from max3.events.registry import Record

Facet = Literal["who", "what", "when", "where", "why", "how"]
Scope = Literal["world", "own", "shared"]
# "prevails" over a value that is "overruled". Where sources differ and no rule picks one, each is "disputed".
Standing = Literal["holds", "prevails", "overruled", "disputed", "past", "corrected"]
FIRST_FEW, MOST_LISTED = 6, 300  # of one relation's facts: at first, and however often more are asked for


class Find(Personal):
    text: Text


class Visit(Personal):
    id: Text
    as_of: AwareDatetime | None = None
    most: StrictInt = Field(default=FIRST_FEW, ge=1, le=MOST_LISTED)  # of each relation
    relation: str | None = None  # only this one


class Node(Record):
    id: str
    name: str
    category: str
    description: str | None = None
    scope: Scope = "world"


class Witness(Record):
    """One source's word for a fact."""

    source: str
    confidence: float
    retrieved_at: datetime
    event_id: str


class Link(Record):
    """One fact, seen from one end."""

    other: Node
    confidence: float
    standing: Standing = "holds"
    scope: Scope = "world"
    note: str | None = None  # when it held, or a member's own words
    witnesses: tuple[Witness, ...]


class Branch(Record):
    """The facts of one relation, in one direction."""

    facet: Facet
    relation: str
    is_inward: bool  # the others are its subjects
    total: int
    links: tuple[Link, ...]  # the first few of that many


class Moment(Record):
    time: datetime
    cause: str


class Neighbourhood(Record):
    node: Node
    branches: tuple[Branch, ...]
    moments: tuple[Moment, ...]  # when what is known of it changed, the oldest first, whatever `as_of` was
