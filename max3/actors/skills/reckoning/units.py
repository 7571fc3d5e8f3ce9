"""Convert between units, saying which pint or gallon is meant."""

from fractions import Fraction

from max3.actors.skills.reckoning.measures import (
    GRAMMAR,
    NAMES,
    SMALLER,
    TEMPERATURES,
    UNITS,
    Measure,
    converted,
    dimension,
    measure_in,
    said,
)
from max3.actors.skills.reckoning.replies import context_of, reply
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.phrasing import listed
from max3.language.templates import Said

REPLIES, COUNTERPARTS, DENSITIES = (GRAMMAR.data[name] for name in ("replies", "counterparts", "densities"))
CURRENCIES = frozenset(GRAMMAR.data["words"]["currencies"].split())
CUES = CURRENCIES | {name[-1] for name in NAMES}
US_ZONES = ("America/", "US/", "Pacific/Honolulu")
US_KITCHEN = frozenset({"cup", "tablespoon", "teaspoon"})  # a recipe with these means the US pint too
MASS, VOLUME = "[mass]", "[length] ** 3"
UNEVEN = frozenset({"month", "year", "decayear", "century"})
LONGEST_MONEY = 5  # words, as in "200 new zealand dollars"


def answer(turn: Turn, words: Said) -> Answer | None:
    context = context_of(turn, "convert")
    if CUES.isdisjoint(words.words) and not context:
        return None
    for intent, slots in GRAMMAR.readings(words):
        quantity, target = slots.get("quantity", ""), slots.get("target", "")
        if intent in ("retarget", "requantify"):
            if "target" not in context or (quantity and not any(map(str.isdigit, quantity))):
                continue
            if quantity and CUES.isdisjoint(Said.of(quantity).words):
                quantity += f" {context['unit']}"  # "and 20?"
            quantity, target = quantity or context["quantity"], target or context["target"]
        if _is_money(quantity, target):
            return reply("convert", REPLIES["currency"], "refusal")
        if found := _conversion(quantity, target, not (turn.zone or "").startswith(US_ZONES), intent == "requantify"):
            return found
    return None


def _is_money(*sides: str) -> bool:
    ends = [{words[0], words[-1]} for side in sides if 0 < len(words := Said.of(side).words) <= LONGEST_MONEY]
    is_named = any(end & CURRENCIES for end in ends)
    return is_named and len(ends) == 2 and all(end & (CURRENCIES | {"pound", "pounds"}) for end in ends)


def _read(quantity: str, target: str, is_uk: bool) -> tuple[Measure, list[str]] | None:
    source, goal = (measure_in(Said.of(text).words, is_uk) for text in (quantity, target))
    if source and not target and source.units[0] in COUNTERPARTS:
        goal = Measure(((Fraction(1), COUNTERPARTS[source.units[0]]),))
    if not source or not goal or any(amount != 1 for amount, _ in goal.parts):
        return None
    substance, units = source.substance or goal.substance, source.units + goal.units
    meant: dict[str, str] = {}
    if any(dimension(unit) == VOLUME for unit in units) and not _density(substance, dry=True):
        meant["ounce"] = NAMES["floz",][is_uk]
    if others := {"degC": "degF", "degF": "degC", "kelvin": "degC"}.get(goal.units[0]):
        meant |= {"degree": others, "kilometer": "kelvin"}  # "350 degrees in Celsius", "300 K"
    parts = tuple((amount, meant.get(unit, unit)) for amount, unit in source.parts)
    return Measure(parts, substance), [meant.get(unit, unit) for unit in goal.units]


def _density(substance: str, dry: bool = False) -> float | None:
    if dry and substance.endswith(("water", "milk", "oil")):
        return None
    is_plain = not {"peanut", "almond", "coconut", "condensed", "cooked", "powdered"}.intersection(substance.split())
    return next(
        (d for name, d in DENSITIES.items() if substance == name or (is_plain and substance.endswith(f" {name}"))), None
    )


def _conversion(quantity: str, target: str, is_uk: bool, is_follow_up: bool) -> Answer | None:
    if not (read := _read(quantity, target, is_uk)):
        return None
    is_kitchen = not US_KITCHEN.isdisjoint(read[0].units + read[1])
    source, goals = (is_kitchen and _read(quantity, target, False)) or read
    dimensions, density = {dimension(unit) for unit in source.units + goals}, _density(source.substance)
    if len(dimensions) > 1 and not (dimensions == {MASS, VOLUME} and density):
        if is_follow_up or "kilocalorie" in goals:  # "how many calories in a cup of rice" asks about rice
            return None
        template = REPLIES["density" if dimensions == {MASS, VOLUME} else "incompatible"]
        names = {"source": UNITS[source.units[0]][1], "target": UNITS[goals[0]][1], "known": listed(list(DENSITIES))}
        return reply("convert", template.format(**names), "refusal")
    if source.units[0] in TEMPERATURES and converted(*source.parts[0], "kelvin") < 0:
        return reply("convert", REPLIES["too_cold"], "refusal")
    value, result = _result(source, goals)
    given = " ".join(said(amount, unit, 4).removeprefix("about ") for amount, unit in source.parts)
    if len(dimensions) > 1:
        given, result = (
            f"{given} of {source.substance}",
            "about " + said(value, goals[0], int(value < 10)).removeprefix("about "),
        )
    lines = [REPLIES["convert"].format(quantity=given, result=result)]
    if not is_kitchen and (other := _read(quantity, target, not is_uk)) and _result(*other)[0] != value:
        lines.append(REPLIES["other_region"].format(region="US" if is_uk else "UK", result=_result(*other)[1]))
    if (source.units[0] in UNEVEN) != (goals[0] in UNEVEN):
        lines.append(REPLIES["average"])
    unit, target = UNITS[source.units[0]][2].split(",")[0], target or UNITS[goals[0]][2].split(",")[0]
    return reply("convert", " ".join(lines), value=str(value), quantity=quantity, target=target, unit=unit)


def _result(source: Measure, goals: list[str]) -> tuple[Fraction, str]:
    density = _density(source.substance) or 1.0
    values = [sum((converted(*part, goal, density) for part in source.parts), Fraction()) for goal in goals]
    text = listed([said(value, goal) for value, goal in zip(values, goals, strict=True)], joiner="or")
    first, smaller = goals[0], SMALLER.get(goals[0])
    is_mixed = goals[1:] == [smaller] or goals in (["stone"], ["foot"])  # a height or a weight, as people say it
    if smaller and is_mixed and values[0] > 1 and values[0].denominator != 1:
        ratio = converted(Fraction(1), first, smaller)
        whole, rest = divmod(round(values[0] * ratio, 1), ratio)
        mixed = f"{said(Fraction(whole), first)} {said(rest, smaller)}" if rest else said(Fraction(whole), first)
        text = f"{said(values[0], first)}, or {mixed}"
    return values[0], text
