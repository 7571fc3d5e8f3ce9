"""A hash of tables that ignores the order of their rows."""

import hashlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

BETWEEN_CELLS, NULL = b"\xff", b"\xfe"  # UTF-8 has neither byte, so no text can pass for them


def digest_of(*tables: pa.Table) -> str:
    result = hashlib.sha256()
    for table in tables:
        result.update(table.num_rows.to_bytes(8))
        if table.num_rows:
            rows = _joined(table).combine_chunks().sort()
            offsets = np.frombuffer(rows.buffers()[1], np.int64, len(rows) + 1)
            result.update(offsets.tobytes())
            result.update(rows.buffers()[2][: int(offsets[-1])])
    return result.hexdigest()


def _joined(table: pa.Table) -> pa.ChunkedArray:
    cells = [column.cast(pa.large_string()).cast(pa.large_binary()).fill_null(NULL) for column in table.columns]
    return pc.binary_join_element_wise(*cells, pa.scalar(BETWEEN_CELLS, pa.large_binary()))
