"""Spell the names in a transcript as they were spelt before."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from max3.events.vocabulary import name_key
from max3.language import lexicon
from max3.language.clauses import CLOSED, DATA
from max3.language.sounds import EVERYDAY_NAMES, SAME_NAMES, distance, initials, outline, sound, syllables
from max3.language.words import CLASS, FUNCTION_WORDS

WORD = re.compile(r"(?<![\w'’])[^\W\d_]{2,30}(?:['’][^\W\d_]{3,30})?(?!\w|['’]t\b)")  # "O'Neill", and "Zoë" of "Zoë's"
SMALL = FUNCTION_WORDS | CLOSED | CLASS.times | CLASS.numbers | set(DATA["contractions"]) | {"max", "yes", "okay"}
MOST_PARTS = 3  # Whisper breaks a name that it doesn't know into words that it does
MOST_WORDS = 60  # of a transcript; it bounds the work
SHORTEST_COMPOUND = 6  # letters
SHORTEST_GARBLED, MOST_TRIED = 5, 40  # letters, and the nouns spelt most like it, whose sounds are compared
SHOPPING = re.compile(r"\b(?:shopping|grocery) list\b", re.IGNORECASE)
NEAR = 0.26  # in `sounds.distance`: about two vowels in three syllables
NEAR_FOOD = 0.15  # at 0.2, passata becomes pasta


class Span(NamedTuple):
    start: int
    end: int
    text: str


def _is_name(word: re.Match[str]) -> bool:
    """By a capital that no full stop explains, or because it is no ordinary word."""
    key, before = name_key(word[0]), word.string[: word.start()].rstrip()
    is_marked = word[0][0].isupper() and bool(before) and before[-1] not in ".?!"
    return key not in SMALL and (is_marked or key in EVERYDAY_NAMES or not lexicon.is_common(key))


def telling_words(texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Their names and their other content words, each once and in order."""
    names: dict[str, str] = {}
    others: dict[str, str] = {}
    for word in (word for text in texts for word in WORD.finditer(text)):
        if (key := name_key(word[0])) not in SMALL:
            (names if _is_name(word) else others).setdefault(key, word[0])
    return list(names.values()), [word for key, word in others.items() if key not in names]


def _spans(text: str) -> Iterator[Span]:
    """Each run of words that has a name in it, the longest first."""
    words = [*WORD.finditer(text)][:MOST_WORDS]
    is_name = list(map(_is_name, words))
    for size in range(MOST_PARTS, 0, -1):
        for n in range(len(words) - size + 1):
            run = text[(start := words[n].start()) : words[n + size - 1].end()]
            is_unbroken = re.split("[ -]", run) == [word[0] for word in words[n : n + size]]
            if is_unbroken and any(is_name[n : n + size]) and SMALL.isdisjoint(name_key(run).split()):
                yield Span(start, start + len(run), run)


def outlines(text: str) -> set[str]:
    return {outline(sound(span.text)) for span in _spans(text)}


def respelt(text: str, familiar: Sequence[str], *, loosely: bool = False) -> str:
    """A name that `familiar` texts lack becomes the one of theirs that sounds the same or, `loosely`, much the same."""
    names, others = telling_words(familiar)
    text = _joined(text, familiar, names + others)
    known = set(map(name_key, names + others))
    spans = [span for span in _spans(text) if known.isdisjoint(name_key(span.text).split())]
    sounds = {name: sound(name) for name in names} if spans else {}
    found = [(*match, span) for span in spans if (match := _nearest(span.text, sounds, loosely))]
    if garbled := [span for span in spans if loosely and _is_garbled(span.text)]:
        sounds = {word: sound(word) for word in others}
        found += [(*match, span) for span in garbled if (match := _nearest_word(span.text, sounds))]
    chosen: dict[Span, str] = {}
    for _, name, span in sorted(found, key=lambda match: match[0]):
        if not any(span.start < other.end and other.start < span.end for other in chosen):
            chosen[span] = name
    for span in sorted(chosen, reverse=True):
        text = text[: span.start] + chosen[span] + text[span.end :]
    return text


def _joined(text: str, familiar: Sequence[str], words: list[str]) -> str:
    """As "shut off" is "shutoff", and the other way round, if the speaker's own words have only the one."""
    pairs = {(a + b).lower(): f"{a} {b}" for each in familiar for a, b in pairwise(WORD.findall(each))}
    whole = {word.lower(): word for word in words if len(word) >= SHORTEST_COMPOUND}
    for a, b in pairwise(WORD.findall(text)[:MOST_WORDS]):
        if (key := (a + b).lower()) in whole and key not in pairs and a.lower() not in SMALL:
            text = re.sub(rf"(?<= )(?<!\bto ){a}[ -]{b}\b", whole[key], text)
    apart = {key: pair for key, pair in pairs.items() if key not in whole and SMALL.isdisjoint(pair.lower().split())}
    return WORD.sub(lambda word: apart.get(word[0].lower(), word[0]), text)


def _nearest(heard: str, sounds: dict[str, str], loosely: bool) -> tuple[float, str] | None:
    """None if two are as near, since either may be meant."""
    said, key = sound(heard), name_key(heard)
    is_open = loosely and key not in EVERYDAY_NAMES and not lexicon.is_word(key)
    near = sorted(
        (distance(said, other), name)
        for name, other in sounds.items()
        if _is_same(key, name_key(name), said == other) or (is_open and _is_near(said, other))
    )
    return near[0] if near and not (near[1:] and near[1][0] == near[0][0]) else None


def _is_same(key: str, other: str, sounds_so: bool) -> bool:
    """Rough sounds don't tell Mary from Marie, but Whisper does."""
    both = {key, other}
    return any(both <= names for names in SAME_NAMES) if both <= EVERYDAY_NAMES else sounds_so


def _is_garbled(word: str) -> bool:
    """Whisper took it for no name, and it is no word either."""
    return word.isalpha() and word.islower() and len(word) >= SHORTEST_GARBLED and not lexicon.is_word(word)


def _nearest_word(heard: str, sounds: dict[str, str]) -> tuple[float, str] | None:
    said = sound(heard)
    nearest = min(((distance(said, other), word) for word, other in sounds.items()), default=None)
    return nearest if nearest and nearest[0] <= NEAR else None


def as_goods(text: str, familiar: Sequence[str]) -> str:
    """What goes on a shopping list is no name, so there a word that nobody knows is the food that sounds nearest."""
    known = {name_key(word) for words in telling_words(familiar) for word in words} | SMALL | EVERYDAY_NAMES

    def noun(word: re.Match[str]) -> str:
        if not _is_garbled(key := word[0].lower()) or name_key(key) in known:
            return word[0]
        choices = [noun for initial in initials(key) for noun in lexicon.nouns_from(initial)]
        spelt_alike = (noun for noun, *_ in process.extract(key, choices, scorer=Indel.distance, limit=MOST_TRIED))
        said, forms = sound(key), (noun + end for noun in spelt_alike for end in ("", "s"))
        near = sorted((apart, form) for form in forms if (apart := distance(said, sound(form))) <= NEAR_FOOD)
        return next((form for _, form in near if lexicon.is_a(form, "food", 3)), word[0])

    return WORD.sub(noun, text) if len(WORD.findall(text)) <= MOST_WORDS and SHOPPING.search(text) else text


def _is_near(said: str, other: str) -> bool:
    """A short name is a vowel away from many, and an ending tells Marius from Maria."""
    is_long = min(syllables(said), syllables(other)) > 1 and len(outline(said)) > 1
    return is_long and outline(said) == outline(other) and distance(said, other) <= NEAR
