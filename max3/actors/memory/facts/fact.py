"""A fact, and the parts of it by which it is compared and found."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from max3.events.memory import FactLearned
from max3.language.clauses import KIND
from max3.language.clauses.nouns import identity, is_name
from max3.language.clauses.slots import IMPLIES
from max3.language.clauses.tokens import Phrase, content, keys, tokens
from max3.language.clauses.verbs import is_past
from max3.language.meaning import classes, implied, roots
from max3.language.sounds import outline, sound
from max3.language.words import stem

LONG_AGO = datetime.min.replace(tzinfo=UTC)
PASSING = KIND.adverbs | KIND.changed | KIND.adding | {"any", "more", "all"}  # "Boise now" is "Boise"


@dataclass(eq=False)
class Proposition:
    """What someone says is so, whether or not it is in the log yet."""

    owner: str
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

    @property
    def is_annual(self) -> bool:
        return not KIND.annual.isdisjoint(keys(self.subject))

    @cached_property
    def predicate(self) -> tuple[str, ...]:
        """The content words of all but the subject."""
        said = content(tokens(self.said.relation) + self.object + tokens(self.said.time))
        return tuple(key for key in said if key not in PASSING) + (("have",) if self.said.verb == "have" else ())

    @cached_property
    def value(self) -> frozenset[str]:
        """The stems of what it says. In "I put the key in the jar", the key is no part of that."""
        stems = frozenset(stem(key) for key in content(self.object) if key not in PASSING)
        return stems - self.about if self.said.about else stems

    @cached_property
    def about(self) -> frozenset[str]:
        """Equal for two facts with the same bearer."""
        return identity(self.bearer)

    @cached_property
    def gist(self) -> Hashable:
        """Equal for a fact and its repeat."""
        said = self.said
        relation = said.verb if said.slot in ("", "loan", "medicine") else said.slot
        value = self.value or said.object, "out of" in " ".join(self.keys)  # "out of debt" is no repeat of "in debt"
        return self.owner, self.about, relation, value, said.negated, said.when, said.is_past

    @property
    def since(self) -> datetime:
        said = self.said
        if said.when and said.slot != "time" and not said.time.startswith(("until", "till")):
            return said.when.start
        return LONG_AGO if said.is_past else said.at

    def dates_the_end_of(self, old: "Proposition") -> bool:
        """As "I moved to York in May" does for my last home, and "I left in May" for anything without a date."""
        if not self.said.when or self.said.slot == "time":
            return False
        return self.said.slot == old.said.slot if self.said.slot else not old.said.when


@dataclass(eq=False)
class Fact(Proposition):
    id: str
    seq: int
    turn: str
    kept_at: datetime

    def index_keys(self) -> set[Hashable]:
        """The roots of its words and of what they imply, its bearer, and the tagged keys that `View` looks up."""
        said, words = self.said, content(self.subject) + self.predicate
        found: set[Hashable] = {root for key in words for root in roots(key) | implied(key) | classes(key)}
        found |= {*IMPLIES.get(said.slot, ()), self.about, ("gist", self.gist)}
        found |= {("slot", self.about, said.slot), ("verb", self.about, said.verb)}
        found |= {("sounds", outline(sound(word.key))) for word in self.subject + self.object if is_name(word)}
        if said.slot == "name":
            found |= {("name", root) for root in self.value}
        if said.when:
            is_one_day = said.when.end - said.when.start <= timedelta(days=1) and not self.is_annual
            found.add(("on", said.when.start.date() if is_one_day else None))
        return found
