"""Notice an emergency in words that no phrase foresaw, by a linear model over the sentence's embedding.

`training/distress.py` makes its weights, which suit the default embedding model only.
"""

import numpy as np

from max3.language import load
from max3.language.embedder import Embed
from max3.language.emergency import DOUBT, GUIDANCE, is_explained, may_be_urgent

PROBE = "the kitchen is on fire"  # its score tells whether an embedder is the one that the weights were made with
TOLERANCE = 0.5  # in log odds: a quantized model's output varies a little with the processor
SHORTEST, LONGEST = 3, 60  # words: it was trained on single sentences


class Distress:
    def __init__(self, embed: Embed) -> None:
        model = load("distress")
        self._embed, self._weights, self._bias = embed, np.array(model["weights"]), float(model["bias"])
        self._kinds = {kind: np.array(centre) for kind, centre in model["kinds"].items()}
        probe = embed(PROBE)
        self._fits = probe.shape == self._weights.shape and abs(self._score(probe) - model["probe"]) < TOLERANCE

    def _score(self, vector: np.ndarray) -> float:
        return float(vector @ self._weights) + self._bias

    def guidance(self, text: str) -> str | None:
        if not self._fits or not SHORTEST <= len(text.split()) <= LONGEST or not may_be_urgent(text):
            return None
        if self._score(vector := self._embed(text)) <= 0 or is_explained(text):
            return None
        kind = max(self._kinds, key=lambda kind: float(vector @ self._kinds[kind]))
        return GUIDANCE[kind] if kind == "self_harm" else f"{DOUBT} {GUIDANCE[kind]}"
