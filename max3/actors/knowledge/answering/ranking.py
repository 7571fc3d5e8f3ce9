"""Superlatives and comparisons."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry, Step, Subjects
from max3.actors.knowledge.answering.names import name_in_full
from max3.actors.knowledge.answering.senses import senses
from max3.actors.knowledge.answering.walks import entities_of
from max3.events.vocabulary import Relation
from max3.language.frames import HARMLESS, RANKING
from max3.language.phrasing import listed, plural
from max3.language.words import FUNCTION_WORDS, Words

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
PLACINGS = {word: n for n, ordinal in enumerate(ORDINALS) for word in (ordinal, f"{n + 1}{ordinal[-2:]}")}
HOW_MANY = {word: n for n, count in enumerate(COUNTS, 1) for word in (count, str(n))}
SEVERAL = 5  # "the largest cities"
DEGREES = RANKING.more | RANKING.less
MEASURE_WORDS = frozenset().union(*RANKING.measures.values())
SILENT = HARMLESS | RANKING.also | DEGREES | MEASURE_WORDS | PLACINGS.keys() | HOW_MANY.keys()
FILED_UNDER: dict[str, Words] = {"mountain": ("mountain", "peak")}  # where WordNet keeps Everest
MOST_KINDS = 8  # Jupiter is a Jovian planet, one step below "planet"
SAME_DEGREE = ("largest|biggest", "highest|tallest")


class Contest(NamedTuple):
    """What a superlative asks, apart from where."""

    category: str
    noun_at: int
    measure: str
    most_first: bool
    skipped: int
    winners: int


class Field(NamedTuple):
    way: Finding  # how the competitors were found
    places: list[str]
    wording: str


def _contest(words: Words) -> Contest | None:
    degree_at = next((n for n, word in enumerate(words) if word in DEGREES), None)
    nouns = ((n, name) for n, word in enumerate(words) for name, cues in RANKING.categories.items() if word in cues)
    noun_at, category = next(nouns, (0, None))
    if degree_at is None or category is None:
        return None
    measure = next((name for word in words for name, cues in RANKING.measures.items() if word in cues), None)
    if measure is None and words[degree_at] not in RANKING.sizes:
        return None
    if words[0] != "by" and MEASURE_WORDS.intersection(words[: min(degree_at, noun_at)]):
        return None  # "the population of the largest country" measures the winner, and is a lookup
    return Contest(
        category,
        noun_at,
        measure or (Relation.POPULATION if category == "city" else Relation.AREA),
        most_first=words[degree_at] in RANKING.more,
        skipped=next((PLACINGS[word] for word in words if word in PLACINGS), 0),
        winners=next(
            (HOW_MANY[word] for word in words if word in HOW_MANY), SEVERAL if words[noun_at][-1] == "s" else 1
        ),
    )


def _scopes(words: Words, meant: list[int]) -> Iterator[Words]:
    """The spans that could name a region. A name may begin or end with silent words: "the US"."""
    if meant:
        for start in range(max(0, meant[0] - 3), meant[0] + 1):
            yield from (
                words[start:end] for end in range(len(words), meant[-1], -1) if DEGREES.isdisjoint(words[start:end])
            )
    else:
        for before, word in pairwise(("", *words)):
            if word in ("its", "their", "it") or (word == "there" and before not in ("is", "are")):
                yield (word,)


def _field(
    inquiry: Inquiry, words: Words, contest: Contest, subjects: Subjects, find: Callable[[Words], Finding | None]
) -> Field | None:
    atlas = inquiry.atlas
    meant = [n for n, word in enumerate(words) if n != contest.noun_at and word not in SILENT]
    spans = list(_scopes(words, meant))
    if not meant and not spans:
        return Field(Finding(()), atlas.places(contest.category), "")
    for scope in (scope for span in spans for scope in subjects(span) if len(scope.entities) == 1):
        if places := atlas.places(contest.category, scope.entities[0].id):
            return Field(scope, places, f" in {inquiry.label(scope.entities[0])}")
    # "The largest country that borders Peru": without the superlative it is a lookup.
    group = find(tuple(word for word in words if word not in SILENT - FUNCTION_WORDS)) if meant else None
    if group and group.total == len(group.entities):
        return Field(group, [e.id for e in group.entities if atlas.category.get(e.id) == contest.category], " of those")
    return None


def superlative(
    inquiry: Inquiry, words: Words, subjects: Subjects, find: Callable[[Words], Finding | None]
) -> Finding | None:
    if not (contest := _contest(words)) or not (field := _field(inquiry, words, contest, subjects, find)):
        return None
    ranked = inquiry.atlas.ranked(field.places, contest.measure, contest.most_first)
    winners = entities_of(inquiry, ranked[contest.skipped : contest.skipped + contest.winners])
    if not winners or (contest.measure == Relation.BORDERS and not contest.most_first):
        return None
    for city in winners if contest.category == "city" and " in " not in field.wording else ():
        name_in_full(inquiry, city)
    noun, verb = (plural(contest.category), "are") if len(winners) > 1 else (contest.category, "is")
    placing = f"{ORDINALS[contest.skipped]} " if contest.skipped else ""
    if contest.measure == Relation.BORDERS:
        title = f"the {noun}{field.wording} with the {placing}most neighbours"
    elif contest.most_first:
        title = f"by {contest.measure}, the {placing}largest {noun}{field.wording}"
    else:  # the gazetteer has no small towns
        title = f"by {contest.measure}, the {placing}smallest {noun}{field.wording} that I know"
    facts = [fact for winner in winners for fact in inquiry.world.facts(winner, contest.measure)]
    verdict = Step(
        f"{title} {verb} {listed([inquiry.label(w) for w in winners])}", facts[0].confidence, facts[0].citations
    )
    figures = (step._replace(spoken=len(winners) == 1) for step in inquiry.steps(facts))
    leaders = entities_of(inquiry, ranked[contest.skipped :][:2]) if contest.measure == Relation.POPULATION else ()
    populations = [fact for place in leaders for fact in inquiry.world.facts(place, contest.measure)[:1]]
    return field.way.then(Finding(winners, (verdict, *figures), intent="superlative", populations=tuple(populations)))


def record_holder(inquiry: Inquiry, words: Words) -> Finding | None:
    """The graph has no lengths or heights, but WordNet's glosses name some records: "the world's longest river"."""
    content = [word for word in words if word not in HARMLESS | {"world", "worlds", "earth"}]
    if len(content) != 2 or not content[0].endswith("est"):
        return None
    degree = next((same for same in SAME_DEGREE if content[0] in same.split("|")), re.escape(content[0]))
    title = f"(?:{degree}) {re.escape(content[1])}"
    claim = re.compile(
        rf"(?:^|; )the (?:world's {title}|{title}(?: \w+)? (?:in|of) the world|{title}(?:$|;| with| and the))"
    )
    world = inquiry.world
    kinds = [sense.entity for sense in senses(world, FILED_UNDER.get(content[1], (content[1],)))[:3]]
    kinds += [fact.subject for kind in kinds for fact in world.pointing_at(kind, Relation.KIND_OF)][:MOST_KINDS]
    for kind in kinds:
        for holder in (fact.subject for fact in world.pointing_at(kind, Relation.INSTANCE_OF)):
            if holder.prominence and claim.search(holder.description or ""):
                step = inquiry.about(holder, f"{holder.name}: {holder.description}")
                return Finding((holder,), (step,), intent="superlative")
    return None


