"""Work out every event that must go when a member asks MAX to forget something."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.exchange.descent import ENVELOPE, SPOKEN, closure, derived, erasable
from max3.actors.memory.facts.wording import REFERENTS
from max3.actors.turn import Forgetting
from max3.events.cognition import ClaimHeld
from max3.events.conversation import ReplyGiven, UtteranceHeard
from max3.events.emotion import FeelingCorrected
from max3.events.household import HOUSEHOLD, MemberJoined, MemberMarked
from max3.events.morality import ActionSubmitted
from max3.events.reflection import LessonLearned
from max3.language.clauses.referents import Referents
from max3.language.mentions import Mentions
from max3.storage.log.reader import LogReader, of_types

ECHOING = (*SPOKEN, ClaimHeld, FeelingCorrected, ActionSubmitted, LessonLearned)  # words as said, and no fact
MEMBERSHIP = pa.array([MemberJoined.type, MemberMarked.type])
# Fields that MAX fills in itself. A secret such as "London" must not take everything said in Europe/London.
NOT_TEXT = frozenset(
    {"zone", "kind", "intent", "grain", "slot", "unit", "link", "manner", "sender", "tone"}
    | {"key", "place", "source", "session", "sources", "subjects", "answers"}
    | {"use", "objection", "model", "tier", "outcome"}
    | {"workspace", "files"}
)
TIMES_AND_IDS = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.+Z-]*|\b[0-7][0-9A-HJKMNP-TV-Z]{25}\b")
FIELD_BREAK = "\0"


def doomed(log: LogReader, member: str, forget: Forgetting, request: Collection[str], until: int) -> pa.Table:
    """The envelopes of all that goes. `request` holds the IDs of the events in which it was asked for."""
    secrets, traces = Mentions(forget.secrets), Mentions([*forget.traces, *forget.secrets])
    seeds, envelopes, topics, hinting = [*forget.ids, *request], [], Mentions(forget.topics), []
    for table in erasable(log, forget.after, until):
        envelopes.append(table.select(ENVELOPE))
        own = table.filter(pc.equal(table["owner"], member))
        if forget.stays or not forget.everything:
            own = own.filter(pc.invert(pc.is_in(own["type"], MEMBERSHIP)))
        if forget.everything:
            seeds += own["id"].to_pylist()
        else:
            others = own.filter(pc.invert(pc.is_in(own["type"], pa.array([kind.type for kind in ECHOING]))))
            common = table.filter(pc.equal(table["owner"], HOUSEHOLD))  # a code may have been put on a list
            seeds += _holding(log, of_types(own, ECHOING), traces) + _holding(
                log, pa.concat_tables([others, common]), secrets
            )
            hinting += _holding(log, of_types(own, [ReplyGiven]), topics, _referents)
    events = pa.concat_tables(envelopes).combine_chunks()
    gone = closure(events, seeds).select(ENVELOPE)
    # Those turns were about other things, so only their words go, as at expiry. An utterance left without its reply
    # could no longer be traced to the facts that it asked about.
    turns = events.filter(pc.is_in(events["id"], pa.array(hinting, pa.string())))["correlation_id"].unique()
    words = of_types(events.filter((pc.field("owner") == member) & pc.field("correlation_id").isin(turns)), SPOKEN)
    return pa.concat_tables([gone, words.filter(~pc.field("id").isin(gone["id"].combine_chunks()))])


def overheard(log: LogReader, member: str, unshared: Collection[str]) -> pa.Table:
    """The replies that repeated these events of the member's to anyone else."""
    ids = pa.array(unshared, pa.string())
    replies = pa.concat_tables(of_types(table, [ReplyGiven]).select(ENVELOPE) for table in erasable(log, 0, None))
    replies = replies.filter(pc.field("owner") != member).combine_chunks()
    return replies.filter(pc.is_in(replies["id"], derived(replies, ids)))


def _holding(
    log: LogReader, events: pa.Table, mentions: Mentions, part: Callable[[Any], object] = lambda fields: fields
) -> list[str]:
    if not mentions or not events.num_rows:
        return []
    payloads = [(payload or b"{}").decode() for payload in log.keys.decrypt(events)]
    rows, types, texts = mentions.shortlist(payloads), events["type"].to_pylist(), []
    for row in rows:
        fields = json.loads(payloads[row])
        if types[row] == UtteranceHeard.type:
            fields.pop("speaker", None)
        texts.append(TIMES_AND_IDS.sub(" ", FIELD_BREAK.join(_texts(part(fields)))))
    # Again, since a short number is in nearly every payload's times and IDs.
    found = [rows[n] for n in mentions.shortlist(texts) if any(map(mentions.are_in, texts[n].split(FIELD_BREAK)))]
    return list(events["id"].take(pa.array(found, pa.int64())).to_pylist())


def _referents(reply: dict[str, Any]) -> list[str]:
    """What a reply carries on from earlier turns, for the pronouns of the next."""
    saved = reply["answer"].get("focus", {}).get("context", {}).get(REFERENTS)
    return [referent.text for referent in Referents(saved).recent]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        yield from _texts([item for name, item in value.items() if name not in NOT_TEXT])
