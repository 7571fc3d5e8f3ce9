"""Layer 1. Each input turns and scales pairs of units, and the result, q, meets the target's vector, o.

Its goodness is the activity of the excitatory units less that of the inhibitory ones: (|q + o|² - |q - o|²) / 4.
That is q · o, so every candidate costs one matrix product. For triples, this layer alone is ComplEx.

Like layer 2, it is written for any array library: JAX trains it and numpy answers with it.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, TypeAlias

from max3.learning.slots import Slot

Array: TypeAlias = Any  # numpy's or JAX's
Tables: TypeAlias = Mapping[str, Array]


def halves(vectors: Array) -> tuple[Array, Array]:
    half = vectors.shape[-1] // 2
    return vectors[..., :half], vectors[..., half:]


def turn(vectors: Array, by: Array) -> Array:
    (a, b), (c, d) = halves(vectors), halves(by)
    return vectors.__array_namespace__().concat([a * c - b * d, a * d + b * c], axis=-1)


def project(dense: Array, matrix: Array) -> Array:
    """The matrix's last row is its bias."""
    return dense @ matrix[:-1] + matrix[-1]


def parts(tables: Tables, slots: Sequence[Slot], inputs: Sequence[Array]) -> list[Array]:
    """`inputs` has row numbers [n] for each slot with a pool, and vectors [n, size] for each without."""
    return [
        tables[slot.table][given] if slot.pool else project(given, tables[slot.table])
        for slot, given in zip(slots, inputs, strict=True)
    ]


def query(tables: Tables, slots: Sequence[Slot], inputs: Sequence[Array]) -> Array:
    return reduce(turn, parts(tables, slots, inputs))


def goodness(queries: Array, targets: Array) -> Array:
    """[n, width] and [m, width] give [n, m]."""
    return queries @ targets.T
