"""The hypotheses that are held, as the log gives them, and which of them have new evidence to face."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from max3.actors.skills.cognition.report import Hypothesis
from max3.events.cognition import (
    ClaimHeld,
    ClaimSettled,
    HypothesisHeld,
    HypothesisSettled,
    Mode,
    ModeChosen,
    SettlementTold,
)
from max3.events.conversation import ReplyGiven
from max3.events.envelope import Event
from max3.events.knowledge import IngestFinished
from max3.events.privacy import Erased, Shared
from max3.events.vocabulary import name_key

# Each is judged again whenever evidence comes. A member's are never pushed out, or they could not be forgotten by name.
MOST_OWN, MOST_DREAMT = 100, 200


@dataclass
class Entry:
    event: Event
    held: ClaimHeld | HypothesisHeld
    settled: HypothesisSettled | None = None
    settled_id: str = ""
    is_told: bool = False
    news_at: int = 0  # the position of the last evidence that may bear on it
    judged_at: int = 0

    @property
    def is_stale(self) -> bool:
        return not self.settled and self.news_at > self.judged_at

    def is_open_as(self, claim: str) -> bool:
        return not self.settled and name_key(self.held.claim) == name_key(claim)

    def shown(self, settled: HypothesisSettled | None = None) -> Hypothesis:
        settled, is_dreamt = settled or self.settled, isinstance(self.held, HypothesisHeld)
        return Hypothesis(
            id=self.event.id,
            claim=self.held.claim,
            origin="dream" if is_dreamt else "asked",
            held_at=self.event.time,
            reason=self.held.reason if isinstance(self.held, HypothesisHeld) else "",
            status="open" if not settled else "promoted" if settled.verdict == "supports" else "refuted",
            sources=settled.sources if settled else (),
        )


class Ledger:
    folds = (
        HypothesisHeld,
        HypothesisSettled,
        ClaimHeld,
        ClaimSettled,
        SettlementTold,
        ModeChosen,
        IngestFinished,
        Shared,
    )

    def __init__(self) -> None:
        self._entries: dict[str | None, dict[str, Entry]] = defaultdict(dict)  # by owner, then by ID
        self._modes: dict[str | None, tuple[str, Mode]] = {}

    def fold(self, event: Event) -> None:
        payload, owner = event.payload, event.owner
        match payload:
            case ClaimHeld() | HypothesisHeld():
                self._hold(Entry(event, payload))
            case HypothesisSettled() if entry := self._entries[owner].get(payload.hypothesis):
                entry.settled, entry.settled_id = payload, event.id
            case SettlementTold() if entry := self._entries[owner].get(payload.hypothesis):
                entry.is_told = True
            case ModeChosen():
                self._modes[owner] = event.id, payload.mode
            case IngestFinished():
                self._stir(self.all(), event.seq)
            case Shared():
                self._stir([entry for entry in self.all() if entry.event.owner], event.seq)
            case ReplyGiven() if payload.answer.kind == "ack" and payload.answer.intent not in ("thanks", "noted"):
                self._stir(self.of(owner), event.seq)
            case Erased():
                self._erase(set(payload.ids), event.seq)

    def _hold(self, entry: Entry) -> None:
        entries = self._entries[entry.event.owner]
        entries[entry.event.id] = entry
        if not entry.event.owner and len(entries) > MOST_DREAMT:
            del entries[min(entries, key=lambda key: (not entries[key].settled, entries[key].event.seq))]

    @staticmethod
    def _stir(entries: list[Entry], position: int) -> None:
        for entry in entries:
            entry.news_at = position

    def _erase(self, ids: set[str], position: int) -> None:
        self._modes = {owner: chosen for owner, chosen in self._modes.items() if chosen[0] not in ids}
        for entry in self.all():
            if entry.event.id in ids:
                del self._entries[entry.event.owner][entry.event.id]
            elif entry.settled_id in ids:  # its evidence is gone, so it is open again
                entry.settled, entry.settled_id, entry.is_told, entry.news_at = None, "", False, position

    def mode(self, member: str | None, default: Mode) -> Mode:
        return self._modes[member][1] if member in self._modes else default

    def all(self) -> list[Entry]:
        return [entry for entries in self._entries.values() for entry in entries.values()]

    def of(self, owner: str | None) -> list[Entry]:
        """The oldest first. None owns the world's."""
        return list(self._entries.get(owner, {}).values())

    def seen_by(self, member: str | None) -> list[Entry]:
        return (self.of(member) if member else []) + self.of(None)


class Holdings(NamedTuple):
    """What one member may see of the ledger."""

    entries: list[Entry]
    mode: Mode
    is_read_only: bool

    def has_room_for(self, claim: str) -> bool:
        own = [entry for entry in self.entries if entry.event.owner]
        is_held = any(entry.is_open_as(claim) for entry in own)
        return len(own) < MOST_OWN and not (is_held or self.is_read_only or self.mode == "off")
