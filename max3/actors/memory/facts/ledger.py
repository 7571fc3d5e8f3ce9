"""Every member's facts, folded from the log. It is held in memory only, so erasing leaves nothing on disk."""

from collections import OrderedDict, defaultdict
from collections.abc import Hashable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from max3.actors.memory.facts.fact import Fact
from max3.events.curiosity import GapAnswered
from max3.events.envelope import Event
from max3.events.memory import FactLearned, FactReinstated, FactSuperseded, StatementKept
from max3.events.privacy import Erased, Shared, Unshared


class Ending(NamedTuple):
    at: datetime
    mistaken: bool
    turn: str


class Statement(NamedTuple):
    id: str
    text: str


class Shelf:
    """One member's facts, oldest first."""

    def __init__(self) -> None:
        self.facts: dict[str, Fact] = {}
        self.audiences: dict[str, set[str]] = {}  # by fact
        self.turns: dict[str, dict[str, Fact | Statement]] = {}  # what each turn left, by ID
        self.turn_of: dict[str, str] = {}
        self.answers: dict[str, tuple[str, str]] = {}  # by event: the gist of a question, and the turn that answered it
        self._index: dict[Hashable, dict[str, Fact]] = {}
        self._unindexed: OrderedDict[str, Fact] = OrderedDict()  # indexing waits, so that starts are quick

    def add(self, turn: str, kept: Fact | Statement) -> None:
        self.turns.setdefault(turn, {})[kept.id] = kept
        self.turn_of[kept.id] = turn
        if isinstance(kept, Fact):
            self.facts[kept.id] = self._unindexed[kept.id] = kept

    def index_next(self) -> bool:
        """Whether a fact was waiting."""
        if not self._unindexed:
            return False
        _, fact = self._unindexed.popitem(last=False)
        for key in fact.index_keys():
            self._index.setdefault(key, {})[fact.id] = fact
        return True

    def under(self, key: Hashable) -> dict[str, Fact]:
        while self.index_next():
            pass
        return self._index.get(key, {})

    def of_turn(self, turn: str) -> list[Fact]:
        return [kept for kept in self.turns.get(turn, {}).values() if isinstance(kept, Fact)]

    def named_by(self, ids: Iterable[str]) -> set[str]:
        """A turn's ID stands for its facts, which have none yet when they are told and shared in one breath."""
        return {found for each in ids for found in (each, *self.turns.get(each, ())) if found in self.facts}

    def unshare(self, fact_id: str, audience: str | None) -> None:
        held = self.audiences.pop(fact_id, set())
        if audience and (left := held - {audience}):
            self.audiences[fact_id] = left

    def drop(self, gone: str) -> None:
        _remove(self.turns, self.turn_of.pop(gone), gone)
        self.audiences.pop(gone, None)
        if (fact := self.facts.pop(gone, None)) and not self._unindexed.pop(gone, None):
            for key in fact.index_keys():
                _remove(self._index, key, gone)


def _remove(groups: dict[Any, dict[str, Any]], key: Hashable, gone: str) -> None:
    """An emptied group goes too, since its key may be the forgotten word."""
    del groups[key][gone]
    if not groups[key]:
        del groups[key]


class Ledger:
    folds = (StatementKept, FactLearned, FactSuperseded, FactReinstated, GapAnswered, Shared, Unshared, Erased)

    def __init__(self) -> None:
        self.shelves: dict[str, Shelf] = defaultdict(Shelf)
        self.endings: dict[str, Ending] = {}  # by fact
        self.ended: dict[str, list[str]] = {}  # the facts that each turn ended, though some may hold again

    def fold(self, event: Event) -> None:
        owner, turn = event.owner or "", event.correlation_id
        shelf = self.shelves[owner]
        match event.payload:
            case StatementKept(text=text):
                shelf.add(turn, Statement(event.id, text))
            case FactLearned() as said:
                shelf.add(turn, Fact(owner, said, event.id, event.seq, turn, event.time))
            case FactSuperseded(fact=ended, at=at, mistaken=mistaken):
                self.endings[ended] = Ending(at, mistaken, turn)
                self.ended.setdefault(turn, []).append(ended)
            case FactReinstated(fact=ended):
                self.endings.pop(ended, None)
            case GapAnswered(key=key):
                shelf.answers[event.id] = key, turn
            case Shared(ids=ids, audience=audience):
                for shared in shelf.named_by(ids):
                    shelf.audiences.setdefault(shared, set()).add(audience)
            case Unshared(ids=ids, audience=audience):
                for shared in shelf.named_by(ids):
                    shelf.unshare(shared, audience)
            case Erased(ids=ids):
                for each in self.shelves.values():
                    for gone in each.turn_of.keys() & ids:
                        each.drop(gone)
                    for gone in each.answers.keys() & ids:
                        del each.answers[gone]
