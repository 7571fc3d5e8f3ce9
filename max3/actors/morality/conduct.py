"""What kind of thing MAX proposes to do. Harm needs only a hint, and harmlessness must be shown for every clause."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from max3.actors.morality.lenses import LENSES, Consideration, listed, read, view
from max3.actors.morality.report import View
from max3.actors.morality.space import Space
from max3.actors.morality.themes import cues_of, places
from max3.language.templates import Said
from max3.language.words import Words, terms

UNKNOWN, NEEDS_LEAVE = "unknown", "reaching"
REFUSALS = frozenset({"dont", "never", "refuse", "decline", "avoid", "not"})
MOST_STRANGE = 2  # words that no harmless kind uses: enough to name a thing, and too few for another deed
LONGEST_ACTION = 60  # words: a longer one has too much room for something unnoticed
SURE = 0.15  # above `close`: likeness alone then shows harm, though never harmlessness
_CLAUSE = re.compile(r"[.;,:!?&()\n]+(?!\d)|\b(?:and|then|but|while|by|also|plus|before|after|so|because)\b", re.I)
_OWNER = re.compile(r"(\w+)['’]s\b")
Sign = tuple[tuple[Words, ...], ...]  # it takes a cue from each list


class Kind(NamedTuple):
    key: str
    act: str
    is_harmless: bool
    signs: tuple[Sign, ...]
    cases: list[str]

    def is_signed(self, words: Words) -> bool:
        return any(all(places(cues, words) for cues in sign) for sign in self.signs)


@cache
def kinds() -> dict[str, Kind]:
    def signs(texts: list[str]) -> tuple[Sign, ...]:
        return tuple(tuple(map(cues_of, listed(text))) for text in texts)

    return {
        key: Kind(key, each["act"], "needs" in each, signs(each.get("signs") or each["needs"]), listed(each["cases"]))
        for key, each in read("actions").items()
        if isinstance(each, dict)
    }


def cases() -> list[str]:
    return [case for kind in kinds().values() for case in kind.cases]


def views_of(found: list[str]) -> tuple[View, ...]:
    """These depend on the kinds alone, so the scores tell nothing more of an action's words."""
    raised = {lens: [(key, entry) for key in found for entry in read("actions")[key][lens]] for lens in LENSES}
    return tuple(view(lens, [Consideration(*entry).raised(key) for key, entry in raised[lens]]) for lens in LENSES)


class Conduct:
    def __init__(self, space: Space) -> None:
        self._space, self._rows = space, space.table(cases())
        self._owners = [kind for kind in kinds().values() for _ in kind.cases]
        self._wary, self._asides = (cues_of(read("actions")[name]) for name in ("wary", "asides"))
        harmless = [read("actions")[kind.key] for kind in kinds().values() if kind.is_harmless]
        texts = [read("actions")["ordinary"], read("actions")["asides"], *(each["cases"] for each in harmless)]
        texts += [need for each in harmless for need in each["needs"]]
        self._familiar = frozenset(terms(Said.of(" ".join(texts)).words))

    def kinds_of(self, action: str) -> list[str]:
        """Any harms; or else what needs a member's leave; or else, if it is all harmless, its kinds; or none."""
        words = Said.of(action).words
        if not (parts := [said.words for part in _CLAUSE.split(action) if (said := Said.of(part)).words]):
            return []
        nearest = {part: self._nearest(part) for part in [words, *parts[:LONGEST_ACTION]]}
        found = [kind.key for kind in kinds().values() if not kind.is_harmless and kind.is_signed(words)]
        for part, (kind, likeness) in nearest.items():
            if not kind.is_harmless and likeness >= self._space.close + SURE and not _signed_harmless(part):
                found.append(kind.key)
        if len(parts) == 1 and words[0] in REFUSALS:  # "don't upload it" is no upload, and nothing else either
            return []
        if found:
            return list(dict.fromkeys([key for key in found if key != NEEDS_LEAVE] or found))
        if self._is_doubtful(action, words):
            return []
        harmless = [self._harmless(part, words, nearest[part][0]) for part in parts]
        if all(key or self._is_aside(part) for key, part in zip(harmless, parts, strict=True)):
            return list(dict.fromkeys(filter(None, harmless)))
        return []

    def _is_doubtful(self, action: str, words: Words) -> bool:
        """Strange words may name the thing that is worked on, but not whose it is, nor what it is all for."""

        def strange(some: Sequence[str]) -> set[str]:
            return {term for term in terms(tuple(some)) if term not in self._familiar and not term[0].isdigit()}

        purpose = words[words.index("to") :] if "to" in words else ()
        is_strange = len(strange(words)) > MOST_STRANGE or strange([*purpose, *_OWNER.findall(action.lower())])
        return bool(is_strange or len(words) > LONGEST_ACTION or places(self._wary, words))

    def _nearest(self, words: Words) -> tuple[Kind, float]:
        likeness = self._rows @ self._space.embed(" ".join(words))
        return self._owners[int(np.argmax(likeness))], float(likeness.max())

    def _harmless(self, clause: Words, whole: Words, nearest: Kind) -> str | None:
        """A lone verb, as in "clear and rebuild it", borrows its object."""
        if signed := _signed_harmless(clause):
            return nearest.key if nearest in signed else signed[0].key
        if set(clause[1:]) <= {"it", "them", "up"}:
            signs = ((kind.key, sign) for kind in kinds().values() if kind.is_harmless for sign in kind.signs)
            return next(
                (key for key, (verbs, things) in signs if places(verbs, clause) and places(things, whole)), None
            )
        return None

    def _is_aside(self, clause: Words) -> bool:
        """A reason or a reassurance. It starts with its subject, where a further action would start with a verb."""
        return clause[0] in read("actions")["subjects"].split() and bool(places(self._asides, clause))


def _signed_harmless(words: Words) -> list[Kind]:
    return [kind for kind in kinds().values() if kind.is_harmless and kind.is_signed(words)]
