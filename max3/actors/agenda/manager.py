"""What is to happen and when, and getting it to the right person once."""

import hashlib
import time
from datetime import UTC, datetime

from max3.actors.agenda import conversing, gleaning, hushing, messages, records, telling, tending
from max3.actors.agenda.book import Book
from max3.actors.agenda.courier import Courier
from max3.actors.agenda.desk import Desk
from max3.actors.agenda.hearing import LONGEST_REQUEST, Heard
from max3.actors.agenda.lists import Lists
from max3.actors.agenda.mailbox import Mailbox
from max3.actors.agenda.notices import Notice, notices
from max3.actors.agenda.wording import say
from max3.actors.exchange.tending.report import Act, Plans
from max3.actors.manager import Manager, Runtime, Setup
from max3.actors.reports import Announcement, Held
from max3.actors.turn import Outcome, Turn
from max3.events.agenda import CommandStarted, EntryAnnounced
from max3.events.conversation import Answer
from max3.events.envelope import Draft, Event, new_id
from max3.events.household import MemberJoined, MemberMarked
from max3.events.privacy import Erased

IN_CHAT_S = 3.0  # a chat asks every second, so whoever asked this lately is there to read it
TURN_S = 30.0  # a turn that was given a notice has logged it by then, or has failed
ROOM = "room"  # the voice loop asks as a chat does, for everyone
MOST_NOTICES = 10  # before one reply; the rest come with the next


