"""A text as the dense vector that the nets take: its cues, its embedding if there is one, and its known terms."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from max3.actors.emotion.wording import Wording, hashed
from max3.language.embedder import Embed

PROBE = "I was so glad to see them again"  # its embedding tells whether a model is the one that the nets learned with
SAME_MODEL = 0.97  # a cosine: a quantized model's output varies a little with the processor
CUE_SCALE = 0.5


class Features(NamedTuple):
    places: dict[int, int]  # of each known term, by its hash
    weights: np.ndarray  # of the terms: the rarer, the heavier
    probe: np.ndarray

    @classmethod
    def load(cls, file: Path) -> "Features":
        with np.load(file) as saved:
            return cls({int(term): n for n, term in enumerate(saved["terms"])}, saved["weights"], saved["probe"])

    def save(self, file: Path) -> None:
        np.savez_compressed(file, terms=np.array(list(self.places), np.uint32), weights=self.weights, probe=self.probe)

    def suits(self, embed: Embed) -> bool:
        probe = embed(PROBE)
        return probe.shape == self.probe.shape and float(probe @ self.probe) > SAME_MODEL

    def bag(self, wording: Wording) -> np.ndarray:
        """Of unit length, unless no term is known."""
        bag = np.zeros(len(self.weights), np.float32)
        known = [self.places[term] for term in map(hashed, wording.terms) if term in self.places]
        bag[known] = self.weights[known] / (np.linalg.norm(self.weights[known]) or 1)
        return bag

    def of(self, wording: Wording, embedding: np.ndarray | None) -> np.ndarray:
        cues = CUE_SCALE * np.array(wording.cues, np.float32)
        return np.concatenate([cues, *([] if embedding is None else [embedding]), self.bag(wording)])
