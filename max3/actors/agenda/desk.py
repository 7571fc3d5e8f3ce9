"""One turn's view of the speaker's agenda, and how a reply to it is put together."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from max3.actors.agenda.book import Entry
from max3.actors.agenda.mailbox import Message
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.conversation import Answer, Focus, Kind
from max3.events.envelope import Draft

# What one turn leaves for the next, in `Focus.context`.
TURN, IDS, ASKED = "agenda.turn", "agenda.ids", "agenda.asked"
JUST_RANG = timedelta(minutes=30)  # for so long, "snooze that" means the one that rang


class Desk(NamedTuple):
    turn: Turn
    entries: list[Entry]  # the speaker's, as they stand once what is due has been announced
    messages: list[Message]  # from them and for them
    arriving: frozenset[str]  # the IDs of what this very turn delivers

    @property
    def context(self) -> dict[str, str]:
        return self.turn.topic.focus.context if self.turn.topic else {}

    @property
    def pending(self) -> dict[str, str]:
        """What MAX's question was about, if its last reply was one."""
        context = self.turn.last.focus.context if self.turn.last else {}
        return context if ASKED in context else {}

    @property
    def open(self) -> list[Entry]:
        """The soonest first, then any that are paused."""
        return sorted((e for e in self.entries if e.is_open), key=lambda e: (e.due is None, e.due or e.made.due))

    @property
    def just_changed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.turn == self.context.get(TURN)]

    @property
    def just_rang(self) -> list[Entry]:
        rung = [
            (e.rang.at, e.rang.due, e) for e in self.entries if e.rang and abs(self.turn.at - e.rang.at) <= JUST_RANG
        ]
        return [entry for *_, entry in sorted(rung, key=lambda item: item[:2])][-1:]

    @property
    def in_focus(self) -> list[Entry]:
        """What "it" means."""
        changed, ids = self.just_changed, self.context.get(IDS, "").split()
        spoken_of = [e for e in changed if e.is_open] or changed or [e for e in self.entries if e.id in ids]
        return spoken_of or self.just_rang

    def reply(
        self,
        intent: str,
        kind: Kind,
        text: str,
        about: Sequence[Entry | Message] = (),
        drafts: Sequence[Draft] = (),
        *,
        asked: dict[str, str] | None = None,
        forget: Forgetting | None = None,
    ) -> Outcome:
        context = {TURN: self.turn.id, IDS: " ".join(item.id for item in about)} | (asked or {})
        answer = Answer(
            text=text,
            kind=kind,
            intent=intent,
            confidence=float(kind in ("ack", "answer")),
            sources=tuple(item.citation for item in about),
            chain=(text,) if about else (),
            focus=Focus(context=context),
        )
        return Outcome(answer, tuple(drafts), forget)
