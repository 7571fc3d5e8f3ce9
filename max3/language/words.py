"""From text to the words that matter."""

import re
import threading
from functools import lru_cache
from types import SimpleNamespace

import snowballstemmer

from max3.events.vocabulary import name_key
from max3.language import load

Words = tuple[str, ...]

_DATA = load("words")
CLASS = SimpleNamespace(**{name: frozenset(words.split()) for name, words in _DATA["classes"].items()})
FUNCTION_WORDS: frozenset[str] = frozenset().union(
    *(CLASS.wh, CLASS.auxiliaries, CLASS.contractions, CLASS.articles, CLASS.prepositions),
    *(CLASS.speaker, CLASS.possessives, CLASS.pronouns, CLASS.joiners),
)
_HESITATIONS = frozenset(_DATA["hesitations"].split())
_OPENERS, _CLOSERS = (
    sorted((tuple(phrase.split()) for phrase in _DATA[name]), key=len, reverse=True) for name in ("openers", "closers")
)
_RESPELT = re.compile(rf"\b(?:{'|'.join(_DATA['respellings'])})\b")
UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+")  # Thai, Lao, kana and Han
_STEMMER, _STEMMING = snowballstemmer.stemmer("english"), threading.Lock()
_KIN = {
    _STEMMER.stemWord(word): _STEMMER.stemWord(line.split()[0])
    for line in _DATA["forms"]["kin"].splitlines()
    for word in line.split()
}


def words_of(text: str) -> Words:
    key = _RESPELT.sub(lambda found: _DATA["respellings"][found[0]], name_key(text))
    return tuple(word for word in key.split() if word not in _HESITATIONS)


def trimmed(words: Words) -> Words:
    """Without "hey max", "please" and the like at either end."""
    while opener := next((phrase for phrase in _OPENERS if words[: len(phrase)] == phrase), None):
        words = words[len(opener) :]
    while closer := next((phrase for phrase in _CLOSERS if words[1:][-len(phrase) :] == phrase), None):
        if words[-len(closer) - 1] in CLASS.auxiliaries | CLASS.prepositions | {"define"}:
            break  # "who is max", "another word for thanks"
        words = words[: -len(closer)]
    return words


def without_article(words: Words) -> Words:
    return words[1:] if len(words) > 1 and words[0] in CLASS.articles else words


@lru_cache(50_000)
def stem(word: str) -> str:
    """One spelling for a word's inflections and closest kin: "wrote", "writes" and "author"."""
    with _STEMMING:
        root: str = _STEMMER.stemWord(word)
    return str(_KIN.get(root, root))


def terms(words: Words) -> list[str]:
    """The stems of the content words. Scripts without spaces count in overlapping pairs of characters."""
    found = []
    for word in words:
        for run in UNSPACED.findall(word):
            found += [run[n : n + 2] for n in range(max(1, len(run) - 1))]
        found += [stem(part) for part in UNSPACED.sub(" ", word).split() if part not in FUNCTION_WORDS]
    return found


def singulars(words: Words) -> list[Words]:
    """What the last word might be without its inflection. The graph decides which of them exist."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
    last = words[-1]
    return [
        (*words[:-1], last[: -len(old)] + new)
        for old, new in endings
        if last.endswith(old) and len(last) > len(old) + 1
    ]


def is_number(word: str) -> bool:
    return word in CLASS.numbers or word[0].isdigit()


def covers(sentence: str, other: str) -> bool:
    """Whether it has all of the other's words. Anything less may be other news of the same thing."""
    return set(terms(words_of(other))) <= set(terms(words_of(sentence)))
