"""The ledger as one member may read it at one moment. Nothing else reads the ledger, so scope is applied here alone."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from datetime import UTC, datetime, timedelta
from functools import cached_property
from heapq import nlargest
from itertools import islice

from max3.actors.memory.facts.fact import Fact, Proposition
from max3.actors.memory.facts.ledger import Ending, Ledger, Statement
from max3.events.household import HOUSEHOLD
from max3.events.memory import Period
from max3.events.vocabulary import name_key
from max3.language.clauses import KIND
from max3.language.clauses.nouns import identity
from max3.language.clauses.tokens import OWNS, Phrase, content, keys, phrase, tokens, written
from max3.language.meaning import roots
from max3.language.topics import gist
from max3.language.words import Words, stem

MOST_CANDIDATES = 50  # for one question, so that it costs the same however much is held
COMMON = 400  # of the facts that share a word, only this many of the latest count, unless a rarer word also finds them
RECENT = 12  # the latest facts are candidates even if they share no word with the question
WEAK = 0.5  # a fact below this confidence is hedged, fades and replaces nothing
HALF_LIFE_DAYS, FADED_FLOOR = 90, 0.05
NEVER = datetime.max.replace(tzinfo=UTC)


class View:
    def __init__(self, ledger: Ledger, reader: str, now: datetime, names: dict[str, str]) -> None:
        self._ledger, self._shelf = ledger, ledger.shelves[reader]
        self.reader, self.now, self.names = reader, now, names

    # What may be read

    @property
    def own(self) -> list[Fact]:
        return list(self._shelf.facts.values())

    @cached_property
    def borrowed(self) -> list[Fact]:
        shelves = (self._ledger.shelves[owner] for owner in self.names if owner != self.reader)
        shared = (shelf.facts[each] for shelf in shelves for each in shelf.audiences)
        return sorted(filter(self._is_lent, shared), key=lambda fact: fact.seq)

    def _is_lent(self, fact: Fact) -> bool:
        """One that was replaced in private looks as if it were unshared. "That has changed" would tell of the other."""
        shelf, ending = self._ledger.shelves[fact.owner], self._ending(fact)

        def is_shared(each: Fact) -> bool:
            return not {self.reader, HOUSEHOLD}.isdisjoint(shelf.audiences.get(each.id, ()))

        successors = (new for new in shelf.of_turn(ending.turn) if new.about == fact.about) if ending else ()
        return is_shared(fact) and (not ending or any(map(is_shared, successors)))

    @cached_property
    def _others(self) -> dict[str, str]:
        return {name_key(name): member for member, name in self.names.items() if member != self.reader}

    def member_named(self, words: Words) -> str | None:
        """Another member's ID, by their name or by what they are to the reader: "my husband"."""
        if words[0] == "my" and words[1:] and (named := self.name_of(phrase(" ".join(words)))):
            words = keys(named.object)
        return self._others.get(" ".join(words).replace("-", " ").lower())

    def teller(self, fact: Fact) -> Words:
        """The name of whoever shared it. None of the reader's own has one."""
        return keys(tokens(name_key(self.names[fact.owner]))) if fact.owner != self.reader else ()

    def fact(self, fact_id: str) -> Fact | None:
        return self._shelf.facts.get(fact_id)

    def statement(self, fact: Fact) -> Statement | None:
        """A shared fact comes without the words around it, which may hold others."""
        left = self._shelf.turns.get(fact.turn, {}).values() if fact.owner == self.reader else ()
        return next((kept for kept in left if isinstance(kept, Statement)), None)

    def audience(self, fact: Fact) -> set[str]:
        return self._shelf.audiences.get(fact.id, set())

    # Looking up

    def under(self, key: Hashable, owner: str | None = None) -> list[Fact]:
        """The reader's facts with this index key or, given another `owner`, those of theirs that are shared."""
        return self._readable(self._ledger.shelves[owner or self.reader].under(key).values(), owner)

    def of_turn(self, turn: str, owner: str | None = None) -> list[Fact]:
        return self._readable(self._ledger.shelves[owner or self.reader].of_turn(turn), owner)

    def in_answer_to(self, question: Phrase) -> list[Fact]:
        """What the reader last said when MAX put this question to them, unless that has changed."""
        key = gist(written(question)) if self._shelf.answers else None
        turns = [turn for asked, turn in self._shelf.answers.values() if asked == key]
        return [fact for turn in turns[-1:] for fact in self.of_turn(turn) if not self._ending(fact)]

    def _readable(self, facts: Iterable[Fact], owner: str | None) -> list[Fact]:
        return list(facts if owner in (None, self.reader) else filter(self._is_lent, facts))

    def latest(self, most: int, key: Hashable = None) -> list[Fact]:
        """Of the reader's own facts, or of those with an index key. The oldest first."""
        facts = self._shelf.facts if key is None else self._shelf.under(key)
        return list(islice(reversed(facts.values()), most))[::-1]

    def last_told(self) -> list[Fact]:
        return [fact for last in self.latest(1) for fact in self.of_turn(last.turn)]

    def stated_in(self, statements: Iterable[str]) -> list[Fact]:
        return [fact for each in statements for fact in self.of_turn(self._shelf.turn_of.get(each, ""))]

    def around(self, period: Period) -> list[Fact]:
        """The reader's dated facts that may fall in it. A day either side allows for another time zone."""
        days = (period.start.date() + timedelta(days=n) for n in range(-1, (period.end - period.start).days + 2))
        return sorted((fact for day in (None, *days) for fact in self.under(("on", day))), key=lambda fact: fact.seq)

    def candidates(self, words: Iterable[str], subject: Phrase = ()) -> list[Fact]:
        """Those that share most with a question, whichever name it uses for someone. The reader's own come first."""
        readings = self.readings(subject) if subject else []
        said = (*words, *(key for reading in readings for key in content(reading)))
        wanted: set[Hashable] = {*map(identity, readings), *(root for key in said for root in roots(key))}
        own = {*self.latest(RECENT), *(fact for key in wanted for fact in self.latest(COMMON, key))}
        return self._likeliest(own, wanted) + self._likeliest(self.borrowed, wanted)

    def _likeliest(self, facts: Collection[Fact], wanted: Iterable[Hashable]) -> list[Fact]:
        ids, shelves = {fact.id for fact in facts}, (self._ledger.shelves[each] for each in {f.owner for f in facts})
        shared = Counter(each for shelf in shelves for key in wanted for each in shelf.under(key).keys() & ids)
        return nlargest(MOST_CANDIDATES, facts, key=lambda fact: (shared[fact.id], fact.seq))

    # Evidence

    def repeats(self, told: Proposition) -> list[Fact]:
        return self.under(("gist", told.gist), told.owner)

    def tellings(self, fact: Fact) -> list[Fact]:
        """It and the repeats that stand or fell with it."""
        alike = self.repeats(fact) if fact.said.relation else [fact]
        return [other for other in alike if self._ending(other) == self._ending(fact)]

    def confidence(self, fact: Fact) -> float:
        """A repeat keeps the higher confidence. What is weak fades from when it was last said."""
        if fact.said.confidence >= WEAK:
            return fact.said.confidence
        tellings = [told.said for told in self.tellings(fact)]
        best, age = max(said.confidence for said in tellings), self.now - max(said.at for said in tellings)
        return best if best >= WEAK else float(max(FADED_FLOOR, best * 0.5 ** (max(age.days, 0) / HALF_LIFE_DAYS)))

    # When a fact holds

    def _ending(self, fact: Fact) -> Ending | None:
        return self._ledger.endings.get(fact.id)

    def ended_by(self, turn: str) -> list[Fact]:
        facts = filter(None, map(self.fact, self._ledger.ended.get(turn, ())))
        return [fact for fact in facts if (ending := self._ending(fact)) and ending.turn == turn]

    def learned_to_end(self, fact: Fact) -> datetime | None:
        """When MAX was told that it no longer holds, by the log's clock if what replaced it is still there."""
        ending = self._ending(fact)
        return ending and next((new.kept_at for new in self.of_turn(ending.turn, fact.owner)), ending.at)

    def replacing_turns(self, fact: Fact) -> set[str]:
        """The turn that ended it, those that ended what that one told, and so on."""
        turns: set[str] = set()
        waiting = [fact]
        while waiting:
            if (ending := self._ending(waiting.pop())) and ending.turn not in turns:
                turns.add(ending.turn)
                waiting += self.of_turn(ending.turn, fact.owner)
        return turns

    def is_mistaken(self, fact: Fact) -> bool:
        return (ending := self._ending(fact)) is not None and ending.mistaken

    def is_superseded(self, fact: Fact) -> bool:
        return self._ending(fact) is not None

    def until(self, fact: Fact) -> datetime:
        """A change may be told late or early: "I moved last week", "I'm moving in June"."""
        if not (ending := self._ending(fact)):
            return fact.said.at if fact.said.is_past else NEVER
        return next(
            (new.since for new in self.of_turn(ending.turn, fact.owner) if new.dates_the_end_of(fact)), ending.at
        )

    def holds(self, fact: Fact) -> bool:
        if fact.said.is_past or self.is_mistaken(fact):
            return False
        ending = self._ending(fact)
        return not ending or self.until(fact) > max(self.now, ending.at)

    # Who is who

    def name_of(self, words: Phrase, owner: str | None = None, seq: float = float("inf")) -> Fact | None:
        """The fact that names "my sister" as of a position: the last one before it or, failing that, the next."""
        named = [fact for fact in self.under(("slot", identity(words), "name"), owner) if not self.is_mistaken(fact)]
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
            name, descriptions = self.name_of(words[:cut], owner, seq), self.descriptions(words[:cut], owner)
            for other in ([name.object] if name else []) + [fact.subject for fact in descriptions]:
                found += self.readings(other + words[cut:], owner, seq, depth - 1)
        return list({keys(reading): reading for reading in reversed(found)}.values())[::-1]
