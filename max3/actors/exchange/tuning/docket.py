"""Every proposal and where it stands, from the log alone."""

from datetime import datetime

from max3.events.envelope import Event
from max3.events.morality import ActionJudged, Decision
from max3.events.observer import ProposalFiled, ProposalMoved, Sample, Stage
from max3.events.registry import Record

# Any other move is ignored, so nothing is tried unannounced and nothing that was cancelled comes back.
MOVES: dict[Stage, tuple[Stage, ...]] = {
    "filed": ("waiting", "announced", "advised", "rejected", "cancelled", "withdrawn"),
    "waiting": ("announced", "approved", "cancelled", "withdrawn"),
    "announced": ("announced", "trying", "cancelled", "withdrawn"),
    "trying": ("kept", "rolled_back", "interrupted", "cancelled"),
    "kept": ("cancelled",),
    "advised": ("cancelled",),
}
OPEN: tuple[Stage, ...] = ("filed", "waiting", "announced", "trying")


class Proposal(Record):
    id: str
    time: datetime
    kind: str
    subject: str
    action: str
    evidence: str
    value: float | None = None
    stage: Stage = "filed"
    why: str = ""
    moved_at: datetime
    until: datetime | None = None  # the end of the window, or of the trial
    lenses: Decision | None = None
    before: Sample | None = None
    after: Sample | None = None


class Docket:
    folds = (ProposalFiled, ProposalMoved, ActionJudged)

    def __init__(self) -> None:
        self.proposals: dict[str, Proposal] = {}  # replaced and never changed, since other threads read it
        self.moves: dict[str, Event] = {}  # each one's latest

    def fold(self, event: Event) -> None:
        key = event.correlation_id
        found = self.proposals.get(key)
        match payload := event.payload:
            case ProposalFiled() if not found:
                self.moves[key] = event
                found = Proposal(id=key, time=event.time, moved_at=event.time, **dict(payload))
            case ProposalMoved() if found and payload.stage in MOVES.get(found.stage, ()):
                self.moves[key] = event
                update = {**dict(payload), "moved_at": event.time, "after": payload.after or found.after}
                found = found.model_copy(update=update)
            case ActionJudged() if found and payload.ruling.action == found.action:
                found = found.model_copy(update={"lenses": payload.ruling.decision})
            case _:
                return
        self.proposals = self.proposals | {key: found}

    def at(self, *stages: Stage) -> list[Proposal]:
        return [each for each in self.proposals.values() if each.stage in stages]

    def about(self, subject: str) -> list[Proposal]:
        return [each for each in self.proposals.values() if each.subject == subject]
