"""Cognition's side of a conversation: checks that are asked for or volunteered, and the hypotheses that they leave."""

import threading

from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import with_context
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.reports import Held
from max3.actors.skills.cognition.attribution import attributed
from max3.actors.skills.cognition.judge import (
    DENIED,
    MATTER_OF_OPINION,
    Judge,
    asks_for_an_opinion,
    is_worth_holding,
    verdict_of,
    without_opening,
)
from max3.actors.skills.cognition.ledger import MOST_OWN, Entry, Holdings, Ledger
from max3.actors.skills.cognition.rungs import sureness
from max3.actors.skills.cognition.settling import draft_of, settlement
from max3.actors.skills.cognition.wording import DATA, REPLIES, Wish, names_of, told_of, wish_in
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.cognition import ClaimHeld, Mode, ModeChosen, SettlementTold
from max3.events.conversation import UNANSWERED, Answer, Citation, Kind
from max3.events.envelope import Event
from max3.events.registry import Payload
from max3.language.clauses.moods import mood
from max3.language.phrasing import TALK
from max3.language.words import covers, terms, words_of

INTENT = "hypotheses"
JUDGED_IN_A_STEP = 5  # each takes some hundredths of a second, during which nothing can be erased
UNINTERRUPTED = ("emergency", INTENT)


def _say(text: str, kind: Kind, intent: str = INTENT) -> Answer:
    return Answer(text=text, kind=kind, intent=intent, confidence=float(kind in ("ack", "answer")))


def _with(answer: Answer, text: str, *sources: Citation) -> Answer:
    return answer.model_copy(update={"text": f"{answer.text} {text}", "sources": answer.sources + sources})


