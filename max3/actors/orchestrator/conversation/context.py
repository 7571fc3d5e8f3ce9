"""What each speaker's next turn may lean on: their last reply, for as long as all that it rests on is theirs to see."""

import threading
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from max3.events.conversation import Answer, ReplyGiven
from max3.events.envelope import Event, Receipt
from max3.events.privacy import Erased, Unshared

SMALL_TALK = ("thanks", "noted", "doubt", "yes", "silence", "provenance", "repeat")  # these don't end a topic
FOLLOW_UP_WINDOW = timedelta(minutes=10)
LONGEST_RUN = 30  # replies that a pronoun may reach back over


class Said(NamedTuple):
    reply: ReplyGiven
    logged: Receipt | None  # a guest's never is, nor one in a replayed home

    def rests_on(self, ids: set[str]) -> bool:
        own = [self.logged.id] if self.logged else []
        return not ids.isdisjoint([*own, *self.reply.answer.rests_on])

    def is_near(self, at: datetime) -> bool:
        return abs(at - self.reply.at) <= FOLLOW_UP_WINDOW

    def follows(self, other: "Said | None") -> bool:
        """A logged reply is noted twice: by its turn, and by the follower."""
        return not (self.logged and other and other.logged and other.logged.seq >= self.logged.seq)


class Contexts:
    folds = (ReplyGiven, Erased, Unshared)

    def __init__(self) -> None:
        self._last: dict[str, Said] = {}
        self._topics: dict[str, tuple[Said, ...]] = {}  # the latest first. Small talk in between doesn't end one
        self._lock = threading.Lock()  # turns note their replies while the follower folds

    def fold(self, event: Event) -> None:
        payload = event.payload
        if isinstance(payload, ReplyGiven) and event.owner:
            self.note(event.owner, payload, Receipt(event.seq, event.id))
        elif isinstance(payload, Erased | Unshared):
            ids, is_erased = set(payload.ids), isinstance(payload, Erased)
            # An erased reply is unseen after a restart, and the one before it must not take its place.
            is_reset = isinstance(payload, Erased) and payload.asked

            def stands(member: str, said: Said) -> bool:
                is_owner = member == event.owner
                return not (is_owner and is_reset) and not ((is_erased or not is_owner) and said.rests_on(ids))

            with self._lock:
                self._last = {member: said for member, said in self._last.items() if stands(member, said)}
                for member, run in self._topics.items():
                    self._topics[member] = tuple(takewhile(partial(stands, member), run))

    def note(self, member: str, reply: ReplyGiven, logged: Receipt | None = None) -> None:
        said = Said(reply, logged)
        with self._lock:
            if said.follows(self._last.get(member)):
                self._last[member] = said
            run = self._topics.get(member, ())
            if reply.answer.intent not in SMALL_TALK and said.follows(run[0] if run else None):
                self._topics[member] = (said, *run[:LONGEST_RUN]) if run and run[0].is_near(reply.at) else (said,)

    def of(self, member: str, at: datetime) -> tuple[Answer | None, Answer | None, tuple[Answer, ...]]:
        """The last reply, the last that was not small talk, and those that led up to that, if they were recent."""
        last, run = self._last.get(member), self._topics.get(member)
        topic, *earlier = [said.reply.answer for said in run] if run and run[0].is_near(at) else [None]
        return last.reply.answer if last and last.is_near(at) else None, topic, tuple(filter(None, earlier))

    def last_id(self, member: str) -> str | None:
        said = self._last.get(member)
        return said.logged.id if said and said.logged else None
