"""Sort a fact under who, what, when, where, why or how."""

from functools import cache, lru_cache

from max3.actors.exchange.exploring.report import Facet
from max3.events.vocabulary import name_key
from max3.language import load


@cache
def _table(name: str) -> dict[str, Facet]:
    return {phrase: facet for facet, phrases in load("facets")[name].items() for phrase in phrases.split("; ")}


def _by_phrase(table: str, relation: str) -> Facet | None:
    words = f" {name_key(relation)} "
    return next((facet for phrase, facet in _table(table).items() if f" {phrase} " in words), None)


@lru_cache(4096)
def world_facet(relation: str, category: str) -> Facet:
    """`category` is that of the other end."""
    found = _by_phrase("relations", relation) or _table("categories").get(category)
    return found or _by_phrase("hints", relation) or "what"


def told_facet(slot: str, words: str, is_dated: bool) -> Facet:
    """Never cached, since the words are a member's."""
    reasoned = _by_phrase("relations", words)
    if reasoned == "why":
        return reasoned
    return _table("slots").get(slot) or ("when" if is_dated else reasoned or "what")


def openers() -> list[str]:
    return list(load("facets")["openers"])
