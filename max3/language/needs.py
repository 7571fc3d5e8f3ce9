"""What a question needs from a text that is to answer it. `data/answers.toml` holds the wording."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from max3.events.vocabulary import name_key
from max3.language import lexicon, load
from max3.language.relevance import LIGHT, UNIT
from max3.language.words import CLASS, FUNCTION_WORDS, Words, stem, trimmed, words_of

_DATA = load("answers")
DOCUMENTS, LOOKING, ASPECTS = (frozenset(_DATA[name].split()) for name in ("documents", "looking", "aspects"))
DISPENSABLE = LIGHT | set(map(stem, _DATA["light"].split()))
_ALIKE = [frozenset(map(stem, line.split())) for line in _DATA["alike"].splitlines()]
_WORD_FOR = {phrase: word for word, phrases in _DATA["phrases"].items() for phrase in phrases.split(", ")}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_WORD_FOR)})\b")
_CLASSES = {
    "<time>": CLASS.times - {"after", "before", "clock"},
    "<number>": CLASS.numbers,
    "<place>": CLASS.places - {"with"},
    "<function>": FUNCTION_WORDS,
}
DETERMINERS = CLASS.articles | CLASS.possessives | {"s", "his", "her", "their"}
MOSTLY = 0.5  # of a word's uses, for it to count as that part of speech
LONGEST_QUESTION = 40  # words
LONGEST_COMPOUND = 20  # letters
SENSES = 1  # a rarer sense's synonyms mislead: a dog is also a sausage


class Term(NamedTuple):
    word: str
    stem: str
    alike: frozenset[str]  # stems that mean the same
    role: str  # "thing", which must be there; "doing", which may be put another way; or "sort", as in "which airline"
    is_head: bool  # it ends its phrase, as "photo" does in "passport photo"


class Needs(NamedTuple):
    words: Words
    terms: tuple[Term, ...]
    looks: re.Pattern[str] | None  # what the answer looks like
    is_lookup: bool  # anything on the subject will do: "what do my notes say about the boiler"

    @property
    def is_personal(self) -> bool:
        return self.is_lookup or not (CLASS.speaker - {"me", "us"} | CLASS.possessives).isdisjoint(self.words)

    def masked(self, text: str) -> str:
        """With § for each of the question's own words, which are no answer to it."""
        stems = {term.stem for term in self.terms}
        return re.sub(r"\w+", lambda word: "§" if stem(name_key(word[0])) in stems else word[0], text)


def plain_words(text: str) -> Words:
    """With one word for each phrase that has one."""
    return tuple(_PHRASE.sub(lambda found: _WORD_FOR[found[0]], " ".join(words_of(UNIT.sub(r" \g<0>", text)))).split())


def needs_of(question: str, is_written: Callable[[str], bool]) -> Needs:
    """`is_written` says whether the documents have a stem."""
    said = _as_written(trimmed(plain_words(question))[:LONGEST_QUESTION], is_written)
    words = _without_where_to_look(said)
    is_lookup = "about" in words and not {"say", "said", "know", "tell", "anything", "write", "mention"}.isdisjoint(
        said
    )
    kind = next((kind for kind in _DATA["kinds"].values() if re.search(kind["asked"], " ".join(words))), None)
    implied = set(map(stem, kind["implied"].split())) if kind else set()
    places = [n for n, word in enumerate(words) if word not in FUNCTION_WORDS and stem(word) not in implied]
    places = [n for n in places if stem(words[n]) not in DISPENSABLE or _matters(words, n)]
    places = [n for n in places if not words[n].endswith("ly") or lexicon.share(words[n], "adv") <= MOSTLY]
    if words[:3] in (("what", "is", "a"), ("what", "is", "an"), ("what", "s", "a"), ("what", "s", "an")):
        places = []  # that asks for a definition, and not about the asker's own
    terms = tuple({stem(words[n]): _term(words, n, places) for n in places}.values())
    is_bare = words != said and CLASS.wh.isdisjoint(words[1:]) and not kind
    is_of_a_name = words[:2] in (("who", "is"), ("who", "s")) and len(words) > 2 and not lexicon.is_common(words[2])
    is_of_a_name = is_of_a_name and FUNCTION_WORDS.isdisjoint(words[2:])  # its answer need hold no other name
    looks = _pattern(kind["looks"]) if kind and not is_lookup and not is_of_a_name else None
    return Needs(words, terms, looks, is_lookup or is_bare)


