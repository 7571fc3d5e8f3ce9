"""Later facts that imply a change without naming what changed: "I'm down to 76kg", "Jo had the baby"."""

import re
from collections.abc import Iterator

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.language import lexicon, load
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, chain, identity
from max3.language.clauses.tokens import content, keys, tokens
from max3.language.words import stem

DATA = load("changes")
SIGNS, MEASURING = (frozenset(DATA[name].split()) for name in ("signs", "measuring"))
OUTCOMES = {state: frozenset(ends.split()) for states, ends in DATA["outcomes"].items() for state in states.split()}
MEASURES = {unit: measure for measure, units in DATA["measures"].items() for unit in units.split()}
AMOUNT = re.compile(r"([£$€]?)(\d[\d,]*(?:\.\d+)?) ?([a-z%]*)")
MOST_SEARCHED = 20  # of the latest facts, of all and of those about the same one
MOST_DRIFT = 2  # a bare figure is a new value of an old one only within this factor


def sequels(fact: Fact, view: View) -> Iterator[Fact]:
    """Of the reader's own, which still hold."""
    ends = {end for key in (*fact.keys, *keys(fact.subject)) for end in OUTCOMES.get(key, ())}
    amounts = _amounts(fact)
    if fact.said.negated or not (ends or amounts):
        return
    bearers = {identity(reading) for reading in view.readings(fact.bearer)}
    for later in {each for key in (None, *bearers, *map(stem, ends)) for each in view.latest(MOST_SEARCHED, key)}:
        if later.seq > fact.seq and later.turn != fact.turn and later.gist != fact.gist and view.holds(later):
            is_same = later.about in bearers
            if _ends(later, ends, bearers) or (amounts and _is_a_new_amount(later, fact, amounts, is_same)):
                yield later


def _ends(later: Fact, ends: set[str], bearers: set[frozenset[str]]) -> bool:
    """It has a word that ends the state, and is about the same one or about nobody else: "the baby arrived"."""
    if later.said.negated or ends.isdisjoint((*later.keys, *keys(later.subject))):
        return False
    named = identity(later.subject + later.object)
    is_nobodys = not ends.isdisjoint(keys(later.subject)) and later.subject[0].key == "the"
    return later.about in bearers or is_nobodys or any(bearer <= named for bearer in bearers)


def _is_a_new_amount(later: Fact, fact: Fact, amounts: list[tuple[str, float]], is_same: bool) -> bool:
    """In the same measure, of the same one or of "my dose", and of nothing else by name."""
    *owners, thing = chain(later.subject) or (ME,)
    is_its_measure = KIND.attributes.issuperset(thing) and (owners or [ME])[0] == (chain(fact.bearer) or (ME,))[0]
    known = {*content(fact.subject), *fact.predicate, *MEASURES}
    names_another = any(key.isalpha() and key not in known and _is_particular(key) for key in content(later.object))
    is_news = is_its_measure or not MEASURING.isdisjoint(keys(tokens(later.said.text)))
    is_related = is_same or is_its_measure or not KIND.attributes.isdisjoint(keys(later.object))
    if names_another or not is_news or not is_related:
        return False
    return any(
        measure == other and value != new if other else is_same and value / MOST_DRIFT < new < value * MOST_DRIFT
        for measure, value in amounts
        for other, new in _amounts(later)
    )


def _is_particular(key: str) -> bool:
    """As another medicine is."""
    return key not in KIND.attributes | MEASURING and not lexicon.is_familiar(key)


def _amounts(fact: Fact) -> list[tuple[str, float]]:
    """Each with what it measures, if its unit tells."""
    found = AMOUNT.findall(fact.said.object.lower())
    return [(MEASURES.get(sign or unit, ""), float(figure.replace(",", ""))) for sign, figure, unit in found]
