"""Online lookups in a conversation: offer one, queue it once its owner agrees, and tell the answer."""

from collections.abc import Collection
from contextlib import suppress

from max3.actors.curiosity.contexts import UNANSWERED
from max3.actors.fetcher import clock
from max3.actors.fetcher.catalogue import catalogue, title_of
from max3.actors.fetcher.ledger import Ledger, Lookup, key_of
from max3.actors.fetcher.manager import Fetcher
from max3.actors.knowledge.answering.reply import GUESSED
from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import HEARD, with_context
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.orchestrator.idle.research import Research
from max3.actors.orchestrator.parts.follow_ups import FollowUps
from max3.actors.runtime.upkeep.watching.work import unless_down
from max3.actors.skills.lookups.consenting import Consenting, question_of
from max3.actors.skills.lookups.hearing import Wish, agreement, following_on, wish_in
from max3.actors.skills.lookups.planning import Plan
from max3.actors.skills.lookups.wording import INTENT, OFFERED, ORIGIN, PLACE, QUESTION, REPLIES, offer, say, told
from max3.actors.turn import Outcome, Turn
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.envelope import Event
from max3.events.fetching import LookupAsked, Step

NOT_UNDERSTOOD = ("order", "unclear")  # "find papers on tides" is neither a question nor anything that MAX can do
UNSAID = Answer(text="", kind="question", intent=INTENT)  # for an offer that follows no "I don't know"


