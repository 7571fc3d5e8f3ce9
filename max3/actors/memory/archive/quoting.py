"""Answer with the words of someone's own documents, and name the file."""

import textwrap
from collections.abc import Iterator
from datetime import tzinfo
from itertools import islice
from typing import NamedTuple

import numpy as np

from max3.actors.memory.archive.search import Found, Query, Search
from max3.events.conversation import Answer, Citation
from max3.language import excerpts
from max3.language.embedder import Embedder
from max3.language.excerpts import Excerpt, Fit
from max3.language.needs import Needs, Term, needs_of
from max3.language.phrasing import day, sentence
from max3.language.relevance import is_foreign, search_terms
from max3.language.words import CLASS, FUNCTION_WORDS, stem, terms, words_of
from max3.storage.memories import Memory

PASSAGES_READ, LINES_EMBEDDED, MOST_QUOTES = 12, 4, 3
LONGEST_QUOTE = 500
# Cosines. A question and its answer are at least this close; closer if one of the question's words is missing.
CLOSE, CLOSER = 0.25, 0.4
AKIN = 0.45  # between a missing verb and the word that stands for it
AS_GOOD = 0.06  # an answer this near to the best is quoted too
FOREIGN_SHARE = 0.4  # of a question's terms, in a script whose question words MAX can't tell from the rest


class Quote(NamedTuple):
    score: float
    text: str
    memory: Memory
    asked_in: Memory | None = None  # the turn that it replies to


class Quoting:
    """One question, put to one member's documents."""

    def __init__(self, search: Search, embedder: Embedder | None, question: str, asker: str) -> None:
        self._search, self._embedder, self._question, self._asker = search, embedder, question, asker

    def answer(self, zone: tzinfo) -> Answer | None:
        quotes = self._by_shared_terms() if is_foreign(self._question) else self._by_needs()
        best = max((quote.score for quote in quotes), default=0)
        shown: list[Quote] = []
        for quote in sorted(quotes, key=lambda quote: (-quote.score, len(quote.text))):
            is_new = not any(quote.text in other.text or other.text in quote.text for other in shown)
            shown += [quote] * (is_new and quote.score >= best - AS_GOOD)
        return (
            _worded(sorted(shown[:MOST_QUOTES], key=lambda quote: -quote.memory.at.timestamp()), zone)
            if shown
            else None
        )

    def _by_shared_terms(self) -> list[Quote]:
        wanted, quotes = set(terms(words_of(self._question))), []
        for found in self._search.best(Query(set(search_terms(self._question)), None), PASSAGES_READ):
            for excerpt in _excerpts(found):
                held = search_terms(f"{excerpt.context} {excerpt.text}")
                share = sum(term in held or (len(term) > 4 and _has_root(term, held)) for term in wanted) / len(wanted)
                quotes += [Quote(share, excerpt.text, found.memory)] * (share >= FOREIGN_SHARE)
        return quotes

    def _by_needs(self) -> list[Quote]:
        needs = needs_of(self._question, self._search.holds)
        held = {term: set(filter(self._search.holds, {term.stem, *term.alike})) for term in needs.terms}
        if not any(held.values()) or any(term.role == "thing" and not found for term, found in held.items()):
            return []  # most questions end here, before anything is embedded
        vector = self._embedder.embed(self._question) if self._embedder else None
        wanted = set().union(*({term.stem} if term.stem in found else found for term, found in held.items()))
        fitting = [
            (fit, excerpt, found)
            for found in self._search.best(Query(wanted, vector, is_gated=False), PASSAGES_READ)
            for excerpt in _excerpts(found)
            if (fit := excerpts.fit(needs, excerpt)) and self._is_of_the_right_speaker(needs, excerpt, found.memory)
        ]
        fitting.sort(key=lambda each: (-each[0].strength, -each[2].score, len(each[1].text)))
        lean = (  # a line that does as well alone is quoted without its neighbours
            each for n, each in enumerate(fitting) if not any(other.text in each[1].text for _, other, _ in fitting[:n])
        )
        quotes = (self._judged(needs, vector, *each) for each in islice(lean, LINES_EMBEDDED))
        return [quote for quote in quotes if quote]

    def _is_of_the_right_speaker(self, needs: Needs, excerpt: Excerpt, memory: Memory) -> bool:
        """When Ben says "my dog", that is neither the asker's dog nor Cleo's."""
        if not memory.speaker or {"i", "im", "ive", "my"}.isdisjoint(words_of(excerpt.text)):
            return True
        meant = {term.stem for term in needs.terms}
        meant.update(terms(words_of(self._asker)) if {"i", "my"}.intersection(needs.words) else ())
        named = {name for name in self._search.speakers if meant.intersection(search_terms(name))}
        return not named or memory.speaker in named

    def _judged(
        self, needs: Needs, vector: np.ndarray | None, fit: Fit, excerpt: Excerpt, found: Found
    ) -> Quote | None:
        closeness = 0.0
        if self._embedder and vector is not None:
            closeness = float(self._embedder.embed(": ".join([*excerpt.context.split("\n"), excerpt.text])) @ vector)
            if closeness < (CLOSER if fit.missing else CLOSE) and not needs.is_lookup:
                return None
        is_pinned = needs.is_personal and any(t.role == "sort" and t not in fit.missing for t in needs.terms)
        if not is_pinned and not all(self._is_implied(needs, term, excerpt) for term in fit.missing):
            return None
        is_whole = fit.is_by_context and not needs.looks and not found.before
        is_whole |= needs.is_lookup and "\n" not in excerpt.passage
        text = excerpts.in_one_line(excerpt.passage.split("\n")) if is_whole else excerpt.text
        return Quote(fit.strength + closeness, text, found.memory, found.before if fit.is_by_context else None)

    def _is_implied(self, needs: Needs, term: Term, excerpt: Excerpt) -> bool:
        """Whether the line says in some other way what the question's word does."""
        if not self._embedder:
            return False
        asked = set(terms(needs.words))
        others = [w for w in words_of(excerpt.text) if w not in FUNCTION_WORDS | CLASS.times and stem(w) not in asked]
        if term.role == "sort":  # a brand or a name, which no dictionary would have
            if self._search.holds(term.stem):
                return False  # if the documents speak of hotels, "which hotel" is answered where they do
            return any(other.capitalize() in excerpt.text[1:] or other.upper() in excerpt.text for other in others)
        others = [other for other in others if other.isalpha() and not excerpts.is_opposite(term.word, other)][:6]
        vector = self._embedder.embed(term.word)
        return any(self._embedder.embed(other) @ vector >= AKIN for other in others)


