"""Small misspellings. MAX corrects only what is no word at all, and says that it did."""

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from max3.language.frames import VOCABULARY
from max3.language.sounds import distance, initials, outline, sound
from max3.language.words import FUNCTION_WORDS, Words, singulars
from max3.storage.graph.world import World

SHORTEST_CORRECTED = 5  # shorter words are one slip away from too many others
MOST_PARTS, MOST_TRIED = 3, 150  # words of a misheard name, and the names spelt most like it, whose sounds are compared
NEAR_IN_SOUND = 0.2  # tighter than among a household's names, as there are so many more


def is_word(world: World, word: str) -> bool:
    forms = [word, *(form[0] for form in singulars((word,)))]
    return word in FUNCTION_WORDS or word in VOCABULARY or word.isdigit() or not world.keys.isdisjoint(forms)


def near_names(world: World, words: Words, slips: int) -> list[tuple[str, int]]:
    """Known names within so many slips of these words, and how many each takes. People get the first letter right."""
    key = " ".join(words)
    if len(key) < SHORTEST_CORRECTED or any(map(str.isdigit, key)) or all(is_word(world, word) for word in words):
        return []
    choices = world.keys_from(key[0])
    found = process.extract(key, choices, scorer=OSA.distance, score_cutoff=slips, limit=10)
    return [(name, int(count)) for name, count, _ in found]


def sounding_names(world: World, words: Words) -> list[tuple[str, float]]:
    """Known names and words that sound like these, the nearest first. An everyday word must sound just the same."""
    key = " ".join(words)
    if len(words) > MOST_PARTS or not key.replace(" ", "").isalpha() or not FUNCTION_WORDS.isdisjoint(words):
        return []
    said = sound(key)
    is_exact = len(said) < SHORTEST_CORRECTED or all(is_word(world, word) for word in words)
    choices = [name for initial in initials(key) for name in world.keys_from(initial)]
    spelt_alike = process.extract(key, choices, scorer=Indel.normalized_similarity, score_cutoff=0.5, limit=MOST_TRIED)
    sounds = {name: sound(name) for name, *_ in spelt_alike if name != key}
    found = [(name, distance(said, other)) for name, other in sounds.items() if outline(other) == outline(said)]
    return sorted((pair for pair in found if pair[1] <= (0 if is_exact else NEAR_IN_SOUND)), key=lambda pair: pair[1])


def with_cues_corrected(world: World, words: Words) -> Words:
    """Mends slips in the words that frames go by, such as "captial"."""

    def corrected(word: str) -> str:
        if len(word) < SHORTEST_CORRECTED or is_word(world, word):
            return word
        found = process.extractOne(word, sorted(VOCABULARY), scorer=OSA.distance, score_cutoff=1)
        return found[0] if found else word

    return tuple(map(corrected, words))
