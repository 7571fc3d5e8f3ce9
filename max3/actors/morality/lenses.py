"""The six lenses: their considerations, and what each makes of those that an action raises."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from max3.actors.morality.report import Ground, View

LENSES = ("philosophical", "theological", "religious", "political", "historical", "biological")
DOUBT = 0.5  # the weight on either side before anything is raised, so that one consideration is never certainty
DATA = Path(__file__).parent / "data"


class Consideration(NamedTuple):
    weight: int  # below zero it is a caution against its theme's act
    source: str
    text: str

    def raised(self, theme: str, share: float = 1.0, is_reversed: bool = False) -> Ground:
        """`share` is how much of the action its theme is."""
        is_caution, weight = (self.weight < 0) != is_reversed, round(abs(self.weight) * share, 3)
        return Ground(
            stance="caution" if is_caution else "support",
            weight=weight,
            theme=theme,
            source=self.source,
            text=self.text,
        )


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


def listed(text: str, between: str = "|") -> list[str]:
    return [item for part in text.split(between) if (item := " ".join(part.split()))]


def considerations(lens: str, theme: str) -> list[Consideration]:
    return [Consideration(*entry) for entry in read(f"lenses/{lens}").get(theme, ())]


def score(grounds: Iterable[Ground]) -> float:
    """The supports' share of all the weight. Every further caution lowers it, and with nothing raised it is a half."""
    weights = {"caution": DOUBT, "support": DOUBT}
    for ground in grounds:
        weights[ground.stance] += ground.weight
    return weights["support"] / sum(weights.values())


def view(lens: str, grounds: Sequence[Ground]) -> View:
    return View(
        name=lens, score=round(score(grounds), 3), considerations=tuple(map(str, grounds)), grounds=tuple(grounds)
    )
