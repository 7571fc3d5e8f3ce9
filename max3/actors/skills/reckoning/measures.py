"""Read amounts and units from words, and convert between them with pint."""

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from max3.actors.skills.reckoning.arithmetic import NoAnswerError, NoSumError, tokens_of, value_of, written
from max3.language.templates import Grammar, phrases
from max3.language.words import Words

GRAMMAR = Grammar("units")
UNITS: dict[str, list[str]] = GRAMMAR.data["units"]
SMALLER: dict[str, str] = GRAMMAR.data["smaller"]
# Each name's unit in the US and in the UK.
NAMES = {name: (unit, unit) for unit, forms in UNITS.items() for name in phrases(", ".join(forms).lower())}
NAMES |= {name: (us, uk) for names, (us, uk) in GRAMMAR.data["regional"].items() for name in phrases(names)}
LONGEST_NAME = max(map(len, NAMES))
TEMPERATURES = ("degC", "degF", "kelvin")


class Measure(NamedTuple):
    parts: tuple[tuple[Fraction, str], ...]  # "5 foot 11" has two
    substance: str = ""

    @property
    def units(self) -> list[str]:
        return [unit for _, unit in self.parts]


@cache
def _registry() -> Any:
    import pint  # half a second, so only at the first conversion

    return pint.UnitRegistry()


def dimension(unit: str) -> str:
    return "angle" if unit in ("degree", "radian") else str(_registry().Unit(unit).dimensionality)


def converted(amount: Fraction, source: str, target: str, density: float = 1.0) -> Fraction:
    """`density`, in grams a millilitre, is used only between a mass and a volume."""
    units = _registry()
    quantity = units.Quantity(float(amount), source)
    if dimension(source) != dimension(target):
        ratio = units.Quantity(density, "gram/milliliter")
        quantity = quantity * ratio if dimension(target) == "[mass]" else quantity / ratio
    return Fraction(f"{round(quantity.to(target).magnitude, 10 if source in TEMPERATURES else 300):.13g}")


def measure_in(words: Words, is_uk: bool) -> Measure | None:
    """All the words as amounts of units, such as "half a cup of flour". No amount means one."""
    parts, start, n = list[tuple[Fraction, str]](), 0, 0
    try:
        while n < len(words) and not (parts and n == start and words[n] == "of"):
            size = next((size for size in range(LONGEST_NAME, 0, -1) if words[n : n + size] in NAMES), 0)
            is_degrees = words[n] in ("degree", "degrees") and NAMES.get(words[n + 1 : n + 2], "?")[0] in TEMPERATURES
            if size and not is_degrees:
                parts.append((_amount(words[start:n]), NAMES[words[n : n + size]][is_uk]))
                start = n = min(n + size, len(words))
            else:
                n += 1
        if not parts:
            return None
        if (rest := words[start:]) == ("and", "a", "half"):
            parts.append((Fraction(1, 2), parts[-1][1]))
        elif rest and rest[0] != "of":
            parts.append((_amount(rest), SMALLER[parts[-1][1]]))
    except (NoSumError, NoAnswerError, KeyError):
        return None
    return Measure(tuple(parts), " ".join(rest[1:]) if rest[:1] == ("of",) else "")


def _amount(words: Words) -> Fraction:
    kept = tuple(word for word in words if word not in ("and", "of", "degree", "degrees", "each", "every", "one"))
    return value_of(tokens) if (tokens := tokens_of(kept)) else Fraction(1)


def said(amount: Fraction, unit: str, places: int = 2) -> str:
    number = written(amount, places)
    name = UNITS[unit][number.removeprefix("about ") != "1"]
    return f"{number}{name}" if name[0] == "°" else f"{number} {name}"
