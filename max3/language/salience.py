"""How much a statement matters, from its words alone. `data/attention.toml` holds the cues."""

import re
from typing import NamedTuple

from max3.language.relevance import LIGHT
from max3.language.templates import Grammar, Said, phrases
from max3.language.words import CLASS, Words, terms, words_of

GRAMMAR = Grammar("attention")
KINDS = GRAMMAR.data["kinds"]
STANDING, TRIVIA = "standing", "trivia"  # the two kinds that are no thread
STRESS = 0.1  # what "really" or an exclamation mark adds
LONGEST_CUE, LONGEST_READ = 5, 600  # words, and characters
CODE = re.compile(r"(?<![£$€\d])\b(?!(?:19|20)\d\d\b)\d{4,}|\b(?=\w*[a-z]\d)\w{6,}|(?:\b\d+[ -]){2}\d+", re.IGNORECASE)
_CUES = {name: phrases(kind["cues"]) for name, kind in {**KINDS, "occasions": GRAMMAR.data["occasions"]}.items()}
_CUES |= {name: phrases(text) for name, text in GRAMMAR.data.items() if isinstance(text, str)}
_UNTELLING = LIGHT.union(
    terms(tuple(CLASS.times)), *(terms(cue) for name in ("stressing", "resolving") for cue in _CUES[name])
)


class Gist(NamedTuple):
    kind: str
    salience: float  # from 0 to 1, when it is told
    topic: frozenset[str]  # the stems that say what it is about
    resolves: bool  # it reports that something is over


def topic_of(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(words_of(text)) if term not in _UNTELLING and not term[0].isdigit())


def gist_of(text: str, is_dated: bool = False, is_ahead: bool = False) -> Gist:
    """`is_ahead` says that the time it mentions was not over when it was told."""
    words = Said.of(text[:LONGEST_READ]).words
    cued, topic = _cued(words), topic_of(text[:LONGEST_READ])
    is_past = "past" in cued or any(word.endswith("ed") and not word.endswith("eed") for word in words[:3])
    is_ahead &= not (is_past and "passing" in cued)  # "I had soup today"
    resolves = "resolving" in cued and not is_ahead and "still" not in words
    if {"hushed", "unreal"} & cued or CODE.search(text) or len(text) > LONGEST_READ or not topic:
        return Gist(STANDING, 0.0, topic, resolves)
    kind = next((kind for kind in KINDS if kind in cued), "plan" if is_ahead else None)
    if kind == "plan" and "passing" in cued and not is_ahead and "occasions" not in cued and "to" not in words:
        kind = None
    if kind in ("worry", "problem", "awaited", "plan") and ("habitual" in cued or (resolves and "but" not in words)):
        kind = None
    if kind is None:
        return Gist(
            TRIVIA if (is_dated or "passing" in cued) and "habitual" not in cued else STANDING, 0.0, topic, resolves
        )
    salience = max(KINDS[kind]["salience"], GRAMMAR.data["occasions"]["salience"] * ("occasions" in cued))
    return Gist(kind, min(1.0, salience + STRESS * ("stressing" in cued or "!" in text)), topic, resolves)


def _cued(words: Words) -> set[str]:
    """The lists that have a phrase in these words. "I'm not worried" is no worry, but "it's not a secret" stays one."""
    found = set()
    for start in range(len(words)):
        is_denied = any((word,) in _CUES["denying"] for word in words[max(0, start - 2) : start])
        runs = {words[start : start + size] for size in range(1, LONGEST_CUE + 1)}
        is_denied &= ("longer",) not in runs
        found |= {
            name for name, cues in _CUES.items() if not runs.isdisjoint(cues) and (name == "hushed" or not is_denied)
        }
    return found