def _as_written(words: Words, is_written: Callable[[str], bool]) -> Words:
    """With "lawn mower" as one word or two, whichever the documents have."""

    def are_written(*parts: str) -> bool:
        return all(len(part) > 2 and part not in FUNCTION_WORDS and is_written(stem(part)) for part in parts)

    found: list[str] = []
    for word in words:
        if (
            found
            and found[-1] not in FUNCTION_WORDS
            and are_written(found[-1] + word)
            and not are_written(found[-1], word)
        ):
            found[-1] += word
        elif word in FUNCTION_WORDS or are_written(word) or len(word) > LONGEST_COMPOUND:
            found.append(word)
        else:
            halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
            found += next((pair for pair in halves if are_written(*pair)), (word,))
    return tuple(found)


def _without_where_to_look(words: Words) -> Words:
    for n, word in enumerate(words):
        if word in DOCUMENTS and not {"my", "our", "the"}.isdisjoint(words[max(0, n - 3) : n]):
            start = n - (words[n - 1] in DETERMINERS)
            return tuple(other for other in words[:start] + words[n + 1 :] if other not in LOOKING)
    return tuple(word for word in words if "about" not in words or word not in LOOKING)


def _matters(words: Words, n: int) -> bool:
    """A light word still matters in "where is the store" and in "who makes it"."""
    return words[n - 1] == "who" or (n == len(words) - 1 and words[n - 1] in CLASS.articles | CLASS.possessives)


def _term(words: Words, n: int, places: list[int]) -> Term:
    word, before = words[n], words[n - 1] if n else ""
    is_head = n + 1 not in places or _is_doing(words, n + 1)
    is_sort = before in ("what", "which") or words[max(0, n - 2) : n] in (
        ("kind", "of"),
        ("type", "of"),
        ("sort", "of"),
    )
    role = "sort" if is_sort and is_head and len(places) > 1 else "doing" if _is_doing(words, n) else "thing"
    return Term(word, stem(word), _alike(word, "verb" if role == "doing" else "noun"), role, is_head)


def _is_doing(words: Words, n: int) -> bool:
    word, before = words[n], words[n - 1] if n else ""
    if (
        before in DETERMINERS - {"s"}
        or (before == "s" and words[n - 2] not in CLASS.wh)
        or not lexicon.lemma(word, "verb")
    ):
        return False
    after_a_subject = before in ("i", "we", "you", "who", "he", "she", "they", "be")
    is_awaited = n == len(words) - 1 and not {"do", "does", "did", "will", "should"}.isdisjoint(words)
    is_awaited &= {"i", "we", "you"}.isdisjoint(words) and before not in FUNCTION_WORDS
    return after_a_subject or is_awaited or lexicon.share(word, "verb") > MOSTLY


@lru_cache(10_000)
def _alike(word: str, pos: lexicon.Pos) -> frozenset[str]:
    meanings = [lexicon.synset(sense) for sense in lexicon.senses(word, pos)[:SENSES]]
    # Only where it is the other word's usual meaning too.
    synonyms = {
        other
        for sense, meaning in zip(lexicon.senses(word, pos), meanings, strict=False)
        for other in map(str.lower, meaning.words)
        if sense in lexicon.senses(other, pos)[:2]
    }
    derived = {
        other
        for m in meanings
        for sense in m.relatives
        for other in lexicon.synset(sense).words
        if other[:4] == word[:4]
    }
    listed = (group for group in _ALIKE if stem(word) in group)
    return frozenset(stem(other) for other in synonyms | derived if other.isalpha()).union(*listed)


@cache
def _pattern(looks: str) -> re.Pattern[str]:
    for name, words in _CLASSES.items():
        looks = looks.replace(name, f"(?i:{'|'.join(sorted(words))})")
    return re.compile(looks)
