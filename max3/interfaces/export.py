"""All that is held on one member, as plain data."""

from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_jsonable_python

from max3.actors.reports import Held, Member
from max3.config.home import Home
from max3.events.conversation import ReplyGiven, UtteranceHeard
from max3.events.household import HOUSEHOLD
from max3.storage.log.view import LogView


def exported(home: Home, member: Member, memories: list[Held]) -> dict[str, Any]:
    """`events` has every other encrypted event of theirs in full, so nothing is left out that a summary skips."""
    turns: dict[str, dict[str, object]] = {}
    events = []
    for event in LogView(home, member.name, world=False).unread():
        payload = event.payload
        if isinstance(payload, UtteranceHeard | ReplyGiven):
            blank = {"correlation_id": event.correlation_id, "time": payload.at, "said": None, "reply": None}
            words = {"said": payload.text} if isinstance(payload, UtteranceHeard) else {"reply": payload.answer.text}
            turns.setdefault(event.correlation_id, blank).update(words)
        elif not payload.clear and event.owner != HOUSEHOLD:
            events.append({"id": event.id, "time": event.time, "type": payload.type, "payload": payload})
    heading = {"member": member.name, "child": member.child, "exported_at": datetime.now(UTC)}
    return dict(to_jsonable_python({**heading, "memories": memories, "turns": [*turns.values()], "events": events}))
