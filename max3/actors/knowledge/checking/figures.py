"""Claims with a number in them, which is right if it is as near as its wording says."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from max3.actors.knowledge.answering import ranking
from max3.actors.knowledge.answering.inquiry import Finding
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.checking.links import holders
from max3.actors.knowledge.checking.verdicts import dated, ruled
from max3.events.cognition import Verdict
from max3.events.vocabulary import Relation
from max3.language.claims import OPENINGS, TEMPLATES
from max3.language.numbers import in_digits
from max3.language.templates import phrases
from max3.language.words import Words

BOUNDS = {phrase: bound for bound, text in TEMPLATES.data["bounds"].items() for phrase in phrases(text)}
SCALES: dict[str, float] = TEMPLATES.data["scales"]
NUMBER = re.compile(rf"(\d{{1,3}}(?: \d{{3}}){{1,6}}|\d{{1,20}})(\.\d{{1,20}})? ?({'|'.join(SCALES)})?", re.ASCII)
KM2_IN_A_SQUARE_MILE = 2.589988
# Shares of the true value. A population moves by a few percent between censuses, so a round figure may too.
PRECISE, ROUND, ROUGH, COARSEST_ROUNDING = 0.01, 0.05, 0.10, 0.20
ROUND_DIGITS = 3
LIMITS = ("over", "under", "least", "most", "just_over", "just_under", "between")


class Figure(NamedTuple):
    bound: str
    value: float
    unit: float  # of its last significant digit
    upper: float = 0.0  # of a range

    def verdict(self, actual: float, is_count: bool = False) -> Verdict:
        """A count has no margin, unless the claim gives it one."""
        off = abs(self.value - actual)
        tests: dict[str, Callable[[], bool]] = {
            "over": lambda: actual > self.value,
            "under": lambda: actual < self.value,
            "least": lambda: actual >= self.value,
            "most": lambda: actual <= self.value,
            "just_over": lambda: actual > self.value and off <= ROUGH * actual,
            "just_under": lambda: actual < self.value and off <= ROUGH * actual,
            "between": lambda: self.value <= actual <= self.upper,
            "exactly": lambda: not off,
        }
        if test := tests.get(self.bound or "exactly" * is_count):
            return "supports" if test() else "refutes"
        margin = ROUGH if self.bound else ROUND if self.value < self.unit * 10**ROUND_DIGITS else PRECISE
        if off <= max(margin * abs(actual), min(self.unit / 2, COARSEST_ROUNDING * abs(actual))):
            return "supports"
        return "partial" if off <= ROUGH * abs(actual) else "refutes"

    def times(self, factor: float) -> "Figure":
        return Figure(self.bound, self.value * factor, self.unit * factor, self.upper * factor)


def figure_in(words: Words) -> Figure | None:
    """All the words as one figure: "about 3.5 million", "between 2 and 3 million". Commas have become spaces."""
    if words[0] == "between" and "and" in words[2:-1]:
        cut = words.index("and")
        high = _number(words[cut + 1 :])
        low = _number((*words[1:cut], words[-1])) if words[-1] in SCALES and words[cut - 1] not in SCALES else None
        low = low if low and high and low.value < high.value else _number(words[1:cut])
        return low._replace(bound="between", upper=high.value) if low and high else None
    size = max((len(phrase) for phrase in BOUNDS if words[: len(phrase)] == phrase), default=0)
    number = _number(words[size:])
    return number and number._replace(bound=BOUNDS.get(words[:size], ""))


def _number(words: Words) -> Figure | None:
    text = {"no": "0", "one": "1", "a": "1"}.get(said := " ".join(words), said)
    if not (found := NUMBER.fullmatch(text) or NUMBER.fullmatch(in_digits(text))):
        return None
    digits, scale = Decimal(found[1].replace(" ", "") + (found[2] or "")), SCALES.get(found[3], 1.0)
    last_place = (digits if found[2] else digits.normalize()).as_tuple().exponent
    return Figure("", float(digits * Decimal(scale)), 10.0 ** int(last_place) * scale)


def measures(lookup: Lookup, relation: str, place: Words, said: Words, is_in_miles: bool = False) -> Finding | None:
    """Of namesakes that are about as well known, the figure may show which is meant."""
    if not (figure := figure_in(said)):
        return None
    figure, inquiry, found = figure.times(KM2_IN_A_SQUARE_MILE if is_in_miles else 1), lookup.inquiry, []
    starts = [start for start in lookup.subjects(place) if len(start.entities) == 1 and start.kind == "answer"]
    for start in starts:
        facts = inquiry.world.facts(start.entities[0], relation)[:1]
        if start.entities[0].category != starts[0].entities[0].category:
            break  # Florida has no population here, and the town's is no answer
        if facts and facts[0].object.number is not None:
            each = ruled(start, inquiry.steps(facts), figure.verdict(actual := facts[0].object.number))
            each = each._replace(opening=OPENINGS["close"])
            limit = figure.upper if figure.bound == "between" and actual > figure.upper else figure.value
            is_past_a_limit = each.verdict == "refutes" and figure.bound in LIMITS
            found.append(dated(each, *(actual, limit) * is_past_a_limit) if relation == Relation.POPULATION else each)
    if namesake := next((each for each in found[1:] if each.verdict == "supports" != found[0].verdict), None):
        return found[0]._replace(verdict="partial", opening=OPENINGS["namesake"], steps=found[0].steps + namesake.steps)
    return found[0] if found else None


def compares(lookup: Lookup, slots: dict[str, Words]) -> Finding | None:
    found = ranking.compare(lookup.inquiry, slots, lookup.subjects, as_claim=True)
    return dated(found, *(f.object.number or 0 for f in found.populations)) if found and found.populations else found


def has_neighbours(lookup: Lookup, place: Words, said: Words) -> Finding | None:
    figure = figure_in(said)
    for found in holders(lookup, place, Relation.BORDERS) if figure else ():
        if figure and found.subject and lookup.inquiry.atlas.is_country(found.subject.id):
            return ruled(found, (), figure.verdict(len(found.entities), is_count=True))
    return None
