"""Every member's facts, folded from the log. It is held in memory only, so erasing leaves nothing on disk."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from max3.events.envelope import Event
from max3.events.household import HOUSEHOLD
from max3.events.memory import FactLearned, FactReinstated, FactSuperseded, StatementKept
from max3.events.privacy import Erased, Shared, Unshared
from max3.language.clauses import KIND
from max3.language.clauses.nouns import identity
from max3.language.clauses.questions import content
from max3.language.clauses.slots import IMPLIES
from max3.language.clauses.tokens import Phrase, keys, tokens
from max3.language.clauses.verbs import is_past
from max3.language.meaning import classes, implied, roots
from max3.language.words import stem

PASSING = KIND.adverbs | KIND.changed | KIND.adding | {"any", "more", "all"}  # "Boise now" is "Boise"


@dataclass(eq=False)
class Fact:
    id: str
    seq: int
    owner: str
    turn: str
    kept_at: datetime
    said: FactLearned

    @cached_property
    def subject(self) -> Phrase:
        return tokens(self.said.subject)

    @cached_property
    def object(self) -> Phrase:
        return tokens(self.said.object)

    @cached_property
    def bearer(self) -> Phrase:
        """Whose slot it fills."""
        return tokens(self.said.about) or self.subject

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """All the words after the subject."""
        return keys(tokens(self.said.relation) + self.object + tokens(self.said.time))

    @property
    def is_done(self) -> bool:
        return any(map(is_past, self.keys[:1]))

    @cached_property
    def predicate(self) -> tuple[str, ...]:
        """The content words of all but the subject."""
        said = content(tokens(self.said.relation) + self.object + tokens(self.said.time))
        return tuple(key for key in said if key not in PASSING) + (("have",) if self.said.verb == "have" else ())

    @cached_property
    def value(self) -> frozenset[str]:
        return frozenset(stem(key) for key in content(self.object) if key not in PASSING) - (
            identity(self.bearer) if self.said.about else set()
        )

    @cached_property
    def gist(self) -> Hashable:
        """Equal for a fact and its repeat."""
        said = self.said
        relation = said.slot if said.slot not in ("", "loan", "medicine") else said.verb
        return (
            self.owner,
            identity(self.bearer),
            relation,
            self.value or said.object,
            said.negated,
            said.when,
            said.is_past,
        )

    def index_keys(self) -> set[Hashable]:
        words = content(self.subject) + self.predicate
        found: set[Hashable] = {root for key in words for root in roots(key) | implied(key) | classes(key)}
        names = {("name", root) for root in self.value} if self.said.slot == "name" else set()
        return found | IMPLIES.get(self.said.slot, set()) | names | {identity(self.bearer), ("turn", self.turn)}


class Ending(NamedTuple):
    at: datetime
    mistaken: bool
    turn: str


class Statement(NamedTuple):
    id: str
    text: str


@dataclass
class Shelf:
    """One member's facts, oldest first."""

    facts: dict[str, Fact] = field(default_factory=dict)
    index: dict[Hashable, dict[str, Fact]] = field(default_factory=lambda: defaultdict(dict))
    unindexed: dict[str, Fact] = field(default_factory=dict)  # indexing waits for its owner, so that starts are quick
    audiences: dict[str, set[str]] = field(default_factory=dict)
    statements: dict[str, Statement] = field(default_factory=dict)  # by turn

    def under(self, key: Hashable) -> dict[str, Fact]:
        for fact in self.unindexed.values():
            for each in fact.index_keys():
                self.index[each][fact.id] = fact
        self.unindexed.clear()
        return self.index.get(key, {})

    def named_by(self, ids: Iterable[str]) -> set[str]:
        """A turn's ID stands for its facts, which have none yet when they are told and shared in one breath."""
        return {found for each in ids for found in ([each] if each in self.facts else self.under(("turn", each)))}

    def drop(self, ids: set[str]) -> None:
        for gone in ids & self.facts.keys():
            fact = self.facts.pop(gone)
            self.audiences.pop(gone, None)
            for key in () if self.unindexed.pop(gone, None) else fact.index_keys():
                del self.index[key][gone]
                if not self.index[key]:
                    del self.index[key]
        self.statements = {turn: kept for turn, kept in self.statements.items() if kept.id not in ids}


class Ledger:
    folds = (StatementKept, FactLearned, FactSuperseded, FactReinstated, Shared, Unshared, Erased)

    def __init__(self) -> None:
        self.shelves: dict[str, Shelf] = defaultdict(Shelf)
        self.endings: dict[str, Ending] = {}

    def fold(self, event: Event) -> None:
        shelf = self.shelves[event.owner or ""]
        match event.payload:
            case StatementKept(text=text):
                shelf.statements[event.correlation_id] = Statement(event.id, text)
            case FactLearned() as said:
                fact = Fact(event.id, event.seq, event.owner or "", event.correlation_id, event.time, said)
                shelf.facts[fact.id] = shelf.unindexed[fact.id] = fact
            case FactSuperseded(fact=ended, at=at, mistaken=mistaken):
                self.endings[ended] = Ending(at, mistaken, event.correlation_id)
            case FactReinstated(fact=ended):
                self.endings.pop(ended, None)
            case Shared(ids=ids, audience=audience):
                for shared in shelf.named_by(ids):
                    shelf.audiences.setdefault(shared, set()).add(audience)
            case Unshared(ids=ids, audience=audience):
                for shared in shelf.audiences.keys() & shelf.named_by(ids):
                    if not (left := shelf.audiences[shared] - {audience} if audience else set()):
                        del shelf.audiences[shared]
                    else:
                        shelf.audiences[shared] = left
            case Erased(ids=ids):
                for each in self.shelves.values():
                    each.drop(set(ids))

    def shared_with(self, reader: str) -> Iterable[Fact]:
        for owner, shelf in self.shelves.items():
            if owner != reader:
                yield from (
                    shelf.facts[shared]
                    for shared, audience in shelf.audiences.items()
                    if {reader, HOUSEHOLD} & audience
                )
