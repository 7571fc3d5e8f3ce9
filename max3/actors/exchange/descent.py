"""What must be erased along with an event, by the envelopes alone."""

from collections.abc import Collection, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from max3.events.conversation import ReplyGiven, UtteranceHeard
from max3.events.curiosity import GapAnswered
from max3.events.fluency import FactQuarantined
from max3.events.memory import FactLearned, StatementKept
from max3.events.reflection import LessonLearned
from max3.storage.log import frames
from max3.storage.log.reader import LogReader, Types, of_types

SPOKEN = (UtteranceHeard, ReplyGiven)
BESIDE_A_FACT = (StatementKept, GapAnswered, FactQuarantined, LessonLearned)
ENVELOPE = ["id", "correlation_id", "causation_id", "type", "owner", "derived_from"]


def stragglers(log: LogReader, erased: Collection[str], after: int, turn_id: str) -> pa.Table:
    """What managers made of these events on their own, while the turn that erased them was at work."""
    later = pa.concat_tables(table.select(ENVELOPE) for table in erasable(log, after, None))
    return closure(later.filter(pc.field("correlation_id") != turn_id), erased)


def erasable(log: LogReader, after: int, until: int | None) -> Iterator[pa.Table]:
    yield frames.SCHEMA.empty_table()
    for table in log.stored(after, until):
        yield log.unerased(table.filter(table["key_slot"].is_valid()))


def derived(events: pa.Table, ids: pa.Array) -> pa.Array:
    links = events["derived_from"].combine_chunks()
    rows = pc.list_parent_indices(links).filter(pc.is_in(pc.list_flatten(links), ids))
    return events["id"].take(rows).combine_chunks()


def closure(events: pa.Table, seeds: Collection[str]) -> pa.Table:
    """Each event takes what was derived from it, and its turn's utterance and reply. A fact also takes the statement
    that it came from, any gap's closing and what a model made of it, but not that statement's other facts."""
    turn = pc.binary_join_element_wise(events["correlation_id"], events["owner"], " ")
    events = events.append_column("turn", turn)
    gone, ids = [events.slice(0, 0)], pa.array(seeds, pa.string())
    ids = pa.concat_arrays([ids, derived(events, ids)])  # a seed may have expired, and still have descendants
    while (taken := events.filter(is_taken := pc.is_in(events["id"], ids))).num_rows:
        gone.append(taken)
        events = events.filter(pc.invert(is_taken))
        spoken = _of_the_same_turns(events, taken, SPOKEN)
        statements = _of_the_same_turns(events, of_types(taken, [FactLearned]), BESIDE_A_FACT)
        ids = pa.concat_arrays([derived(events, taken["id"].combine_chunks()), spoken, statements])
    return pa.concat_tables(gone)


def _of_the_same_turns(events: pa.Table, others: pa.Table, types: Types) -> pa.Array:
    return of_types(events.filter(pc.is_in(events["turn"], others["turn"].unique())), types)["id"].combine_chunks()
