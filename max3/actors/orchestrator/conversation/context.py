"""What each speaker's next turn may lean on: their last reply, for as long as all that it rests on is theirs to see."""

import threading
from datetime import datetime, timedelta
from typing import NamedTuple

from max3.events.conversation import Answer, ReplyGiven
from max3.events.envelope import Event, Receipt
from max3.events.privacy import Erased, Unshared

SMALL_TALK = ("thanks", "noted", "doubt", "yes", "silence", "provenance", "repeat")  # these don't end a topic
FOLLOW_UP_WINDOW = timedelta(minutes=10)


class Said(NamedTuple):
    reply: ReplyGiven
    logged: Receipt | None  # a guest's never is, nor one in a replayed home

    def rests_on(self, ids: set[str]) -> bool:
        own = [self.logged.id] if self.logged else []
        return not ids.isdisjoint([*own, *self.reply.answer.rests_on])


class Contexts:
    folds = (ReplyGiven, Erased, Unshared)

    def __init__(self) -> None:
        self._last: dict[str, Said] = {}
        self._topic: dict[str, Said] = {}  # small talk in between doesn't end one
        self._lock = threading.Lock()  # turns note their replies while the follower folds

    def fold(self, event: Event) -> None:
        payload = event.payload
        if isinstance(payload, ReplyGiven) and event.owner:
            self.note(event.owner, payload, Receipt(event.seq, event.id))
        elif isinstance(payload, Erased | Unshared):
            ids, is_erased = set(payload.ids), isinstance(payload, Erased)
            # An erased reply is unseen after a restart, and the one before it must not take its place.
            is_reset = isinstance(payload, Erased) and payload.asked
            with self._lock:
                for replies in (self._last, self._topic):
                    for member, said in list(replies.items()):
                        is_owner = member == event.owner
                        if (is_owner and is_reset) or ((is_erased or not is_owner) and said.rests_on(ids)):
                            del replies[member]

    def note(self, member: str, reply: ReplyGiven, logged: Receipt | None = None) -> None:
        with self._lock:
            for replies in (self._last,) if reply.answer.intent in SMALL_TALK else (self._last, self._topic):
                known = replies[member].logged if member in replies else None
                if not (logged and known and known.seq > logged.seq):
                    replies[member] = Said(reply, logged)

    def of(self, member: str, at: datetime) -> tuple[Answer | None, Answer | None]:
        """The last reply and the last that was not small talk, if they were recent."""
        last, topic = (
            said.reply.answer if said and abs(at - said.reply.at) <= FOLLOW_UP_WINDOW else None
            for said in (self._last.get(member), self._topic.get(member))
        )
        return last, topic

    def last_id(self, member: str) -> str | None:
        said = self._last.get(member)
        return said.logged.id if said and said.logged else None