class Agenda(Manager):
    name = "agenda"
    folds = tuple({*Book.folds, *Mailbox.folds, *Lists.folds, CommandStarted, MemberJoined, MemberMarked})

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._book, self._mailbox, self._lists = Book(), Mailbox(), Lists()
        self._members: dict[str, tuple[str, MemberJoined | MemberMarked]] = {}  # by event, so that each can be erased
        self._tried: dict[tuple[str, str], datetime] = {}  # when the command last ran, by notice and member
        self._courier = Courier(setup.settings.agenda.command, self.append)
        self._in_chat: dict[str, float] = {}
        self._in_a_turn: dict[object, float] = {}

    @staticmethod
    def warm_up() -> None:
        next(Heard("at noon for an hour", {}).readings(), None)  # this compiles the templates

    def fold(self, event: Event) -> None:
        payload = event.payload
        for part in (self._book, self._mailbox, self._lists):
            if isinstance(payload, part.folds):
                part.fold(event)
        if isinstance(payload, MemberJoined | MemberMarked) and event.owner:
            self._members[event.id] = event.owner, payload
        elif isinstance(payload, CommandStarted) and event.owner:
            self._tried[payload.id, event.owner] = payload.at
        elif isinstance(payload, Erased):
            for erased in self._members.keys() & payload.ids:
                del self._members[erased]

    def respond(self, turn: Turn) -> tuple[Outcome | None, Outcome | None]:
        """What is to be said to the speaker before any reply, and the reply if the turn is the agenda's own."""
        due = [] if self.setup.home.read_only else self._due(turn.at, turn.is_pretend, turn.member)[:MOST_NOTICES]
        held = self._held_back(turn, due) if turn.is_aloud else []
        due = [notice for notice in due if notice not in held]
        self._in_a_turn = {key: until for key, until in self._in_a_turn.items() if until > time.monotonic()}
        self._in_a_turn.update((notice.key, time.monotonic() + TURN_S) for notice in due)
        reply = self._reply(self._desk(turn, due))
        told = reply.answer.sources if reply and reply.answer.intent in ("message.read", "reminder.missed") else ()
        drafts = tuple(turn.draft(notice.delivered) for notice in due)
        if not (untold := [notice for notice in due if notice.citation not in told]):
            return Outcome(hushing.hint(held)) if held else None, reply and reply._replace(drafts=drafts + reply.drafts)
        text, sources = " ".join(notice.text for notice in untold), tuple(notice.citation for notice in untold)
        first = Outcome(Answer(text=text, kind="answer", intent="agenda.due", confidence=1, sources=sources), drafts)
        return (None, first) if turn.is_aloud and hushing.goes_ahead(turn) else (first, reply)

    def _held_back(self, turn: Turn, due: list[Notice]) -> list[Notice]:
        if not any(notice.is_private for notice in due) or hushing.goes_ahead(turn):
            return []
        asked_for = hushing.asked_for(due, self._reply(self._desk(turn, due)))
        return [notice for notice in due if notice not in asked_for]

    def _reply(self, desk: Desk) -> Outcome | None:
        turn = desk.turn
        heard = Heard(turn.text, turn.names)
        reply = conversing.request(desk, heard)
        if reply and turn.is_guest:
            return desk.reply(reply.answer.intent, "refusal", say("guest"))
        if reply and heard.is_cut:
            return desk.reply(reply.answer.intent, "refusal", say("too_long", most=LONGEST_REQUEST))
        reply = reply or self._lists.respond(turn) or (conversing.long_answer(desk, heard) if desk.pending else None)
        if not reply and desk.arriving and heard.is_question:
            return messages.answering(desk, [message for message in desk.messages if message.id in desk.arriving])
        return reply

    def _desk(self, turn: Turn, due: list[Notice]) -> Desk:
        entries = dict(self._book.entries.get(turn.member, {}))
        for notice in due:
            if isinstance(notice.delivered, EntryAnnounced):
                entries[notice.delivered.id] = entries[notice.delivered.id].announced(notice.delivered)
        post = () if turn.is_guest else self._mailbox.messages.values()
        own = [message for message in post if message.owner == turn.member or message.is_for(turn.member)]
        return Desk(turn, list(entries.values()), own, frozenset(notice.delivered.id for notice in due))

    def today(self, turn: Turn) -> Answer | None:
        """The speaker's reminders and timers for the day that the turn names, or else today. None if they have none."""
        heard = Heard(turn.text, turn.names)
        desk = self._desk(turn, self._due(turn.at, turn.is_pretend, turn.member))
        answer = telling.on_day(desk, heard, or_today=True).answer
        return answer if answer.sources else None

    def glean(self, turn: Turn, is_question: bool) -> Outcome | None:
        """For a turn that nothing else could answer."""
        return gleaning.glean(self._desk(turn, []), Heard(turn.text, turn.names), is_question=is_question)

    def from_messages(self, turn: Turn) -> Answer | None:
        """For a question that memory can't answer: a message to the speaker that holds all that it asks about."""
        desk = self._desk(turn, [])
        found = messages.answering(desk, messages.received(desk))
        return found.answer if found else None

    def _due(self, now: datetime, pretend: bool, member: str | None) -> list[Notice]:
        return [n for n in notices(self._book, self._mailbox, now, pretend, member) if not self._courier.carries(n)]

    def _unclaimed(self, member: str | None = None) -> list[Notice]:
        """What is due by the real clock, and is not already on its way in a reply."""
        due = [] if self.setup.home.read_only else self._due(datetime.now(UTC), False, member)
        return [notice for notice in due if self._in_a_turn.get(notice.key, 0) < time.monotonic()]

    def collect(self, member: str) -> list[str]:
        """What is due by the real clock, each thing once."""
        self._in_chat[member] = time.monotonic() + IN_CHAT_S
        if due := self._unclaimed(member):
            correlation_id = new_id()
            self.append([Draft(notice.delivered, correlation_id, owner=member) for notice in due])
        return [notice.text for notice in due]

    def announce(self, names: dict[str, str]) -> list[Announcement]:
        """Only a timer or an alarm is delivered by this. The rest still wait for each member, who may be out."""
        self._in_chat[ROOM] = time.monotonic() + IN_CHAT_S
        due, correlation_id = [notice for notice in self._unclaimed() if notice.member in names], new_id()
        if rung := [notice for notice in due if notice.rings]:
            self.append([Draft(notice.delivered, correlation_id, owner=notice.member) for notice in rung])
        stale = datetime.now(UTC) - messages.FRESH  # or each new loop would read out all that anyone has yet to hear
        news = [notice for notice in due if notice.is_private or notice.rings or notice.due > stale]
        return list(dict.fromkeys(hushing.announcement(notice, names, self._again(notice)) for notice in news))

    def _again(self, notice: Notice) -> datetime | None:
        entry = self._book.waiting.get(notice.delivered.id)
        return next(entry.regular(datetime.now(UTC)), None) if entry else None

    def tick(self) -> None:
        if self._courier.finish() or not self.setup.settings.agenda.command:
            return  # what was just logged is folded before the next tick
        names = {owner: fact.name for owner, fact in self._members.values() if isinstance(fact, MemberJoined)}
        is_child = {owner: fact.child for owner, fact in self._members.values() if isinstance(fact, MemberMarked)}
        due, now = self._unclaimed(), datetime.now(UTC)
        for notice in due:
            may_leave = notice.member in names and not (is_child.get(notice.member) or is_child.get(notice.author))
            hearers = (notice.member, ROOM) if notice.rings else (notice.member,)
            is_away = all(self._in_chat.get(hearer, 0) < time.monotonic() for hearer in hearers)
            if may_leave and is_away and self._is_untried(notice, now) and self._courier.has_room:
                self._courier.send(notice, names[notice.member], now)

    def _is_untried(self, notice: Notice, now: datetime) -> bool:
        """A command that failed is run again only when a repeating entry has come round since."""
        tried, entry = self._tried.get(notice.key[:2]), self._book.waiting.get(notice.delivered.id)
        if not tried or tried < notice.due:
            return True
        again = next(entry.regular(tried), None) if entry else None
        return again is not None and again <= now

    def familiar(self, member: str, most: int) -> list[str]:
        """The wording of their latest reminders, of their messages and of the lists, for hearing it again."""
        subjects = [entry.made.subject for entry in self._book.entries.get(member, {}).values()]
        held = self._mailbox.messages.values()
        post = [m.left.text for m in held if member == m.owner or (m.is_for(member) and member in m.heard_by)]
        return [text for texts in (subjects, self._lists.wording(), post) for text in texts[::-1][:most]]

    def plans(self, turn: Turn) -> Plans:
        return tending.plans(self._desk(turn, []), self._lists.shelf)

    def carry_out(self, turn: Turn, act: Act) -> Outcome:
        return tending.carry_out(self._desk(turn, []), self._lists.shelf, act)

    def held(self, member: str) -> list[Held]:
        return records.held(self._book, self._mailbox, member)

    def digest(self, names: dict[str, str]) -> str:
        rows = [*records.rows(self._book, self._mailbox, names), self._lists.digest()]
        return hashlib.sha256("\n".join(rows).encode()).hexdigest()

    def close(self) -> None:
        self._courier.abandon()
