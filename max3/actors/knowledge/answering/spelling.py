"""Small misspellings. MAX corrects only what is no word at all, and says that it did."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from max3.language.frames import VOCABULARY
from max3.language.words import FUNCTION_WORDS, Words, singulars
from max3.storage.graph.world import World

SHORTEST_CORRECTED = 5  # shorter words are one slip away from too many others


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
    return [(name, int(distance)) for name, distance, _ in found]


def with_cues_corrected(world: World, words: Words) -> Words:
    """Mends slips in the words that frames go by, such as "captial"."""

    def corrected(word: str) -> str:
        if len(word) < SHORTEST_CORRECTED or is_word(world, word):
            return word
        found = process.extractOne(word, sorted(VOCABULARY), scorer=OSA.distance, score_cutoff=1)
        return found[0] if found else word

    return tuple(map(corrected, words))
