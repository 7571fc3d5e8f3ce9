"""One question's working state, and the findings that its parts pass to each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from max3.actors.knowledge.answering.atlas import Atlas
from max3.events.cognition import Verdict
from max3.events.conversation import Citation, Focus, Kind, unique_sources
from max3.events.vocabulary import PLACES, Relation
from max3.language import lexicon
from max3.language.phrasing import COUNTABLE, clause, hedge, with_a, with_the
from max3.language.words import Words
from max3.storage.graph.engine import Entity
from max3.storage.graph.world import Fact, World

WEAK, HALF_LIFE_DAYS, FADED_FLOOR = 0.5, 90, 0.05
CURATED_CONFIDENCE = 0.9  # of a definition or a list, which is no single fact


class Step(NamedTuple):
    """One link of an answer, as a clause."""

    text: str
    confidence: float
    citations: tuple[Citation, ...]
    spoken: bool = True  # if not, it is told only to someone who asks how MAX knows
    ends: frozenset[str] = frozenset()  # the IDs of the entities that it answers with


class Guess(str):
    """An admission that a name was misspelt or shared, so that one reading had to be taken."""


class Finding(NamedTuple):
    """What some words stand for, and the steps that led there."""

    entities: tuple[Entity, ...]
    steps: tuple[Step, ...] = ()
    subject: Entity | None = None  # where the steps began
    named: Words = ()  # and the words that named it
    intent: str = "lookup"
    kind: Kind = "answer"
    opening: str = ""  # "Yes." and the like
    admissions: tuple[str, ...] = ()
    total: int | None = None  # how many there are, where the source lists them all
    verdict: Verdict | None = None  # of a claim
    populations: tuple[Fact, ...] = ()  # that a ranking went by: the winner's and its rival's

    def then(self, later: "Finding") -> "Finding":
        """`later`, as reached through this."""
        return later._replace(
            steps=self.steps + later.steps,
            subject=self.subject,
            named=self.named,
            admissions=self.admissions + later.admissions,
        )


Subjects = Callable[[Words], list[Finding]]  # what a noun phrase could stand for


@dataclass
class Inquiry:
    world: World
    atlas: Atlas
    focus: Focus
    now: datetime
    text: str
    is_aloud: bool = False  # the text is a transcript, whose slips are of sound
    lenient: bool = False  # whether to allow for misspellings
    qualifiers: dict[str, str] = field(default_factory=dict)  # by ID, where a name was ambiguous
    spellings: dict[str, str] = field(default_factory=dict)  # by ID: the asker's word, "human" and not "homo"

    def label(self, entity: Entity, beside: Entity | None = None) -> str:
        """Its name as a sentence needs it. A qualifier is left out `beside` the very region that it names."""
        if entity.category == "currency":
            return f"the {entity.name}"
        if not entity.prominence:
            word = self.spellings.get(entity.id, entity.name)
            is_plural = word.endswith("s") and not word.endswith(("ss", "us", "is")) and lexicon.is_word(word[:-1])
            return with_a(word) if entity.category in COUNTABLE and not is_plural else word  # not "a scissors"
        name = with_the(entity.name) if entity.category in PLACES - {"city"} else entity.name
        qualifier = self.qualifiers.get(entity.id)
        return f"{name} ({qualifier})" if qualifier and not (beside and beside.name == qualifier) else name

    def confidence(self, fact: Fact) -> float:
        """Weak facts fade with time, counted from the event that last gave them."""
        if fact.confidence >= WEAK:
            return fact.confidence
        days = max(0, (self.now - max(citation.retrieved_at for citation in fact.citations)).days)
        return float(max(min(FADED_FLOOR, fact.confidence), fact.confidence * 0.5 ** (days / HALF_LIFE_DAYS)))

    def steps(self, facts: Sequence[Fact], reverse: bool = False) -> tuple[Step, ...]:
        """A clause for each run of facts that share a relation, an end and a degree of certainty."""

        def run(fact: Fact) -> tuple[str, str, str]:
            return fact.relation, (fact.object if reverse else fact.subject).id, hedge(self.confidence(fact))

        found = []
        for (relation, *_), group in groupby(facts, run):
            same = list(group)
            subjects = dict.fromkeys(self._subject(fact, len(same)) for fact in same)
            objects = dict.fromkeys(self._object(fact) for fact in same)
            is_place = relation == Relation.PART_OF and same[0].subject.category in PLACES and not reverse
            text = clause(Relation.COUNTRY if is_place else relation, list(subjects), list(objects), reverse=reverse)
            citations = unique_sources(citation for fact in same for citation in fact.citations)
            ends = frozenset((fact.subject if reverse else fact.object).id for fact in same)
            found.append(Step(text, min(map(self.confidence, same)), citations, ends=ends))
        return tuple(found)

    def _subject(self, fact: Fact, among: int) -> str:
        is_listed_noun = among > 1 and fact.subject.category in COUNTABLE
        return fact.subject.name if is_listed_noun else self.label(fact.subject, fact.object)

    def _object(self, fact: Fact) -> str:
        if fact.relation == Relation.AREA and fact.object.number == 0:
            return "under 1"
        if fact.relation in (Relation.INSTANCE_OF, Relation.KIND_OF):
            return with_a(fact.object.name) if fact.relation == Relation.INSTANCE_OF else fact.object.name
        return self.label(fact.object, fact.subject)

    def about(self, entity: Entity, text: str, spoken: bool = True) -> Step:
        """A step that rests on the entity's own record."""
        return Step(text, CURATED_CONFIDENCE, (self.world.provenance[entity.event].citation,), spoken)
