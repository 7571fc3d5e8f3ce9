"""Put learned facts, and the ones behind a guess, into words."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

from max3.actors.exchange.net.catalogue import Entry
from max3.actors.exchange.net.learned import Learned
from max3.actors.exchange.net.notes import Reason
from max3.events.conversation import unique_sources
from max3.events.vocabulary import PLACES, Relation
from max3.language import load
from max3.language.phrasing import COUNTABLE, clause, listed, with_a, with_the
from max3.learning.results import Triple

RELATIONS: dict[str, str] = load("guesses")["relations"]
MOST_PATHS, MOST_PRECEDENTS = 3, 2


def label(entry: Entry) -> str:
    if entry.category == "currency":
        return f"the {entry.name}"
    if not entry.prominence and entry.category in COUNTABLE:
        return with_a(entry.name)
    return with_the(entry.name) if entry.category in PLACES - {"city"} else entry.name


def stated(entry: Entry, relation: str, others: Sequence[Entry], reverse: bool = False) -> str:
    """A clause. With `reverse`, the one entry is the relation's object."""
    subjects, objects = (others, [entry]) if reverse else ([entry], others)
    is_class = relation in (Relation.KIND_OF, Relation.INSTANCE_OF)
    ends = list(map(label, subjects)), [each.name if is_class else label(each) for each in objects]
    if wording := RELATIONS.get(relation):
        return str(wording.format(subject=listed(ends[0]), object=listed(ends[1])))
    if relation == Relation.INSTANCE_OF and len(subjects) == 1:
        ends = ends[0], list(map(with_a, ends[1]))
    return clause(relation, *ends, reverse=reverse and len(subjects) > 1)


def reason_from(
    learned: Learned, kind: Literal["path", "precedent"], facts: Sequence[Triple], asked: Entry
) -> Reason | None:
    """None if one of the facts has been overruled since it was learned."""
    sources = [learned.sources(fact) for fact in facts]
    if not facts or not all(sources):
        return None
    named = {each.id: each for fact in facts for each in learned.catalogue.entries(fact[::2])} | {asked.id: asked}
    ends = [((named[subject], named[target]), relation) for subject, relation, target in facts]
    return Reason(
        kind=kind,
        text=listed([stated(subject, relation, [target]) for (subject, target), relation in ends]),
        facts=tuple((subject.name, relation, target.name) for (subject, target), relation in ends),
        sources=unique_sources([citation for cited in sources for citation in cited]),
    )


def reasons_for(learned: Learned, guess: Triple, asked: Entry) -> list[Reason]:
    """The paths first, and the weightiest of those first."""
    found = learned.net.explain(subject=guess[0], relation=guess[1], object=guess[2])
    paths = (reason_from(learned, "path", path.facts, asked) for path in found.paths)
    precedents = (reason_from(learned, "precedent", [(row[0], row[1], row[2])], asked) for row in found.precedents)
    return [*islice(filter(None, paths), MOST_PATHS), *islice(filter(None, precedents), MOST_PRECEDENTS)]
