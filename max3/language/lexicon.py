"""What kind of word something is, read in place from WordNet's sorted files.

This is for understanding, so it works with no starter knowledge. Answers about words come from the graph.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from max3.config.extras import package_data

Pos = Literal["noun", "verb", "adj", "adv"]
PARTS: tuple[Pos, ...] = ("noun", "verb", "adj", "adv")
ENDINGS: dict[Pos, str] = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y oes:o",
    "verb": "s: ies:y es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}
AT_TIMES, OFTEN, MOSTLY, NEARLY_ALWAYS = 0.3, 0.4, 0.6, 0.75  # shares of a word's use, as one part of speech
POINTER_PARTS: dict[str, Pos] = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
WORDS_CACHED = 50_000
UNSEEN = 0.3  # what a sense weighs if WordNet's corpus never had it


class Sense(NamedTuple):
    pos: Pos
    offset: str


class Synset(NamedTuple):
    words: tuple[str, ...]
    parents: tuple[Sense, ...]
    relatives: tuple[Sense, ...]  # by derivation: "teach" and "teacher"
    opposites: tuple[Sense, ...]
    is_name: bool
    gloss: str


@cache
def _file(name: str) -> mmap.mmap:
    with (package_data("wn") / "wordnet-3.0" / name).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _lines(name: str, prefix: str) -> Iterator[str]:
    data, wanted = _file(name), prefix.encode()

    def opening(offset: int) -> bytes:
        start = data.rfind(b"\n", 0, offset) + 1
        return data[start : start + len(wanted)]

    start = bisect_left(range(len(data)), wanted, key=opening)
    while data[start : start + len(wanted)] == wanted:
        end = data.find(b"\n", start) + 1
        yield data[start:end].decode()
        start = end


@lru_cache(WORDS_CACHED)
def _entries(lemma: str) -> tuple[tuple[Sense, int], ...]:
    """Each sense with how often it was seen, the commonest first."""
    rows = sorted((line.split() for line in _lines("index.sense", f"{lemma}%")), key=lambda row: int(row[2]))
    parts = (*PARTS, PARTS[2])  # the fifth is an adjective's satellite
    return tuple((Sense(parts[int(key[len(lemma) + 1]) - 1], offset), int(seen)) for key, offset, _, seen in rows)


@lru_cache(WORDS_CACHED)
def lemma(word: str, pos: Pos) -> str | None:
    """Its dictionary form as that part of speech, if it has one."""
    word = word.replace(" ", "_")
    forms = [form for line in _lines(f"{pos}.exc", f"{word} ") for form in line.split()[1:]]
    endings = (rule.split(":") for rule in ENDINGS[pos].split())
    forms += [word, *(word[: -len(old)] + new for old, new in endings if word.endswith(old) and len(word) > 3)]
    return max((form for form in forms if weight(form, pos)), key=lambda form: weight(form, pos), default=None)


def weight(form: str, pos: Pos) -> float:
    """How often this dictionary form was seen as that part of speech."""
    return sum(seen + UNSEEN for sense, seen in _entries(form) if sense.pos == pos)


@lru_cache(WORDS_CACHED)
def share(word: str, pos: Pos) -> float:
    """How much of this word's use is as that part of speech, from 0 to 1."""
    weights = {part: weight(form, part) for part in PARTS if (form := lemma(word, part))}
    return weights.get(pos, 0.0) / sum(weights.values()) if weights else 0.0


def is_at_times(word: str, pos: Pos) -> bool:
    return share(word, pos) > AT_TIMES


def is_often(word: str, pos: Pos) -> bool:
    return share(word, pos) > OFTEN


def is_mostly(word: str, pos: Pos) -> bool:
    return share(word, pos) > MOSTLY


def is_nearly_always(word: str, pos: Pos) -> bool:
    return share(word, pos) > NEARLY_ALWAYS


def base_form(verb: str) -> str:
    """The dictionary form of a verb, or the word itself if it is none."""
    return lemma(verb, "verb") or verb


def senses(word: str, pos: Pos) -> list[Sense]:
    form = lemma(word, pos)
    return [sense for sense, _ in _entries(form) if sense.pos == pos] if form else []


@lru_cache(WORDS_CACHED)
def synset(sense: Sense) -> Synset:
    head, _, gloss = next(_lines(f"data.{sense.pos}", f"{sense.offset} ")).partition("|")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = [fields[n : n + 3] for n in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]

    def linked(*symbols: str) -> tuple[Sense, ...]:
        return tuple(Sense(POINTER_PARTS[pos], to) for symbol, to, pos in pointers if symbol in symbols)

    words = tuple(word.partition("(")[0].replace("_", " ") for word in fields[4:end:2])
    is_name = bool(linked("@i"))
    return Synset(words, linked("@", "@i"), linked("+", "\\"), linked("!"), is_name, gloss.split('"')[0].strip())


@lru_cache(WORDS_CACHED)
def ancestors(sense: Sense) -> frozenset[Sense]:
    """Itself, and everything that it is a kind of."""
    parents = synset(sense).parents
    return frozenset({sense, *parents}).union(*(ancestors(parent) for parent in parents if sense.pos == "noun"))


@lru_cache(WORDS_CACHED)
def is_word(word: str) -> bool:
    return any(lemma(word, pos) for pos in PARTS)


@cache
def nouns_from(initial: str) -> list[str]:
    """Those of one word that begin with a letter."""
    return [word for line in _lines("index.noun", initial) if (word := line.partition(" ")[0]).isalpha()]


def is_familiar(word: str) -> bool:
    """Whether WordNet's corpus had it at all."""
    return any(seen for pos in PARTS if (form := lemma(word, pos)) for _, seen in _entries(form))


@lru_cache(WORDS_CACHED)
def is_common(word: str) -> bool:
    """Whether it is an ordinary word, and not only somebody's or somewhere's name."""
    spelt = (
        other == form
        for pos in PARTS
        if (form := (lemma(word, pos) or "").replace("_", " "))
        for sense in senses(word, pos)
        for other in synset(sense).words
    )
    return any(spelt)


@lru_cache(WORDS_CACHED)
def is_a(word: str, kind: str, depth: int = 1) -> bool:
    """Whether one of the first `depth` senses of a noun falls under one of the first `depth` senses of `kind`."""
    kinds = senses(kind, "noun")[:depth]
    return any(not ancestors(sense).isdisjoint(kinds) for sense in senses(word, "noun")[:depth])
