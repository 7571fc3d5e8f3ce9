"""Lookups, and chains of them: a lookup's subject is a name, a pronoun or another lookup."""

from collections.abc import Iterator

from max3.actors.knowledge.answering import names, open_relations
from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.ranking import superlative
from max3.actors.knowledge.answering.walks import WALKS
from max3.language.frames import PAST, RANKING, Fit, fits, is_year
from max3.language.phrasing import ADMISSIONS
from max3.language.words import Words

MOST_BRANCHES = 14  # "the capitals of the countries that border China"
TIMELESS = ("where", "container", "demonym")


class Lookup:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self._found: dict[Words, Finding | None] = {}
        self._read: dict[tuple[Words, bool], list[Finding]] = {}

    def find(self, words: Words) -> Finding | None:
        """The answer to words that ask for something through at least one link."""
        if words not in self._found:
            self._found[words] = None
            self._found[words] = next(self._findings(words), None)
        return self._found[words]

    def subjects(self, words: Words, common: bool = False) -> list[Finding]:
        """Everything that a noun phrase could stand for, the likeliest first."""
        if (words, common) not in self._read:
            if names.is_pronoun(words):
                found = names.referents(self.inquiry, words)
            else:
                found = names.readings(self.inquiry, words, common)
            # Only a definite phrase nests, or "which neighbouring countries border Peru" would go two deep.
            is_definite = words[0] == "the" or "s" in words[1:-1] or (words[0] in ("its", "their") and len(words) > 1)
            if not found and is_definite and (nested := self.find(words)) and nested.entities:
                found = [nested]
            self._read[words, common] = found
        return self._read[words, common]

    def _findings(self, words: Words) -> Iterator[Finding]:
        if ranked := superlative(self.inquiry, words, self.subjects, self.find):
            yield ranked
        candidates = fits(words)
        # A pronoun is the subject only if nothing else is: "what do they speak there".
        named = [fit for fit in candidates if not names.is_pronoun(fit.subject)]
        for fit in named:
            yield from self._through(fit)
        yield from open_relations.find(self.inquiry, words, self.subjects)
        for fit in sorted(
            (fit for fit in candidates if fit not in named), key=lambda fit: fit.subject in names.FOR_SUBJECT
        ):
            if fit.subject != ("that",) or words[-1] == "that" or "s" in words or "is" in words:
                yield from self._through(fit)

    def _through(self, fit: Fit) -> Iterator[Finding]:
        frame, inquiry = fit.frame, self.inquiry
        admitted = dict.fromkeys(frame.beyond[word] for word in fit.others if word in frame.beyond)
        if any(map(is_year, fit.others)):
            if frame.relation in RANKING.measures:
                return
            admitted["year"] = None
        starts = self.subjects(fit.subject, frame.common)
        if {"end", "start"} & admitted.keys() or {"flow", "flows", "run", "runs"}.intersection(fit.others):
            starts = [start for start in starts if start.entities[0].category == "river"]
        if names.is_pronoun(fit.subject) and frame.walk == "inherited":  # after "Ottawa", "there" is still Canada
            starts = sorted(starts, key=lambda start: not inquiry.atlas.is_country(start.entities[0].id))
        for start in starts:
            # The gazetteer is of today. "What was the capital of Assyria" is another matter.
            if (
                PAST.intersection(fit.others)
                and frame.walk not in TIMELESS
                and start.entities[0].id in inquiry.atlas.category
            ):
                return
            if len(start.entities) > MOST_BRANCHES or start.kind != "answer":
                continue
            branches = [found for entity in start.entities if (found := WALKS[frame.walk](inquiry, frame, entity))]
            if not branches:
                continue
            ends = tuple(dict.fromkeys(entity for branch in branches for entity in branch.entities))
            is_partial = bool({"end", "start"} & admitted.keys()) and (frame.walk == "where" or len(ends) > 1)
            yield start.then(
                Finding(
                    ends,
                    tuple(step for branch in branches for step in branch.steps),
                    intent=frame.name,
                    kind="unknown" if is_partial else "answer",
                    admissions=(*branches[0].admissions, *(ADMISSIONS[what] for what in admitted)),
                    total=branches[0].total if frame.countable and len(branches) == 1 else None,
                )
            )
