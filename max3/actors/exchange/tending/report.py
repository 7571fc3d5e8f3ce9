"""What a member may do to their memories, their agenda and the lists by ID, and what they are shown."""

from datetime import datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field, StrictBool, StrictInt

from max3.actors.requests import MOST_HITS, Personal, RequestId, Text
from max3.config.errors import MaxError
from max3.events.agenda import EntryKind
from max3.events.registry import Record

LONGEST_LABEL = 200  # characters, as for an item that is spoken
Id = Annotated[str, Field(max_length=64)]
Label = Annotated[Text, Field(max_length=LONGEST_LABEL)]
# "all" is all that is the member's own. "lent" is what others have shared with them.
Group = Literal["all", "facts", "past", "documents", "other", "shared", "lent"]


def known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise MaxError(f"There is no time zone {name[:40]!r}. Give one such as Europe/London.") from None


class Browse(Personal):
    query: Text | None = None
    group: Group = "all"
    offset: StrictInt = Field(default=0, ge=0)
    count: StrictInt = Field(default=50, ge=1, le=MOST_HITS)


class Item(Record):
    id: str
    kind: str  # as in `Held`
    text: str
    time: datetime
    said: str | None = None  # the member's own words, which a fact was taken from
    source: str | None = None  # the file, unless it was said
    shared_with: tuple[str, ...] = ()  # names, or "household"
    teller: str | None = None  # the other member who shared it
    is_near: bool = False  # a search found it by meaning, and it lacks some of the words


class Page(Record):
    items: list[Item] = []
    counts: dict[Group, int] = {}  # of all that match, on any page


class Loss(Record):
    """What a forgetting would take."""

    items: list[Item]  # the one that was named comes first
    turns: int  # of the member's own conversation


class Planned(Record):
    id: str
    kind: EntryKind
    subject: str
    name: str  # in words, even if it has no subject: "10 minute timer"
    due: datetime | None  # None while it is paused
    left: float | None  # seconds, while it is paused
    repeats: str | None  # "every Monday"


class Line(Record):
    id: str
    text: str


class Checklist(Record):
    id: str
    name: str
    items: list[Line]


class Plans(Record):
    entries: list[Planned] = []  # the soonest first
    lists: list[Checklist] = []


class Done(Record):
    text: str


class Act(Personal):
    correlation_id: RequestId
    zone: str | None = None


class OnMemory(Act):
    id: Id


class Correct(OnMemory):
    text: Text


class Share(OnMemory):
    audience: Label  # a member's name, or "household"


class Unshare(Share):
    pass


class Forget(OnMemory):
    pass


class Schedule(Act):
    kind: EntryKind
    subject: Label | None = None
    when: Label


class Cancel(Act):
    id: Id


class AddItem(Act):
    list: Label  # a list's ID, or the name of one that is made if need be
    text: Label


class Tick(Act):
    id: Id
    done: StrictBool = True


class DeleteList(Act):
    id: Id
