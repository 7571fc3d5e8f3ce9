"""Embed the morality casebook's model-written cases with the default model: python -m training.morality

Nothing is fitted. MAX would work the same vectors out at its first weighing, which would then take several seconds.
"""

import numpy as np

from max3.actors.morality import casebook, conduct
from max3.actors.morality.space import SHIPPED, key_of
from max3.config.models import obtain_embedder
from max3.config.settings import Models
from max3.language.embedder import Embedder


def main() -> None:
    embedder = Embedder(*obtain_embedder(Models()))
    texts = sorted({*casebook.texts(), *conduct.cases()})
    rows = np.stack([embedder.embed(text) for text in texts])
    rows = np.round(127 * rows / np.abs(rows).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(SHIPPED, keys=np.array([key_of(text) for text in texts], np.uint32), rows=rows)
    print(f"Wrote {len(texts):,} vectors to {SHIPPED}.")


if __name__ == "__main__":
    main()