def _has_root(term: str, held: list[str]) -> bool:
    return any(other.startswith(term[:-2]) for other in held)


def _excerpts(found: Found) -> Iterator[Excerpt]:
    memory = found.memory
    context = (memory.heading, memory.speaker, found.before.text if found.before else "")
    return excerpts.excerpts_of(memory.text, "\n".join(filter(None, context)))


def _worded(quotes: list[Quote], zone: tzinfo) -> Answer:
    lines = [_line(quote, zone) for quote in quotes]
    cited = {memory.id: memory for quote in quotes for memory in (quote.memory, quote.asked_in) if memory}.values()
    return Answer(
        text=" ".join(lines),
        kind="answer",
        intent="recall",
        confidence=min(memory.confidence for memory in cited),
        sources=tuple(Citation(source=m.source, retrieved_at=m.kept_at, event_id=m.id) for m in cited),
        chain=tuple(lines),
    )


def _line(quote: Quote, zone: tzinfo) -> str:
    memory, text = quote.memory, _short(quote.text)
    if memory.kind == "transcript":
        reply = f", in reply to “{_short(quote.asked_in.text)}”" if quote.asked_in else ""
        who, when = memory.speaker or "someone", day(memory.at.astimezone(zone))
        return sentence(f"in your file {memory.source}, on {when}, {who} said “{text}”{reply}")
    under = "".join(f", under “{heading}”," for heading in memory.heading.split("\n")[1:][-1:])
    return sentence(f"your file {memory.source}{under} says “{text}”", memory.confidence)


def _short(text: str) -> str:
    if len(text) <= LONGEST_QUOTE:
        return text.removesuffix(".")
    return textwrap.wrap(text, LONGEST_QUOTE)[0] + "…"
