"""A hash of tables that ignores the order of their rows."""

import hashlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def digest_of(*tables: pa.Table) -> str:
    result, text = hashlib.sha256(), pa.large_string()
    for table in tables:
        result.update(table.num_rows.to_bytes(8))
        if table.num_rows:
            cells = [column.cast(text) for column in table.columns]
            joined = pc.binary_join_element_wise(*cells, pa.scalar("\x1f", text), null_handling="replace")
            rows = joined.combine_chunks().sort()
            offsets = np.frombuffer(rows.buffers()[1], np.int64, len(rows) + 1)
            result.update(offsets.tobytes())
            result.update(rows.buffers()[2][: int(offsets[-1])])
    return result.hexdigest()