class Lookups:
    folds = Ledger.folds

    def __init__(self, manager: Manager, roster: Roster) -> None:
        self._manager, self._fetcher = manager, peer(manager.runtime, Fetcher)
        self._ledger, self._clock, self._consenting = Ledger(), clock.CLOCK, Consenting(manager.runtime)
        self.follow_ups = FollowUps(manager, self._ledger, self._clock)
        self._research = Research(manager, roster, self._ledger, self._clock)

    def fold(self, event: Event) -> None:
        self._ledger.fold(event)

    def idle(self) -> None:
        self._research.idle()

    def respond(self, turn: Turn) -> Outcome | None:
        """To "look it up" and the like. A bare "look up X" comes to `finished`, after MAX has tried by itself."""
        context = turn.last.focus.context if turn.last else {}
        if OFFERED in context and (agrees := agreement(turn.text)) is not None:
            answer = self._again(turn, context[OFFERED].split()) if agrees else say("declined", "ack")
            return Outcome(_about(answer, turn.last))
        match wish_in(turn.text):
            case None if PLACE in context and (question := following_on(turn.text, context[QUESTION], context[PLACE])):
                answer = self._unanswered(turn, with_context(UNSAID, {QUESTION: question}))
                return Outcome(answer) if answer.text else None
            case Wish("it", _, source):
                return Outcome(_about(self._again(turn, [source] if source else None), turn.topic))
            case Wish("online" | "asked" as manner, about, source):
                if refusal := self._refusal(turn, sources := [source] if source else None):
                    return Outcome(with_context(refusal, {QUESTION: about}))
                answer = self._ask(turn, about, sources, manner)
                return None if manner == "asked" and answer.kind == "refusal" else Outcome(answer)  # memory may know
            case Wish(intent) if intent != "either":
                return self.follow_ups.respond(turn, intent)
        return None

    def finished(self, turn: Turn, outcome: Outcome) -> Outcome:
        """With an offer if the turn went unanswered, and with any answer that has arrived since the last."""
        answer = outcome.answer
        is_open = (answer.kind == "unknown" and UNANSWERED in answer.focus.context) or answer.intent in NOT_UNDERSTOOD
        is_open = is_open or (GUESSED in answer.focus.context and _is_either(turn))  # a near spelling is no answer
        if is_open and answer.intent != INTENT and (self._ledger.enabled or self._ledger.of(turn.member)):
            outcome = outcome._replace(answer=self._unanswered(turn, answer))
        return self.follow_ups.with_news(turn, outcome)

    def recalled(self, turn: Turn) -> Answer | None:
        """What the speaker has had looked up, while it is fresh. It closes their gap."""
        if not self._ledger.of(turn.member):
            return None
        lookup = self._earlier(turn, self._consenting.plan(turn, turn.text))
        return told(lookup, self._ledger, self._clock.now()) if lookup and lookup.found else None

    def _unanswered(self, turn: Turn, answer: Answer) -> Answer:
        if turn.is_child or not turn.is_logged_in(self._manager.setup.home):
            return answer
        if (wish := wish_in(turn.text)) and wish.intent == "either" and self._ledger.enabled:
            looked = self._ask(turn, wish.about, None, "either")
            return answer if looked.kind == "refusal" and answer.intent not in NOT_UNDERSTOOD else looked
        is_a_question = answer.intent not in NOT_UNDERSTOOD
        found = self._consenting.plan(turn, question_of(answer) if is_a_question else turn.text)
        if lookup := self._earlier(turn, found):
            return self.follow_ups.tell(lookup)
        answer, unchanged = answer if is_a_question else UNSAID, answer
        if found.lacks_place in self._ledger.enabled:
            return with_context(_ending(answer, REPLIES["no_place"]), {QUESTION: found.question, PLACE: ""})
        steps = found.within(self._ledger.enabled)
        is_specialists = found._replace(steps=steps).is_specialists and not found.subject.is_word
        is_plausible = is_specialists or (is_a_question and found.subject.is_public)
        if not steps or not is_plausible or self._consenting.objection(turn, found):
            return unchanged
        offered = {QUESTION: found.question, OFFERED: " ".join(step.source for step in steps)}
        return with_context(_ending(answer, offer(steps)), offered)

    def _earlier(self, turn: Turn, found: Plan) -> Lookup | None:
        """The speaker's own lookup of the same, if it is under way, or its finding is fresh or yet to be heard."""
        keys, now = set(map(key_of, found.steps)), self._clock.now()
        for lookup in reversed(self._ledger.of(turn.member)):
            if not lookup.keys & keys:
                continue
            if not (finding := lookup.found):
                return lookup if "end" not in lookup.told else None
            source = catalogue().get(finding.step.source)
            return lookup if source and abs(now - finding.retrieved_at) < source.time_to_live else None
        return None

    def _refusal(self, turn: Turn, sources: Collection[str] | None) -> Answer | None:
        if turn.is_guest or turn.is_child or self._manager.setup.home.read_only:
            return say("guest" if turn.is_guest else "child" if turn.is_child else "replayed", "refusal")
        if sources and self._ledger.enabled.isdisjoint(sources):
            return _off(min(sources))
        return None if self._ledger.enabled else say("all_off", "refusal")

    def _again(self, turn: Turn, sources: Collection[str] | None) -> Answer:
        """The speaker's own last question, since a turn's context is nobody else's."""
        if refusal := self._refusal(turn, sources):
            return refusal
        if not turn.topic or not (question := question_of(turn.topic)):
            return say("no_question", "question")
        if turn.topic.intent == "recall":
            return say("household", "refusal")
        return self._ask(turn, question, sources, "it")

    def _ask(self, turn: Turn, question: str, sources: Collection[str] | None, manner: str) -> Answer:
        """`manner` is the intent of the request."""
        found = self._consenting.plan(turn, question, is_given=manner in ("online", "either"))
        if sources and found.subject.name and not found.lacks_place and not found.within(sources):
            aimed = self._consenting.aimed(turn, found.subject.name, min(sources))
            found = (
                aimed._replace(question=aimed.question if manner == "online" else question) if aimed.steps else found
            )
        if objection := self._consenting.objection(turn, found, is_spelt_out=manner == "online"):
            return say(objection, "refusal")
        if steps := found.within(self._ledger.enabled.intersection(sources or self._ledger.enabled)):
            earlier = _origin(turn.topic) if manner == "it" else None
            return self._queue(turn, found.question, steps, earlier)
        if found.lacks_place in self._ledger.enabled:
            return with_context(say("no_place", "question"), {QUESTION: question, PLACE: ""})
        wanted = found.lacks_place or next((step.source for step in found.steps), None)
        return _off(wanted) if wanted and not sources else say("no_source", "refusal")

    def _queue(self, turn: Turn, question: str, steps: tuple[Step, ...], earlier: str | None) -> Answer:
        """It is logged before the reply, since the fetcher sends only what the log holds."""
        now = self._clock.now()
        asked = LookupAsked(question=question, steps=steps, at=now, zone=turn.zone, is_aloud=turn.is_aloud)
        draft = turn.draft(asked, turn.heard, *filter(None, [earlier]))
        with self.follow_ups.awaiting(turn.member):
            (receipt,) = self._manager.append([draft._replace(once=f"{turn.member}/{turn.id}/lookup")])
            with suppress(MaxError), unless_down(Fetcher.name):  # it finds the lookup in the log, and MAX follows up
                self._fetcher.wait(receipt.id, self._manager.setup.settings.sources.wait_s)
            self._manager.catch_up()
            lookup = self._ledger.get(receipt.id)
            return self.follow_ups.tell(lookup) if lookup else say("gone", "unknown")


def _is_either(turn: Turn) -> bool:
    return (wish := wish_in(turn.text)) is not None and wish.intent == "either"


def _ending(answer: Answer, words: str) -> Answer:
    return answer.model_copy(update={"text": f"{answer.text} {words}".strip()})


def _off(name: str) -> Answer:
    return say("off", "refusal", name=name, title=title_of(name))


def _origin(reply: Answer | None) -> str | None:
    return reply.focus.context.get(ORIGIN) or reply.focus.context.get(HEARD) if reply else None


def _about(answer: Answer, earlier: Answer | None) -> Answer:
    """So that "look it up" still means the same question after a refusal or a "no"."""
    question, origin = question_of(earlier) if earlier else "", _origin(earlier)
    return with_context(answer, {QUESTION: question, **({ORIGIN: origin} if origin else {})}) if question else answer
