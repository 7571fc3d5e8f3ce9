"""Superlatives and comparisons."""

import re
from collections.abc import Callable

from max3.actors.knowledge.answering.containment import KINDS
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step
from max3.actors.knowledge.answering.names import name_in_full, namings
from max3.actors.knowledge.answering.walks import entities_of
from max3.events.vocabulary import Relation
from max3.language.frames import HARMLESS, RANKING
from max3.language.phrasing import listed
from max3.language.words import FUNCTION_WORDS, Words
from max3.storage.graph.engine import Entity

Subjects = Callable[[Words], list[Finding]]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
PLACINGS = {word: n for n, ordinal in enumerate(ORDINALS) for word in (ordinal, f"{n + 1}{ordinal[-2:]}")}
HOW_MANY = {word: n + 1 for n, count in enumerate(COUNTS) for word in (count, str(n + 1))}
PLURAL = {"city": "cities", "country": "countries", "continent": "continents"}
BY = {Relation.POPULATION: "population", Relation.AREA: "area", Relation.BORDERS: "number of neighbours"}
SILENT = HARMLESS | RANKING.also | RANKING.more | RANKING.less | PLACINGS.keys() | HOW_MANY.keys()
MEASURE_WORDS = frozenset().union(*RANKING.measures.values())
CATEGORY_WORDS = frozenset().union(*RANKING.categories.values())


def _first(table: dict[str, frozenset[str]], words: Words) -> str | None:
    return next((name for word in words for name, cues in table.items() if word in cues), None)


def _field(
    inquiry: Inquiry, words: Words, category: str, subjects: Subjects, find: Callable[[Words], Finding | None]
) -> tuple[Finding, list[str], str] | None:
    """The places that compete, how they were found, and how to say which they are."""
    noun = next(n for n, word in enumerate(words) if word in RANKING.categories[category])
    meant = [n for n, word in enumerate(words) if n != noun and word not in SILENT | MEASURE_WORDS]
    if "world" in words and words[-1] != "world" and "s" not in words and not meant:
        meant = []
    if not meant:
        pronoun = next(
            ((word,) for word in words if word in ("its", "their")),
            words[-1:] if words[-1] in ("there", "it") and words[-2] != "is" else (),
        )
        if not pronoun:
            return Finding(()), inquiry.atlas.places(category), ""
        spans = [pronoun]
    else:  # a name may begin or end with words that are otherwise silent: "the US", "Mexico City"
        spans = [
            words[start:end]
            for start in range(max(0, meant[0] - 3), meant[0] + 1)
            for end in range(len(words), meant[-1], -1)
        ]
        spans = [span for span in spans if RANKING.more.union(RANKING.less).isdisjoint(span)]
    for span in spans:
        for scope in subjects(span):
            if len(scope.entities) == 1 and (places := inquiry.atlas.places(category, scope.entities[0].id)):
                return scope, places, f" in {inquiry.label(scope.entities[0])}"
    rest = tuple(word for word in words if word not in (SILENT | MEASURE_WORDS) - FUNCTION_WORDS)
    if meant and (group := find(rest)) and group.total == len(group.entities):
        return (
            group,
            [entity.id for entity in group.entities if inquiry.atlas.category.get(entity.id) == category],
            " of those",
        )
    return None


