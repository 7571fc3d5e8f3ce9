"""Verdicts on claims about numbers and units: "7 times 8 is 54", "17 is prime", "a mile is 1.6 km"."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from max3.actors.skills.reckoning import sums
from max3.actors.skills.reckoning.arithmetic import NoAnswerError, NoSumError, tokens_of, value_of, working, written
from max3.actors.skills.reckoning.measures import NAMES, Measure, converted, dimension, measure_in, said
from max3.actors.skills.reckoning.replies import reply
from max3.actors.skills.reckoning.units import US_KITCHEN, US_ZONES, VOLUME
from max3.actors.turn import Turn
from max3.events.cognition import VERDICT, Verdict
from max3.events.conversation import Answer, Citation
from max3.language.claims import OPENINGS, OPPOSITE, affirmative, as_statements, spelt_out
from max3.language.patterns import Templates
from max3.language.words import Words

TEMPLATES = Templates("equations")
REPLIES, ORDERS = TEMPLATES.data["replies"], TEMPLATES.data["orders"]
SIGNS: dict[str, str] = TEMPLATES.data["signs"]
SIGN = re.compile(r"[<>!]=|[<>≤≥≠]|(?<=\d)!(?=\s*[\w=<>+*/-])")  # at the end, "!" is only an exclamation
SOURCES = {"sum": "arithmetic", "convert": "unit definitions"}
UNIT_WORDS = frozenset(name[-1] for name in NAMES)
LONGEST_CLAIM = 30  # words
LARGEST_FACTORED = 10**11  # trial division then takes a few hundredths of a second at most
ROUNDED, ROUGH = 0.02, 0.05  # shares of the true value: "a foot is 30 cm", and "about"


class Worked(NamedTuple):
    verdict: Verdict
    working: str
    intent: str = "sum"


def verdict(turn: Turn, claim: str) -> Answer | None:
    """`claim` is a statement or a yes/no question."""
    words = sums.spoken(SIGN.sub(lambda sign: f" {SIGNS[sign[0]]} ", claim)).words
    is_numeric = any(word[0].isdigit() or word == "pi" for word in words) or len(UNIT_WORDS.intersection(words)) > 1
    if not is_numeric or not 2 < len(words) <= LONGEST_CLAIM:
        return None
    for statement in _statements(spelt_out(words)):
        denied = affirmative(statement)
        if found := _worked(denied or statement, not (turn.zone or "").startswith(US_ZONES)):
            outcome = OPPOSITE.get(found.verdict, found.verdict) if denied else found.verdict
            opening = OPENINGS[f"negated_{outcome}" if denied and outcome in OPPOSITE else outcome]
            answer = reply(found.intent, f"{opening} {found.working.rstrip('.')}.", "answer", **{VERDICT: outcome})
            cited = Citation(source=SOURCES[found.intent], retrieved_at=turn.at, event_id=turn.heard or turn.id)
            return answer.model_copy(update={"sources": (cited,)})
    return None


def _statements(words: Words) -> Iterator[Words]:
    if words[0] in ("is", "are") and {"equals", "equal"}.intersection(words) and "to" not in words:
        yield words[1:]  # "is 2 + 2 = 4"
    # "Is 7 minus 2 5" must not be read as "7 is minus 2 5", so the longest subject comes first.
    yield from as_statements(words)


def _worked(words: Words, is_uk: bool) -> Worked | None:
    for match in TEMPLATES.read("claims", words):
        slots, (a, b) = match.slots, (tuple(match.slots.get(name, "").split()) for name in "ab")
        try:
            if UNIT_WORDS.intersection(a) and UNIT_WORDS.intersection(b) and match.name in ("equal", "order"):
                if found := _of_units(a, b, slots, is_uk):
                    return found
                if {"pounds", "pound"}.isdisjoint(a):
                    continue
            return _of_numbers(match.name, a, b, slots)
        except (NoSumError, NoAnswerError):
            continue
    return None


def _value(words: Words) -> tuple[Fraction, str]:
    """And how to say it. Money is left out of a sum's words, but a pound is no dollar."""
    if any(word.rstrip("s") in ("dollar", "pound", "euro", "$", "£", "€", "quid", "buck") for word in words):
        raise NoSumError
    tokens = tokens_of(words)
    return value_of(tokens), working(tokens)


