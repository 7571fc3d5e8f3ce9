"""Text as the checks compare it. Every character counts, but for spacing, plain punctuation and a first capital."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from max3.events.fluency import Objection
from max3.language import lexicon, load
from max3.language.numbers import in_digits
from max3.language.words import CLASS, Words

DATA = load("firewall")
STOPS, PAUSES = frozenset(".!?"), frozenset(",;:")  # a dash is none: it may be a minus
TITLES = frozenset({"dr", "mr", "mrs", "ms", "st"})  # their stop ends no sentence
_TERM = re.compile(r"(?<!\w)[-−.]?\d+(?:[.,:/-]\d+)*\w*|\w+(?:'\w+)?|\S")
_ENDING = re.compile(f"(.+?)({'|'.join(DATA['endings'])})")


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


def marked_terms(text: str) -> Words:
    """With their punctuation. "Don't" is "do not", and "twenty one" is "21"."""
    found: list[str] = []
    for term in _TERM.findall(in_digits(unicodedata.normalize("NFC", text).replace("’", "'"))):
        term = term[0].lower() + term[1:]
        if term in DATA["contractions"]:
            found += DATA["contractions"][term].split()
        elif term == "." and found and found[-1] in TITLES:
            continue
        elif ending := _ENDING.fullmatch(term):
            found += [ending[1], DATA["endings"][ending[2]]]
        else:
            found.append(term)
    return tuple(found)


def unmarked(terms: Iterable[str]) -> Words:
    return tuple(term for term in terms if term not in STOPS and term not in PAUSES)


def terms_of(text: str) -> Words:
    return unmarked(marked_terms(text))


def sentences_of(terms: Words) -> list[Words]:
    """Each with its stop."""
    ends = [n + 1 for n, term in enumerate(terms) if term in STOPS]
    return [terms[a:b] for a, b in zip([0, *ends], [*ends, len(terms)], strict=True) if unmarked(terms[a:b])]


def objection(terms: Iterable[str], known: Collection[str]) -> Objection | None:
    """The gravest kind among the terms that are not known."""
    kinds = {_kind(term) for term in terms if term not in known}
    gravest: tuple[Objection, ...] = ("date", "number", "name", "action", "words")
    return next((kind for kind in gravest if kind in kinds), None)


def _kind(term: str) -> Objection:
    if term in CLASS.times:
        return "date"
    if any(map(str.isdigit, term)) or term in CLASS.numbers:
        return "number"
    if not term.isalpha() or term in CLASS.speaker | CLASS.pronouns | CLASS.prepositions | CLASS.auxiliaries:
        return "words"
    if lexicon.is_mostly(term, "verb"):
        return "action"
    return "words" if lexicon.is_common(term) or term in CLASS.articles | CLASS.joiners | CLASS.possessives else "name"