class Claims:
    folds: tuple[type[Payload], ...] = Ledger.folds

    def __init__(self, manager: Manager, roster: Roster) -> None:
        self._manager, self._judge, self._ledger = manager, Judge(manager.runtime), Ledger()
        self._roster = roster
        self._lock = threading.Lock()  # turns read the ledger while the follower folds

    def fold(self, event: Event) -> None:
        with self._lock:
            self._ledger.fold(event)

    def mode(self, member: str | None) -> Mode:
        return self._ledger.mode(member, self._manager.setup.settings.cognition.mode)

    def objects(self, turn: Turn) -> bool:
        """Whether a statement that contradicts the gazetteer gets an objection."""
        return self.mode(turn.member) != "off"

    def held(self, member: str) -> list[Held]:
        entries = self._of(member)
        return [Held(id=e.event.id, kind="hypothesis", text=e.held.claim, time=e.event.time) for e in entries]

    def holdings(self, member: str | None) -> Holdings:
        with self._lock:
            return Holdings(self._ledger.seen_by(member), self.mode(member), self._manager.setup.home.read_only)

    def _of(self, owner: str | None) -> list[Entry]:
        with self._lock:
            return self._ledger.of(owner)

    def respond(self, turn: Turn) -> Outcome | None:
        if not (wish := wish_in(turn.text)):
            return None
        match wish.intent:
            case "check" | "deny":
                return self._checked(turn, DENIED * (wish.intent == "deny") + wish.claim)
            case "tag":
                answer = self._judge.answer(turn, wish.claim)
                return Outcome(answer) if verdict_of(answer) != "uncertain" or answer == MATTER_OF_OPINION else None
            case "world_tag":
                found = self._judge.in_world(turn, wish.claim)
                return Outcome(found) if found and verdict_of(found) != "uncertain" else None
            case "sureness" | "is_a_fact":
                return Outcome(sureness(turn.topic, wish.intent == "is_a_fact"))
            case "list":
                return Outcome(self._listed(turn))
            case "drop" | "forget":
                return self._dropped(turn, wish)
            case "which_mode":
                return Outcome(_say(DATA["modes"][self.mode(turn.member)], "answer"))
        if turn.is_guest:
            return Outcome(_say(REPLIES["members_only"], "refusal"))
        chosen = ModeChosen.model_validate({"mode": wish.mode or wish.intent.removeprefix("mode_")})
        return Outcome(_say(DATA["modes"][chosen.mode], "ack"), (turn.draft(chosen),))

    def _checked(self, turn: Turn, claim: str) -> Outcome:
        answer = self._judge.answer(turn, claim)
        if not is_worth_holding(claim, answer):
            return Outcome(answer)
        answer = with_context(answer, {UNANSWERED: turn.text}) if answer.kind == "unknown" else answer
        if not turn.is_logged_in(self._manager.setup.home) or self.mode(turn.member) == "off":
            return Outcome(answer)
        own = self._of(turn.member)
        if any(entry.is_open_as(claim) for entry in own):
            return Outcome(_with(answer, REPLIES["already_held"]))
        if len(own) >= MOST_OWN:
            return Outcome(_with(answer, REPLIES["too_many"]))
        return Outcome(_with(answer, REPLIES["held"]), (turn.draft(ClaimHeld(claim=claim), turn.heard),))

    def _listed(self, turn: Turn) -> Answer:
        """As they stand now, even if the new evidence has not been logged against them yet."""
        entries = [*self._of(turn.member), *self._of(None)]
        runtime = self._manager.runtime
        shown = [entry.shown(settlement(runtime, entry, turn.names) if entry.is_stale else None) for entry in entries]
        # The reply is erased with any that it names.
        own = (entry.event for entry in entries if entry.event.owner)
        sources = tuple(Citation(source="your hypotheses", retrieved_at=each.time, event_id=each.id) for each in own)
        return _say(told_of(shown), "answer").model_copy(update={"sources": sources})

    def _dropped(self, turn: Turn, wish: Wish) -> Outcome | None:
        is_named = not wish.claim or bool(terms(words_of(wish.claim)))
        meant = [entry for entry in self._of(turn.member) if is_named and covers(entry.held.claim, wish.claim)]
        if wish.intent == "forget":  # it is memory's turn, unless only a hypothesis is meant
            memorys = peer(self._manager.runtime, Memory).respond(turn) if meant else None
            if not meant or (memorys and memorys.answer.kind != "unknown"):
                return None
        if not meant:
            return Outcome(_say(REPLIES["nothing_to_drop"], "unknown"))
        forget = Forgetting(tuple(entry.event.id for entry in meant), tuple(entry.held.claim for entry in meant))
        return Outcome(_say(REPLIES["dropped"], "ack", "forget"), forget=forget)

    def reviewed(self, turn: Turn, outcome: Outcome) -> Outcome:
        answer, is_proactive = outcome.answer, self.mode(turn.member) == "proactive"
        if is_proactive and (answer.intent, answer.kind) == ("statement", "ack") and outcome.drafts:
            answer = self._questioned(turn, answer)
        if answer.intent == "unknown" and asks_for_an_opinion(turn.text):
            answer = MATTER_OF_OPINION
        if answer.sources and (answer.kind != "ack" or answer.chain):
            answer = attributed(answer, turn.text, turn.tzinfo)
        outcome = outcome._replace(answer=answer)
        is_free = answer.kind != "question" and answer.intent not in UNINTERRUPTED
        # Nothing private is volunteered to a room.
        return self._with_news(turn, outcome) if is_proactive and is_free and not turn.is_aloud else outcome

    def _questioned(self, turn: Turn, answer: Answer) -> Answer:
        statement = mood(turn.text).statement
        found = self._judge.unasked(turn, statement) if statement and TALK["disputed"] not in answer.text else None
        if not found:
            return answer
        agreed = f"{answer.text} {REPLIES['agreed']}"
        text = agreed if verdict_of(found) == "supports" else f"{REPLIES['disputed']} {without_opening(found)}"
        return answer.model_copy(update={"text": text, "sources": answer.sources + found.sources, "chain": found.chain})

    def _with_news(self, turn: Turn, outcome: Outcome) -> Outcome:
        entry = next((entry for entry in self._of(turn.member) if entry.settled and not entry.is_told), None)
        if not entry or not entry.settled or not turn.is_logged_in(self._manager.setup.home):
            return outcome
        sources = entry.settled.sources
        news = REPLIES["news"].format(
            claim=entry.held.claim, how=REPLIES[entry.settled.verdict], sources=names_of(sources)
        )
        news = attributed(_say(news, "answer", "news").model_copy(update={"sources": sources}), "", turn.tzinfo).text
        held = Citation(source="your hypotheses", retrieved_at=entry.event.time, event_id=entry.event.id)
        told = turn.draft(SettlementTold(hypothesis=entry.event.id), entry.settled_id)
        return Outcome(_with(outcome.answer, news, *sources, held), (*outcome.drafts, told))

    def idle(self) -> None:
        with self._lock:
            stale = [e for e in self._ledger.all() if e.is_stale and self.mode(e.event.owner) != "off"]
        for entry in stale[:JUDGED_IN_A_STEP]:
            position = entry.news_at
            if settled := settlement(self._manager.runtime, entry, self._roster.names):
                self._manager.append([draft_of(entry, settled)])
            entry.judged_at = position
