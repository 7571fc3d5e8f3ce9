"""What managers tell their callers."""

from datetime import datetime
from typing import Literal, NamedTuple

from max3.actors.runtime.roles.report import NodeStatus, RoleStatus
from max3.events.conversation import Citation, Kind
from max3.events.emotion import Tone
from max3.events.fluency import Objection
from max3.events.registry import Record

REJECTIONS_NAMED = 100


class Progress(NamedTuple):
    doing: str
    done: float  # from 0 to 1


class Ingested(Record):
    added: int
    known: int
    rejected: int
    rejections: list[str]
    skipped: dict[str, int] = {}  # sound rows that were left out, by the reason

    @classmethod
    def of(cls, added: int, known: int, rejected: list[str]) -> "Ingested":
        return cls(added=added, known=known, rejected=len(rejected), rejections=rejected[:REJECTIONS_NAMED])


Outdated = Literal["corrected", "replaced", "partly replaced"]


class Hit(Record):
    id: str
    text: str
    time: datetime
    score: float
    source: str | None = None  # the file, unless it was said
    speaker: str | None = None  # in a transcript
    outdated: Outdated | None = None  # if it no longer holds


class Held(Record):
    """One thing that MAX holds on a member."""

    id: str  # of its event
    kind: str  # "fact", "past fact", "statement", "note", "reminder" and so on
    text: str
    time: datetime
    source: str | None = None  # the file, unless it was said
    shared_with: tuple[str, ...] = ()  # members' IDs, or HOUSEHOLD; the orchestrator turns IDs into names


class Pending(Record):
    """What awaits a member's review: a fact that a model read into their words, or an agent's proposal."""

    id: str
    kind: Literal["fact", "promotion"] = "fact"
    text: str
    statement: str  # the member's words, or the agent's reason
    time: datetime
    objection: Objection | None = None  # a fact has these two
    model: str | None = None
    workspace: str | None = None  # and a promotion these
    record: str | None = None


class Announcement(Record):
    key: str  # the same for as long as it waits
    member: str | None  # whom it is for, or None for everyone
    text: str
    is_delivered: bool = False  # it won't be given again


class Member(Record):
    name: str
    child: bool
    id: str = ""  # someone who later takes the same name has another


class Reply(Record):
    text: str
    kind: Kind
    intent: str
    confidence: float
    sources: tuple[Citation, ...]
    chain: tuple[str, ...]
    correlation_id: str
    tone: Tone = "plain"


class Replayed(Record):
    events: int
    digest: str
    seconds: float


SILENT = "not answering"  # the problem of an actor that is dead, stopped or hung


class ActorStatus(Record):
    name: str
    pid: int | None
    position: int | None
    healthy: bool
    problem: str | None
    set_aside: tuple[int, ...] = ()  # the positions of events that always crashed it


class Retried(Record):
    manager: str
    position: int
    is_taken: bool  # or else it has been set aside again


class Status(Record):
    running: bool
    events: int
    actors: list[ActorStatus] = []
    pid: int | None = None
    home: str
    read_only: bool
    ray_address: str | None = None
    nodes: tuple[NodeStatus, ...] = ()  # of a joined cluster
    roles: list[RoleStatus] = []  # if any of its nodes offers one
    notices: list[str] = []
