"""A phrased answer must say all that the plain one does, and nothing else.

Having only the right names and numbers is not enough, since "Peru is the capital of Lima" has. So each sentence must be
one of the forms that `data/firewall.toml` holds to mean the same.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from max3.events.fluency import Objection
from max3.language.firewall.terms import DATA, listed, marked_terms, objection, sentences_of, terms_of, unmarked
from max3.language.words import FUNCTION_WORDS, Words, stem

_DATA = DATA["restating"]
GOVERNING = listed(_DATA["governing"])
REWRITES = 2  # one after another, as from "the capital of Peru is Lima" to "Lima is the capital city of Peru"
Rule = tuple[re.Pattern[str], str]


def _rule(form: str, other: str) -> Rule:
    # A run holds no second verb, or "the A is B" could cut a sentence anywhere.
    pattern = re.sub(r"\b[ABC]\b", r"(?P<\g<0>>(?:(?!\\b(?:is|are)\\b).)+)", re.escape(form))
    return re.compile(pattern), re.sub(r"\b[ABC]\b", r"\\g<\g<0>>", other)


RULES = [_rule(*pair) for forms in _DATA["alike"] for pair in permutations(forms, 2)]
RULES += [_rule(*pair) for pair in _DATA["entailed"]]
SHORTENINGS = [_rule(form, other) for form, *others in _DATA["short"] for other in others]
PLEASANTRIES, RECALLING = (
    [" ".join(phrase.split()) for phrase in _DATA[name].split(",")] for name in ("pleasantries", "recalling")
)


def check_restating(reply: str, plain: str, question: str, is_recalled: bool) -> Objection | None:
    """`is_recalled` if the asker is the answer's only source."""
    sentences = [unmarked(sentence) for sentence in sentences_of(marked_terms(plain))]
    asked = {stem(term) for term in terms_of(question)}
    forms = [set(_forms(sentence, asked)) for sentence in sentences]
    asides = [*PLEASANTRIES, *(RECALLING if is_recalled else ())]
    said = terms_of(reply)
    if _is_made_of(" ".join(said) + " ", forms, asides):
        return None
    known = {term for phrase in (*asides, *(form for each in forms for form in each)) for term in phrase.split()}
    return objection(said, known) or "meaning"


def _forms(sentence: Words, asked: set[str]) -> Iterator[str]:
    found = {" ".join(sentence)}
    if GOVERNING.isdisjoint(sentence):
        for _ in range(REWRITES):
            found |= {match.expand(other) for match, other in _matches(RULES, found)}
        for match, other in _matches(SHORTENINGS, {" ".join(sentence)}):
            if all(term in FUNCTION_WORDS or stem(term) in asked for term in match["A"].split()):
                yield match.expand(other)
    yield from found


def _matches(rules: Sequence[Rule], forms: set[str]) -> list[tuple[re.Match[str], str]]:
    return [(match, other) for form in forms for pattern, other in rules if (match := pattern.fullmatch(form))]


def _is_made_of(said: str, sentences: Sequence[set[str]], asides: Sequence[str]) -> bool:
    """One form of each sentence in turn, with any asides between them."""

    def one_of(phrases: Sequence[str] | set[str]) -> str:
        return f"(?:{'|'.join(re.escape(phrase + ' ') for phrase in phrases)})"

    between = one_of(asides) + "{0,3}"
    return re.fullmatch(between + "".join(one_of(forms) + between for forms in sentences), said) is not None
