"""Texts as unit vectors: by meaning or, with no embedding model, by their words."""

import hashlib
import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Protocol

import numpy as np

from max3.config.models import EmbedderFiles, made_models
from max3.language.embedder import Embedder
from max3.language.words import terms, words_of
from max3.storage import durable

FEWEST_KEPT = 200  # texts: fewer are embedded in under a second, and need no file
STRANGE = 0.5  # an unknown word's weight, as a share of the rarest known one's


class Space(Protocol):
    related: float  # the likeness of texts that have something to do with each other
    close: float  # and of those that are about the same thing

    def embed(self, text: str) -> np.ndarray: ...

    def table(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each. They must be MAX's own texts, since the rows may be kept."""


class Meanings:
    related, close = 0.33, 0.45

    def __init__(self, files: EmbedderFiles) -> None:
        self._embedder = Embedder(*files)
        self._model = f"{files.model.resolve()} {files.model.stat().st_size} {files.model.stat().st_mtime_ns}"
        self._known = cache(self._embedder.embed)

    def embed(self, text: str) -> np.ndarray:
        return self._embedder.embed(text)

    def table(self, texts: Sequence[str]) -> np.ndarray:
        if len(texts) < FEWEST_KEPT:
            return np.stack([self._known(text) for text in texts])
        name = hashlib.sha256("\n".join([self._model, *texts]).encode()).hexdigest()[:24]
        with suppress(OSError, ValueError, EOFError):
            kept: np.ndarray = np.load(made_models("morality") / f"{name}.npy")
            if len(kept) == len(texts) and np.allclose(np.linalg.norm(kept, axis=1), 1, atol=1e-3):
                return kept
        rows, file = np.stack([self.embed(text) for text in texts]), io.BytesIO()
        np.save(file, rows)
        with suppress(OSError):  # then the next start works them out again
            durable.replace(made_models("morality") / f"{name}.npy", file.getvalue())
        return rows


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
