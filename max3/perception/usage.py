"""How likely someone is to say these words to a household assistant: a trigram model, smoothed as Kneser and Ney did.

Whisper hears "in a nurse" and "I'm a nurse" almost alike, and this knows which of them people say.
`training/usage.py` makes its counts, and credits its data.
"""

import gzip
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

Gram = tuple[str, ...]
FILE = Path(__file__).with_name("usage.tsv.gz")
START, END, NUMBER, RARE = "^", "$", "#", "?"
NUMBERS = "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty".split()  # noqa: SIM905
DISCOUNT = 0.85
RARE_COST, NAMED_COST = 10.0, 6.0  # for being that very word among the rare: any, or one of the names given


def plain_words(text: str) -> list[str]:
    """Without case, accents or punctuation, and with all numbers alike: it must never choose between two."""
    text = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    text = re.sub(r"\b([ap])\.m\b", r"\1m", text).replace("'", "")
    words = re.findall(r"\d(?:[\d,.:\- ]*\d)?(?:st|nd|rd|th)?|[a-z]+", text)
    return [NUMBER if word[0].isdigit() or word in NUMBERS else word for word in words]


def trigrams(words: Sequence[str]) -> Iterator[Gram]:
    padded = (START, START, *words, END)
    return (padded[n : n + 3] for n in range(len(padded) - 2))


class Usage:
    def __init__(self, counts: Mapping[Gram, int]) -> None:
        pairs = Counter(gram[1:] for gram in counts)
        self._counts = {**counts, **pairs, **Counter(pair[1:] for pair in pairs)}
        self._totals: Counter[Gram] = Counter()
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count
        self._kinds = Counter(gram[:-1] for gram in self._counts)

    @classmethod
    def shipped(cls) -> Self:
        rows = (line.split("\t") for line in gzip.decompress(FILE.read_bytes()).decode().splitlines())
        return cls({tuple(gram.split()): int(count) for gram, count in rows})

    def log_chance(self, text: str, names: Sequence[str] = ()) -> float:
        said, named = plain_words(text), set(plain_words(" ".join(names)))
        words = [word if (word,) in self._counts else RARE for word in said]
        best = self._of(words) - sum(RARE_COST for word in words if word == RARE)
        for n, word in enumerate(said):
            if word in named:  # it may stand wherever a rare word does
                as_rare = [*words[:n], RARE, *words[n + 1 :]]
                best += max(0, self._of(as_rare) - NAMED_COST - self._of(words) + RARE_COST * (words[n] == RARE))
        return best

    def _of(self, words: Sequence[str]) -> float:
        return sum(math.log(self._chance(gram)) for gram in trigrams(words))

    def _chance(self, gram: Gram) -> float:
        shorter = self._chance(gram[1:]) if gram[1:] else 1 / self._kinds[()]
        if not (total := self._totals[gram[:-1]]):
            return shorter
        return (max(self._counts.get(gram, 0) - DISCOUNT, 0) + DISCOUNT * self._kinds[gram[:-1]] * shorter) / total
