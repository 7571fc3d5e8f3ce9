"""A request is sent again when a kill cuts it off, and may have been carried out already."""

import pyarrow.compute as pc

from max3.config.home import Home
from max3.events.household import HOUSEHOLD
from max3.storage.log.reader import LogReader

RETRY_WINDOW = 2000  # events. A later retry is still dropped by the writer, but may be answered with a refusal


def is_logged(home: Home, member: str, key: str) -> bool:
    """Whether the request with this correlation ID wrote anything, even if that has been erased since."""
    log = LogReader(home)
    is_its = (pc.field("correlation_id") == key) & pc.field("owner").isin([member, HOUSEHOLD])
    return any(table.filter(is_its).num_rows for table in log.stored(max(0, log.position() - RETRY_WINDOW), None))