def superlative(
    inquiry: Inquiry, words: Words, subjects: Subjects, find: Callable[[Words], Finding | None]
) -> Finding | None:
    degree = next((word for word in words if word in RANKING.more | RANKING.less), None)
    if degree is None:
        return None
    category, measure = _first(RANKING.categories, words), _first(RANKING.measures, words)
    if category is None or (measure is None and degree not in RANKING.sizes):
        return None
    # "The population of the largest city" measures the winner; it doesn't say how to rank.
    if (
        any(
            word in MEASURE_WORDS | {"where"}
            for word in words[: min(words.index(degree), next(n for n, w in enumerate(words) if w in CATEGORY_WORDS))]
        )
        and words[0] != "by"
    ):
        return None
    measure = measure or (Relation.POPULATION if category == "city" else Relation.AREA)
    if not (field := _field(inquiry, words, category, subjects, find)):
        return None
    scope, places, where = field
    most_first = degree in RANKING.more
    place = next((PLACINGS[word] for word in words if word in PLACINGS), 0)
    is_plural = (PLURAL[category] in words and "which" not in words[:1]) or "are" in words
    count = next(
        (HOW_MANY[word] for word in words if word in HOW_MANY), 5 if is_plural and PLURAL[category] in words else 1
    )
    winners = entities_of(inquiry, inquiry.atlas.ranked(places, measure, most_first)[place : place + count])
    if not winners or (measure == Relation.BORDERS and not most_first):
        return None
    best = f"{ORDINALS[place] + ' ' if place else ''}{'largest' if most_first else 'smallest'}"
    noun = (PLURAL[category] if len(winners) > 1 else category) + (
        " that I know" if category == "city" and not most_first else ""
    )
    if category == "city" and not where:
        for winner in winners:
            name_in_full(inquiry, winner)
    facts = [fact for winner in winners for fact in inquiry.world.facts(winner, measure)]
    verb = "are" if len(winners) > 1 else "is"
    text = f"by {BY[Relation(measure)]}, the {best} {noun}{where} {verb} {listed([inquiry.label(winner) for winner in winners])}"
    figures = [step._replace(spoken=len(winners) == 1) for step in inquiry.steps(facts)]
    return scope.then(
        Finding(winners, (Step(text, facts[0].confidence, facts[0].citations), *figures), intent="superlative")
    )


def record_holder(inquiry: Inquiry, words: Words) -> Finding | None:
    """ "The longest river in the world": the graph has no lengths, but WordNet's glosses name some records."""
    content = [word for word in words if word not in HARMLESS | {"world", "worlds", "earth"}]
    if len(content) != 2 or not content[0].endswith("est"):
        return None
    degree = (
        "(?:largest|biggest)"
        if content[0] in ("largest", "biggest")
        else "(?:highest|tallest)"
        if content[0] in ("highest", "tallest")
        else re.escape(content[0])
    )
    noun = re.escape(content[1])
    claim = re.compile(
        rf"(?:^|; |is )the (?:world's {degree} {noun}|{degree} {noun}(?: \w+)? (?:in|of) the world|{degree} {noun}(?:$|;| with| and the))"
    )
    for naming in namings(inquiry, (content[1],))[:3]:
        for fact in inquiry.world.pointing_at(naming.entity, *KINDS):
            if fact.subject.prominence and claim.search(fact.subject.description or ""):
                step = inquiry.about(fact.subject, f"{fact.subject.name}: {fact.subject.description}")
                return Finding((fact.subject,), (step,), intent="superlative")
    return None


def compare(inquiry: Inquiry, slots: dict[str, Words], subjects: Subjects, as_claim: bool) -> Finding | None:
    measures = slots.get("measure") or (Relation.AREA, Relation.POPULATION)

    def measured(words: Words) -> Finding | None:
        starts = (start for start in subjects(words) if len(start.entities) == 1)
        return next((start for start in starts if inquiry.world.facts(start.entities[0], *measures)), None)

    left, right = measured(slots["x"]), measured(slots["y"])
    if not left or not right:
        return None
    for measure in measures:
        facts = [fact for side in (left, right) for fact in inquiry.world.facts(side.entities[0], measure)[:1]]
        sizes = [fact.object.number for fact in facts if fact.object.number is not None]
        if len(sizes) == 2:
            wants_more = slots.get("degree", ("more",)) == ("more",)
            holds = sizes[0] != sizes[1] and (sizes[0] > sizes[1]) == wants_more
            winner: Entity = facts[not holds].subject
            verdict = (
                f"{inquiry.label(winner)} is {'larger' if wants_more else 'smaller'}"
                if sizes[0] != sizes[1]
                else "they are equal"
            )
            conclusion = Step(f"by {measure}, {verdict}", min(fact.confidence for fact in facts), ())
            return left._replace(
                entities=(winner,),
                steps=(*left.steps, *right.steps, conclusion, *inquiry.steps(facts)),
                intent="comparison",
                opening=("Yes." if holds else "No.") if as_claim else "",
                admissions=left.admissions + right.admissions,
            )
    return None
