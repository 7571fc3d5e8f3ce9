"""The ledger as one member may read it at one moment. Nothing else reads the ledger, so scope is applied here alone."""

from collections import Counter
from collections.abc import Hashable, Iterable
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice

from max3.actors.memory.facts.ledger import Fact, Ledger, Statement
from max3.events.vocabulary import name_key
from max3.language.clauses import KIND
from max3.language.clauses.nouns import identity
from max3.language.clauses.questions import content
from max3.language.clauses.tokens import OWNS, Phrase, keys, phrase
from max3.language.meaning import roots
from max3.language.words import Words, stem

MOST_CANDIDATES = 50
COMMON = 400  # of the facts that share a word, only this many of the latest count, unless a rarer word also finds them
RECENT = 12  # these are tried even if they share no word with it
WEAK, HALF_LIFE_DAYS, FADED_FLOOR = 0.5, 90, 0.05
NEVER = datetime.max.replace(tzinfo=UTC)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


class View:
    def __init__(self, ledger: Ledger, reader: str, now: datetime, names: dict[str, str]) -> None:
        self._ledger, self._shelf = ledger, ledger.shelves[reader]
        self.reader, self.now, self.names = reader, now, names

    @property
    def own(self) -> list[Fact]:
        return list(self._shelf.facts.values())

    @cached_property
    def borrowed(self) -> list[Fact]:
        return [fact for fact in self._ledger.shared_with(self.reader) if fact.owner in self.names]

    @cached_property
    def _others(self) -> dict[str, str]:
        return {name_key(name): member for member, name in self.names.items() if member != self.reader}

    def member_named(self, words: Words) -> str | None:
        """Another member's ID, by their name or by what they are to the reader: "my husband"."""
        if words[0] == "my" and words[1:] and (named := self.name_of(phrase(" ".join(words)))):
            words = keys(named.object)
        return self._others.get(" ".join(words).replace("-", " "))

    def teller(self, fact: Fact) -> Words:
        """The name of whoever shared it. None of the reader's own has one."""
        return tuple(name_key(self.names[fact.owner]).split()) if fact.owner != self.reader else ()

    def fact(self, fact_id: str) -> Fact | None:
        return self._shelf.facts.get(fact_id)

    def under(self, key: Hashable, owner: str | None = None) -> list[Fact]:
        """The reader's facts with this index key or, given another `owner`, those of theirs that are shared."""
        if owner in (None, self.reader):
            return list(self._shelf.under(key).values())
        found = self._ledger.shelves[owner].under(key)
        return [fact for fact in self.borrowed if fact.id in found]

    def of_turn(self, turn: str) -> list[Fact]:
        return self.under(("turn", turn))

    def candidates(self, words: Iterable[str], subject: Phrase = ()) -> list[Fact]:
        """Those that share most with a question, whichever name it uses for someone."""
        others = [content(reading) for reading in self.readings(subject)] if subject else []
        wanted: set[Hashable] = {
            root for key in (*words, *(key for said in others for key in said)) for root in roots(key)
        }
        wanted |= {identity(reading) for reading in self.readings(subject)} if subject else set()
        postings = [self._shelf.under(key) for key in wanted]
        found = {fact for facts in postings for fact in islice(reversed(facts.values()), COMMON)}
        found.update(islice(reversed(self._shelf.facts.values()), RECENT))
        shared = Counter({fact: sum(fact.id in facts for facts in postings) for fact in found})
        return sorted(found, key=lambda fact: (shared[fact], fact.seq), reverse=True)[:MOST_CANDIDATES] + self.borrowed

    def statement(self, fact: Fact) -> Statement | None:
        """A shared fact comes without the words around it, which may hold others."""
        return self._shelf.statements.get(fact.turn) if fact.owner == self.reader else None

    def audience(self, fact: Fact) -> set[str]:
        return self._shelf.audiences.get(fact.id, set())

    def tellings(self, fact: Fact) -> list[Fact]:
        """It and its repeats, which are its evidence."""
        alike = self.under(identity(fact.bearer), fact.owner) if fact.said.relation else [fact]
        return [other for other in alike if other.gist == fact.gist and self._ending(other) == self._ending(fact)]

    def confidence(self, fact: Fact) -> float:
        """A repeat keeps the higher confidence. What is weak fades from when it was last said."""
        if fact.said.confidence >= WEAK:
            return fact.said.confidence
        tellings = self.tellings(fact)
        best, days = (
            max(told.said.confidence for told in tellings),
            (self.now - max(told.said.at for told in tellings)).days,
        )
        return best if best >= WEAK else float(max(FADED_FLOOR, best * 0.5 ** (max(days, 0) / HALF_LIFE_DAYS)))

    def _ending(self, fact: Fact) -> Hashable:
        return self._ledger.endings.get(fact.id)

    def ended_by(self, turn: str) -> list[Fact]:
        return [
            fact for ended, ending in self._ledger.endings.items() if ending.turn == turn and (fact := self.fact(ended))
        ]

    def is_mistaken(self, fact: Fact) -> bool:
        return (ending := self._ledger.endings.get(fact.id)) is not None and ending.mistaken

    def is_superseded(self, fact: Fact) -> bool:
        return fact.id in self._ledger.endings

    def since(self, fact: Fact) -> datetime:
        said = fact.said
        if said.when and said.slot != "time" and not said.time.startswith(("until", "till")):
            return said.when.start
        return LONG_AGO if said.is_past else said.at

    def until(self, fact: Fact) -> datetime:
        """A change may be told late or early: "I moved last week", "I'm moving in June"."""
        if ending := self._ledger.endings.get(fact.id):
            dated = (
                new
                for new in self.under(("turn", ending.turn), fact.owner)
                if new.said.when and new.said.slot != "time"
            )
            return next(
                (
                    self.since(new)
                    for new in dated
                    if (new.said.slot in (fact.said.slot, "") and not fact.said.when)
                    or new.said.slot == fact.said.slot != ""
                ),
                ending.at,
            )
        return fact.said.at if fact.said.is_past else NEVER

    def holds(self, fact: Fact) -> bool:
        if fact.said.is_past or self.is_mistaken(fact):
            return False
        ending = self._ledger.endings.get(fact.id)
        return not ending or self.until(fact) > max(self.now, ending.at)

    def name_of(self, words: Phrase, owner: str | None = None, seq: float = float("inf")) -> Fact | None:
        """The fact that names "my sister" as of a position: the last one before it or, failing that, the next."""
        named = [
            fact
            for fact in self.under(identity(words), owner)
            if fact.said.slot == "name" and not self.is_mistaken(fact)
        ]
        earlier = [fact for fact in named if fact.seq <= seq]
        found = earlier[-1] if earlier else named[0] if named else None
        return found if found and "and" not in keys(found.object) else None

    def descriptions(self, words: Phrase, owner: str | None = None) -> list[Fact]:
        """The facts that say who "Zoë" is."""
        name = {stem(key) for key in content(words) if key not in KIND.titles}
        if not name or words[0].key in KIND.possessives | KIND.determiners or OWNS in words:
            return []
        named = {fact.id: fact for root in name for fact in self.under(("name", root), owner)}
        return [fact for fact in named.values() if self.holds(fact) and (name <= fact.value or fact.value <= name)]

    def readings(
        self, words: Phrase, owner: str | None = None, seq: float = float("inf"), depth: int = 2
    ) -> list[Phrase]:
        """Every way to say who is meant: "Zoë's husband", "my sister's husband", "Tom"."""
        found = [words]
        for cut in (*(n for n, word in enumerate(words) if word == OWNS), len(words)) if depth and words else ():
            name = self.name_of(words[:cut], owner, seq)
            others = [
                *([name.object] if name else []),
                *(fact.subject for fact in self.descriptions(words[:cut], owner)),
            ]
            found += [
                reading for other in others for reading in self.readings(other + words[cut:], owner, seq, depth - 1)
            ]
        return list({keys(reading): reading for reading in reversed(found)}.values())[::-1] if len(found) > 1 else found
