"""What curiosity reads at a start. A long log costs one pass over its envelopes, and a bounded amount of decrypting."""

from collections import defaultdict, deque
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.curiosity.askings import MOST_KEPT
from max3.events.envelope import Event
from max3.storage.log.reader import DECODE_ROWS, LogReader, Types, of_types


def backlog(log: LogReader, until: int, world: Types, personal: Types) -> Iterator[Event]:
    """Every `world` event, and then each member's latest of each `personal` type."""
    tails: dict[tuple[str, str], deque[pa.Table]] = defaultdict(deque)
    for table in log.stored(0, until):
        yield from log.decode(of_types(table, world))
        for kind in personal:
            events = of_types(table, [kind])
            for owner in events["owner"].unique().to_pylist():
                tail = tails[owner, kind.type]
                tail.append(events.filter(pc.equal(events["owner"], owner)))
                while sum(map(len, tail)) - len(tail[0]) >= MOST_KEPT:
                    tail.popleft()
    for tail in tails.values():
        events = pa.concat_tables(tail)
        events = log.unerased(events.slice(max(0, events.num_rows - MOST_KEPT)))
        for start in range(0, events.num_rows, DECODE_ROWS):
            yield from log.decode(events.slice(start, DECODE_ROWS))
