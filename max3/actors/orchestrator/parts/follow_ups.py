"""What becomes of a member's lookup after its turn: it is told once, asked after, cancelled or forgotten."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from max3.actors.fetcher.catalogue import catalogue
from max3.actors.fetcher.clock import Clock
from max3.actors.fetcher.ledger import Ledger, Lookup
from max3.actors.manager import Manager
from max3.actors.memory.facts import HEARD, with_context
from max3.actors.orchestrator.conversation.answering import joined
from max3.actors.reports import Announcement, Held
from max3.actors.skills.lookups import telling
from max3.actors.skills.lookups.pronouns import with_name
from max3.actors.skills.lookups.wording import ABOUT, LOOKUP, ORIGIN, say, told
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer
from max3.events.fetching import LookupEnded, LookupTold
from max3.language.mentions import Mentions


class FollowUps:
    def __init__(self, manager: Manager, ledger: Ledger, clock: Clock) -> None:
        self._manager, self._ledger, self._clock = manager, ledger, clock
        self._awaiting: set[str] = set()

    @contextmanager
    def awaiting(self, member: str) -> Iterator[None]:
        """While a turn waits for its own answer, the member's chat doesn't collect it."""
        self._awaiting.add(member)
        try:
            yield
        finally:
            self._awaiting.discard(member)

    def tell(self, lookup: Lookup) -> Answer:
        """How it stands, which is then no longer news."""
        self._claim(lookup)
        return told(lookup, self._ledger, self._clock.now())

    def _claim(self, lookup: Lookup) -> bool:
        """Of two chats that collect at once, the writer lets one have it."""
        if not (marks := telling.marks(lookup, self._ledger, self._clock.now())):
            return False
        receipts = self._manager.append(marks)
        self._manager.catch_up()
        return not receipts[0].duplicate

    def collect(self, member: str) -> list[str]:
        """The answers that have arrived since "let me check", each once."""
        now = self._clock.now()
        waiting = telling.untold(self._ledger, member, now)
        if member in self._awaiting:
            return []
        return [telling.late(lookup, self._ledger, now).text for lookup in waiting if self._claim(lookup)]

    def announcements(self, names: Mapping[str, str]) -> list[Announcement]:
        is_live = not self._manager.setup.home.read_only
        return list(telling.announcements(self._ledger, names, self._clock.now())) if is_live else []

    def with_news(self, turn: Turn, outcome: Outcome) -> Outcome:
        """What was typed is not volunteered to a room."""
        now = self._clock.now()
        for lookup in telling.untold(self._ledger, turn.member, now) if not self._manager.setup.home.read_only else ():
            if (lookup.asked.is_aloud or not turn.is_aloud) and self._claim(lookup):
                outcome = outcome._replace(answer=joined(telling.late(lookup, self._ledger, now), outcome.answer))
        return outcome

    def respond(self, turn: Turn, intent: str) -> Outcome | None:
        """To "what did you find?" and "never mind", which are another part's unless there is a lookup to speak of."""
        own = self._ledger.of(turn.member) if not self._manager.setup.home.read_only else []
        topic = self._ledger.get(turn.topic.focus.context.get(LOOKUP, "")) if own and turn.topic else None
        if intent == "result":
            lookup = next((one for one in reversed(own) if "end" not in one.told), topic)
            return Outcome(self.tell(lookup)) if lookup else None
        meant = own if intent == "cancel_all" else self._like(topic)
        drafts = [
            turn.draft(payload, lookup.id)
            for lookup in meant
            if not lookup.ended
            for payload in (
                LookupEnded(lookup=lookup.id, outcome="cancelled", at=self._clock.now()),
                LookupTold(lookup=lookup.id, news="end"),
            )
        ]
        return Outcome(say("stopped", "ack"), tuple(drafts)) if drafts else None

    def going_on(self, turn: Turn, respond: Callable[[Turn], Outcome]) -> Outcome:
        """To a question, in which "she" may be who was just looked up. A private source's term is not carried on."""
        context = turn.topic.focus.context if turn.topic else {}
        lookup = self._ledger.get(context.get(LOOKUP) or context.get(ABOUT, ""))
        source = catalogue().get(lookup.found.step.source) if lookup and lookup.found else None
        if not (lookup and lookup.found and source) or source.is_private:
            return respond(turn)
        if not (question := with_name(turn.text, lookup.found.step.term)):
            return respond(turn)
        outcome = respond(turn._replace(text=question))
        is_open = outcome.answer.kind == "unknown"
        return outcome._replace(answer=with_context(outcome.answer, {ABOUT: lookup.id})) if is_open else outcome

    def held(self, member: str) -> list[Held]:
        """One for each thing that they had looked up, however often."""
        own = {frozenset(one.keys): one for one in self._ledger.of(member)}.values()
        return [Held(id=one.id, kind="lookup", text=one.asked.question, time=one.asked.at) for one in own]

    def forgetting(self, turn: Turn, outcome: Outcome) -> Outcome:
        """A lookup goes with its repeats, and with the words in which it was asked for."""
        if not (forget := outcome.forget):
            return outcome
        context, ids = turn.topic.focus.context if turn.topic else {}, set(forget.ids)
        if context.get(HEARD) in ids:  # "forget that"
            ids |= {context[key] for key in (LOOKUP, ORIGIN) if key in context}
        mentions = Mentions([*forget.traces, *forget.secrets])  # a forecast may be for the town that is forgotten
        own = self._ledger.of(turn.member)
        ids |= {one.id for one in own for step in one.asked.steps if mentions and mentions.are_in(step.term)}
        gone = [same for one in own if one.id in ids for same in self._like(one)]
        traces = (*forget.traces, *(one.asked.question for one in gone))
        return outcome._replace(forget=forget._replace(ids=tuple(ids | {one.id for one in gone}), traces=traces))

    def _like(self, lookup: Lookup | None) -> list[Lookup]:
        return [one for one in self._ledger.of(lookup.owner) if one.keys & lookup.keys] if lookup else []
