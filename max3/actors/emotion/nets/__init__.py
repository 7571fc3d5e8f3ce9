"""The nets that `training/emotion.py` made, chiefly from GoEmotions (Demszky et al. 2020, Apache-2.0).

They hold weights and hashes of terms, and no text. Those "by words" serve when the default embedding model is absent.
"""

from pathlib import Path

import numpy as np

from max3.learning.predictor import Predictor

FOLDER = Path(__file__).parent


def chances(net: Predictor, vector: np.ndarray) -> np.ndarray:
    """In the order of the net's names."""
    names = net.names("feelings")
    found = {one.name: one.probability for one in net.predict(text=vector, k=len(names)).candidates}
    return np.array([found.get(name, 0.0) for name in names])
