"""Whether a word that someone said can stand for a word that they now ask with."""

from functools import lru_cache

from max3.language import lexicon
from max3.language.clauses import DATA
from max3.language.clauses.nouns import is_being, is_pet
from max3.language.clauses.slots import is_colour
from max3.language.embedder import Embed
from max3.language.lexicon import WORDS_CACHED, Pos, Sense
from max3.language.words import stem

SAME, IMPLIED, KINDRED, NEAR = 1.0, 0.85, 0.75, 0.6
NEAR_COSINE = 0.6  # "earn" and "salary" pass it; so do "cat" and "dog", which is why rivals are ruled out first
USUAL_SENSES, GLOSS_SENSES, ANY_SENSE = 2, 3, 7  # how far down a word's senses to look
USUAL_SHARE = 0.25  # of a word's use; a rarer part of speech gives it no usual senses
CLASS_LEVELS, CLASS_NAMES = 4, 4
PAIRS_CACHED, VECTORS_CACHED = 100_000, 5000
INFLECTED: tuple[Pos, ...] = ("noun", "verb")
IMPLICATIONS: dict[str, set[str]] = {}
for _said, _asked in DATA["implications"].items():
    for _word in _said.split():
        IMPLICATIONS.setdefault(stem(_word), set()).update(map(stem, _asked.split()))


@lru_cache(WORDS_CACHED)
def roots(key: str) -> frozenset[str]:
    """The stems that a word is indexed by: "bought" is also "buy"."""
    forms = (lexicon.lemma(key, pos) for pos in INFLECTED if lexicon.is_at_times(key, pos))
    return frozenset(stem(form) for form in (key, *forms) if form)


def implied(key: str) -> set[str]:
    found = {word for root in roots(key) for word in IMPLICATIONS.get(root, ())}
    return found | {"pet", "anim"} if is_pet(key) else found


@lru_cache(WORDS_CACHED)
def classes(key: str) -> frozenset[str]:
    """The stems of what it is a kind of, a few levels up: a greyhound is a hound, and a dog."""
    level, found = lexicon.senses(key, "noun")[:1], set[str]()
    for _ in range(CLASS_LEVELS):
        level = [parent for sense in level for parent in lexicon.synset(sense).parents]
        found.update(stem(word.split()[-1]) for sense in level for word in lexicon.synset(sense).words[:CLASS_NAMES])
    return frozenset(found)


@lru_cache(WORDS_CACHED)
def _usual(key: str) -> frozenset[Sense]:
    parts: list[Pos] = [pos for pos in lexicon.PARTS if lexicon.share(key, pos) > USUAL_SHARE]
    return frozenset(sense for pos in parts for sense in lexicon.senses(key, pos)[:USUAL_SENSES])


@lru_cache(PAIRS_CACHED)
def likeness(asked: str, said: str) -> float:
    """By the dictionary alone. A kind answers for its class, a beagle for a dog, but not the other way."""
    if roots(asked) & roots(said):
        return SAME
    if roots(asked) & implied(said):
        return IMPLIED
    if is_being(asked):  # rarer senses make a cat a man
        return KINDRED * (is_being(said) and lexicon.is_a(said, asked))
    mine, theirs = _usual(asked), _usual(said)
    relatives = {other for sense in theirs for other in lexicon.synset(sense).relatives}
    is_kind = any(not mine.isdisjoint(lexicon.ancestors(sense)) for sense in theirs)
    return KINDRED * bool(is_kind or mine & relatives)


@lru_cache(PAIRS_CACHED)
def is_kind(said: str, category: str) -> bool:
    """More freely, for "which instrument": any sense will do, and so will a definition that names a kind."""
    if lexicon.is_a(said, category, ANY_SENSE):
        return True
    senses = lexicon.senses(said, "noun")
    if len(senses) != 1 or lexicon.is_familiar(said):
        return False
    gloss = lexicon.synset(senses[0]).gloss.split()  # rooibos is a shrub "used to make tea"
    return any(lexicon.is_a(word.strip(",;()"), category, GLOSS_SENSES) for word in gloss if len(word) > 2)


@lru_cache(PAIRS_CACHED)
def are_rivals(one: str, other: str) -> bool:
    """Two of a kind, such as a cat and a dog or buying and selling. Embeddings can't tell them apart."""
    return not _family(one).isdisjoint(_family(other)) or are_opposites(one, other)


def are_in_and_out(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether one says "in" where the other says "out of"."""
    is_out = ["out of" in " ".join(words) for words in (one, other)]
    return is_out[0] != is_out[1] and "in" in (other if is_out[0] else one)


def are_opposites(one: str, other: str) -> bool:
    return any(not _usual(other).isdisjoint(lexicon.synset(sense).opposites) for sense in _usual(one))


def _family(key: str) -> set[Sense]:
    parents = {parent for sense in _usual(key) for parent in lexicon.synset(sense).parents}
    return parents | {above for parent in parents if parent.pos == "noun" for above in lexicon.synset(parent).parents}


class Nearness:
    """The embedding model's opinion, for when the dictionary has none."""

    def __init__(self, embed: Embed | None) -> None:
        self._embed = lru_cache(VECTORS_CACHED)(embed) if embed else None

    def cosine(self, one: str, other: str) -> float:
        return float(self._embed(one) @ self._embed(other)) if self._embed else 0.0

    def stands_for(self, asked: str, said: str) -> bool:
        if not (lexicon.is_common(asked) and lexicon.is_common(said)) or is_being(asked) or not said.isalpha():
            return False
        is_another_colour = is_colour(asked) and is_colour(said)  # as adjectives, they have no family to be rivals in
        return not is_another_colour and not are_rivals(asked, said) and self.cosine(asked, said) >= NEAR_COSINE
