"""Texts as unit vectors: by meaning or, with no embedding model, by their words."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from max3.actors.morality.lenses import DATA
from max3.config.models import EmbedderFiles
from max3.language.embedder import Embedder
from max3.language.words import terms, words_of

SHIPPED = DATA / "cases.npz"  # made by `training/morality.py`, to save the first weighing several seconds
PROBE = "tell a lie"  # its vector tells whether the embedding model is the one that they were made with
SAME_MODEL = 0.98  # a quantized model's output varies a little with the processor
STRANGE = 0.5  # an unknown word's weight, as a share of the rarest known one's


def key_of(text: str) -> int:
    return zlib.crc32(text.encode())


def shipped() -> dict[int, np.ndarray]:
    with np.load(SHIPPED) as file:
        keys, rows = file["keys"].tolist(), file["rows"].astype(np.float32)
    return dict(zip(keys, rows / np.linalg.norm(rows, axis=1, keepdims=True), strict=True))


class Space(Protocol):
    related: float  # the likeness of texts that have something to do with each other
    close: float  # and of those that are about the same thing

    def embed(self, text: str) -> np.ndarray: ...

    def table(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each. They must be MAX's own texts, since the rows may be kept."""


class Meanings:
    related, close = 0.33, 0.45

    def __init__(self, files: EmbedderFiles) -> None:
        self._embedder, known, probe = Embedder(*files), shipped(), key_of(PROBE)
        vector = self.embed(PROBE)
        fits = vector.shape == known[probe].shape and vector @ known[probe] >= SAME_MODEL
        self._known = known if fits else {}

    def embed(self, text: str) -> np.ndarray:
        return self._embedder.embed(text)

    def table(self, texts: Sequence[str]) -> np.ndarray:
        self._known |= {key: self.embed(text) for text in texts if (key := key_of(text)) not in self._known}
        return np.stack([self._known[key_of(text)] for text in texts])


class Wordings:
    """TF-IDF over the stems of some texts. A word that none of them has only lengthens a vector."""

    related, close = 0.15, 0.3

    def __init__(self, texts: Sequence[str]) -> None:
        counts = Counter(term for text in texts for term in dict.fromkeys(terms(words_of(text))))
        self._columns = {term: n for n, term in enumerate(counts)}
        self._rarity = np.log(len(texts) / np.array(list(counts.values()), np.float32))

    def embed(self, text: str) -> np.ndarray:
        said, vector = set(terms(words_of(text))), np.zeros_like(self._rarity)
        known = [self._columns[term] for term in said if term in self._columns]
        vector[known] = self._rarity[known]
        length = np.sqrt(vector @ vector + (len(said) - len(known)) * (STRANGE * self._rarity.max()) ** 2)
        return np.asarray(vector / (length or 1), np.float32)

    def table(self, texts: Sequence[str]) -> np.ndarray:
        return np.stack([self.embed(text) for text in texts])
