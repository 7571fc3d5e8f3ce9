"""A phrased answer must say all that the plain one does, and nothing else.

Having only the right names and numbers is not enough, since "Peru is the capital of Lima" has. So each sentence must be
one of the forms that `data/firewall.toml` holds to mean the same.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from max3.events.fluency import Objection
from max3.language.firewall.terms import DATA, listed, marked_terms, objection, sentences_of, terms_of, unmarked
from max3.language.words import CLASS, FUNCTION_WORDS, Words, stem, trimmed

_DATA = DATA["restating"]
GOVERNING = listed(_DATA["governing"])
REWRITES = 2  # one after another, as from "the capital of Peru is Lima" to "Lima is the capital city of Peru"
Rule = tuple[re.Pattern[str], str]


def _rule(form: str, other: str) -> Rule:
    # A run holds no second verb or "of", or "the A of B is C" could cut a sentence anywhere.
    stops = "is|are|of" if "A of B" in form else "is|are"
    pattern = re.sub(r"\b[ABC]\b", rf"(?P<\g<0>>(?:(?!\\b(?:{stops})\\b).)+)", re.escape(form))
    return re.compile(pattern), re.sub(r"\b[ABC]\b", r"\\g<\g<0>>", other)


RULES = [_rule(*pair) for forms in _DATA["alike"] for pair in permutations(forms, 2)]
RULES += [_rule(*pair) for pair in _DATA["entailed"]]
SHORTENINGS = [_rule(form, other) for form, *others in _DATA["short"] for other in others]
PLEASANTRIES, AFFIRMING, RECALLING = (
    [" ".join(phrase.split()) for phrase in _DATA[name].split(",")]
    for name in ("pleasantries", "affirming", "recalling")
)


def check_restating(reply: str, plain: str, question: str, is_recalled: bool) -> Objection | None:
    """`is_recalled` if the asker is the answer's only source."""
    asked = trimmed(terms_of(question))
    is_open = not CLASS.wh.isdisjoint(asked[:4]) or (bool(asked) and asked[0] in CLASS.commands | {"define"})
    stems = {stem(term) for term in asked} if is_open else set()  # else "Sure, Lima" could be taken for a yes
    forms = [set(_forms(unmarked(sentence), stems)) for sentence in sentences_of(marked_terms(plain))]
    asides, leads = [*PLEASANTRIES, *AFFIRMING * is_open], RECALLING * is_recalled
    if _is_made_of(marked_terms(reply), forms, asides, leads):
        return None
    phrases = (*asides, *leads, *(form for each in forms for form in each))
    return objection(terms_of(reply), {term for phrase in phrases for term in phrase.split()}) or "meaning"


def _forms(sentence: Words, asked: set[str]) -> Iterator[str]:
    found = {" ".join(sentence)}
    if GOVERNING.isdisjoint(sentence):
        for _ in range(REWRITES):
            found |= {match.expand(other) for match, other in _matches(RULES, found)}
        for match, other in _matches(SHORTENINGS, {" ".join(sentence)}):
            if asked and all(term in FUNCTION_WORDS or stem(term) in asked for term in match["A"].split()):
                yield match.expand(other)
    yield from found


def _matches(rules: Sequence[Rule], forms: set[str]) -> list[tuple[re.Match[str], str]]:
    return [(match, other) for form in forms for pattern, other in rules if (match := pattern.fullmatch(form))]


def _is_made_of(said: Words, sentences: Sequence[set[str]], asides: Sequence[str], leads: Sequence[str]) -> bool:
    """One form of each sentence in turn, with asides between. Each ends at a mark: "No. Tom is" is not "No Tom is"."""

    def one_of(phrases: Collection[str]) -> str:
        return "(?:" + "|".join(" (?:[,:] )?".join(map(re.escape, phrase.split())) + " " for phrase in phrases) + ")"

    end = "(?:[.!,;:] )+"
    between, lead = f"(?:{one_of(asides)}{end}){{0,3}}", f"(?:{one_of(leads)}(?:, )?)?" if leads else ""
    pattern = between + "".join(lead + one_of(forms) + end + between for forms in sentences)
    return re.fullmatch(pattern, " ".join((*said, ". "))) is not None
