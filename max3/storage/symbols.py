"""The LanceDB table of the learner's vectors. It is written once for each net, by the job that trained it."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from max3.storage.vectors import INDEXED_FROM, connect, index_vectors

TABLE = "things"


def write_symbols(folder: Path, things: pa.Table, vectors: np.ndarray) -> None:
    """The vectors are stored at unit length, so that the nearest by distance are the nearest by cosine."""
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.finfo(np.float32).tiny)
    column = pa.FixedSizeListArray.from_arrays(pa.array(unit.astype(np.float32).ravel()), vectors.shape[1])
    table = connect(folder).create_table(TABLE, things.append_column("vector", column))
    if len(things) >= INDEXED_FROM:
        index_vectors(table)


def open_symbols(folder: Path) -> Any:
    return connect(folder).open_table(TABLE)