def _of_numbers(shape: str, a: Words, b: Words, slots: dict[str, str]) -> Worked:
    left, left_said = _value(a)
    if shape == "property":
        return _of_property(left, slots["property"])
    right, right_said = _value(b)
    if shape == "multiple":
        if not right:
            raise NoSumError
        quotient, rest = divmod(left, right)
        parts = {
            "a": written(left),
            "b": written(right),
            "quotient": written(Fraction(quotient)),
            "left": written(rest),
        }
        return Worked(_so(not rest), REPLIES["remainder"].format(**parts).removesuffix(", with 0 left over"))
    if shape == "order":
        order = _order(left, right)
        return Worked(
            _so(order == slots["order"]), REPLIES["order"].format(a=left_said, order=ORDERS[order], b=right_said)
        )
    if len(b) > len(a) == 1:  # "56 is 7 times 8"
        left, left_said, right, b = right, right_said, left, a
    is_same = _is_near(left, right, b, slots.get("hedge", ""), may_round="." in b[-1] and len(b) == 1)
    if left_said == written(left) and not is_same:
        return Worked("refutes", REPLIES["order"].format(a=left_said, order=ORDERS[_order(left, right)], b=right_said))
    also = f", and {REPLIES['equal'].format(a=right_said, b=written(right))}" if len(b) > 2 else ""
    return Worked(_so(is_same), REPLIES["equal"].format(a=left_said, b=written(left)) + also)


def _so(holds: bool) -> Verdict:
    return "supports" if holds else "refutes"


def _order(left: Fraction, right: Fraction) -> str:
    return "same" if math.isclose(left, right, rel_tol=1e-12) else "more" if left > right else "less"


def _is_near(actual: Fraction, stated: Fraction, words: Words, hedge: str, may_round: bool) -> bool:
    """A figure may be rounded to its last digit, if that loses little."""
    off = abs(actual - stated)
    if not off or (actual.denominator > 1 and math.isclose(actual, stated, rel_tol=1e-12)):
        return True
    if hedge:
        return hedge == "about" and off <= ROUGH * abs(actual)
    digits = next((word for word in reversed(words) if word[0].isdigit()), "1").replace(",", "")
    zeros = len(digits) - len(digits.rstrip("0")) if actual.denominator > 1 else 0
    unit = Fraction(10) ** (-len(digits.partition(".")[2]) if "." in digits else zeros)
    return may_round and off <= unit / 2 and off <= ROUNDED * abs(actual)


def _of_property(value: Fraction, name: str) -> Worked:
    a, n = written(value), int(value)
    if value.denominator != 1 or name == "whole":
        return Worked(_so(value.denominator == 1), REPLIES["whole" if value == n else "fraction"].format(a=a))
    if name in ("even", "odd"):
        parity = "odd" if n % 2 else "even"
        return Worked(_so(parity == name), REPLIES["parity"].format(a=a, parity=parity))
    if n > LARGEST_FACTORED or (n < 0 and name == "square"):
        raise NoSumError
    root = math.isqrt(max(n, 0))
    if name == "square":
        template = REPLIES["factors" if root**2 == n else "square"]
        return Worked(_so(root**2 == n), template.format(a=a, small=root, large=root, low=root, high=root + 1))
    if n < 2:
        return Worked("refutes", REPLIES["below_two"].format(a=a))
    if factor := next((d for d in range(2, root + 1) if not n % d), 0):
        return Worked(_so(name == "composite"), REPLIES["factors"].format(a=a, small=factor, large=n // factor))
    return Worked(_so(name == "prime"), REPLIES["prime"].format(a=a))


def _of_units(a: Words, b: Words, slots: dict[str, str], is_uk: bool) -> Worked | None:
    """By the asker's own pints and gallons. A recipe's are always American."""
    own = _in_region(a, b, slots, is_uk)
    other = _in_region(a, b, slots, not is_uk) if own and own.verdict == "refutes" else None
    if other and other.verdict == "supports":
        region = REPLIES["region"].format(region="US" if is_uk else "UK")
        is_kitchen = any(word.rstrip("s") in US_KITCHEN for word in (*a, *b))
        return other if is_kitchen else Worked("partial", f"{other.working}. {region}", "convert")
    return own


def _in_region(a: Words, b: Words, slots: dict[str, str], is_uk: bool) -> Worked | None:
    left, right = measure_in(a, is_uk), measure_in(b, is_uk)
    if not left or not right or left.substance or right.substance:
        return None
    if any(dimension(unit) == VOLUME for unit in left.units + right.units):
        fluid = {"ounce": NAMES["floz",][is_uk]}
        left, right = (Measure(tuple((n, fluid.get(unit, unit)) for n, unit in m.parts)) for m in (left, right))
    if len({dimension(unit) for unit in left.units + right.units}) > 1:
        return None
    if right.parts[0][0] == 1 != left.parts[0][0] and "order" not in slots:  # "12 inches make a foot"
        left, right, b = right, left, a
    unit = right.units[-1]
    actual, stated = (sum((converted(*part, unit) for part in side.parts), Fraction()) for side in (left, right))
    text = REPLIES["equal"].format(a=" ".join(said(*part, 4) for part in left.parts), b=said(actual, unit))
    holds = (
        _order(actual, stated) == slots["order"]
        if "order" in slots
        else _is_near(actual, stated, b, slots.get("hedge", ""), may_round=True)
    )
    return Worked(_so(holds), text, "convert")