def compare(inquiry: Inquiry, slots: dict[str, Words], subjects: Subjects, as_claim: bool) -> Finding | None:
    """By the measure asked for, or else by area if both have one, or else by population."""
    world, measures = inquiry.world, slots.get("measure") or (Relation.AREA, Relation.POPULATION)

    def measured(words: Words) -> Finding | None:
        return next(
            (s for s in subjects(words) if len(s.entities) == 1 and world.facts(s.entities[0], *measures)), None
        )

    if not (left := measured(slots["x"])) or not (right := measured(slots["y"])):
        return None
    for measure in measures:
        facts = [fact for side in (left, right) for fact in world.facts(side.entities[0], measure)[:1]]
        sizes = [fact.object.number for fact in facts if fact.object.number is not None]
        if len(sizes) < 2:
            continue
        wants_more, are_equal = slots.get("degree") != ("less",), sizes[0] == sizes[1]
        left_wins = not are_equal and (sizes[0] > sizes[1]) == wants_more
        winner = facts[0 if left_wins else 1].subject
        verdict = (
            "they are equal" if are_equal else f"{inquiry.label(winner)} is {'larger' if wants_more else 'smaller'}"
        )
        conclusion = Step(f"by {measure}, {verdict}", min(fact.confidence for fact in facts), ())
        found = Finding((winner,), (*right.steps, conclusion, *inquiry.steps(facts)), admissions=right.admissions)
        found = found._replace(verdict="supports" if left_wins else "refutes") if as_claim else found
        found = found._replace(populations=tuple(facts)) if measure == Relation.POPULATION else found
        return left.then(found._replace(intent="comparison"))
    return None
