"""Requests about memory itself, such as to share or forget. These also cover what the other parts hold."""

from functools import reduce

from max3.actors.agenda.manager import Agenda
from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import TODAY
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.conversation.answering import joined
from max3.actors.orchestrator.erasure.remnants import remnants
from max3.actors.orchestrator.parts.claims import Claims
from max3.actors.orchestrator.parts.dilemmas import Dilemmas
from max3.actors.orchestrator.parts.follow_ups import FollowUps
from max3.actors.orchestrator.parts.wonders import Wonders
from max3.actors.reports import Held
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer


class Recollection:
    def __init__(
        self, manager: Manager, claims: Claims, dilemmas: Dilemmas, wonders: Wonders, follow_ups: FollowUps
    ) -> None:
        self._log, self._memory = manager.log, peer(manager.runtime, Memory)
        self._agenda, self._claims, self._follow_ups = peer(manager.runtime, Agenda), claims, follow_ups
        self._dilemmas, self._wonders = dilemmas, wonders

    def respond(self, turn: Turn) -> Outcome | None:
        outcome = None if turn.is_guest else self._memory.respond(turn)
        match outcome and outcome.answer.intent:
            case "forget":
                outcome = self._forgetting(turn)
            case "briefing" if outcome:
                outcome = Outcome(self._briefing(turn, outcome.answer))
        return outcome and self.widened(turn, outcome)

    def elsewhere(self, member: str) -> list[Held]:
        """What parts other than memory hold on them."""
        return [held for part in (self._agenda, self._claims, self._follow_ups) for held in part.held(member)]

    def widened(self, turn: Turn, outcome: Outcome) -> Outcome:
        """A forgetting also takes the speaker's dilemma, unanswered questions and lookups about the same thing."""
        for part in (self._dilemmas, self._wonders, self._follow_ups):
            outcome = part.forgetting(turn, outcome)
        return outcome

    def _forgetting(self, turn: Turn) -> Outcome | None:
        """It covers what other parts hold too, which is fetched only now."""
        elsewhere = self.elsewhere(turn.member)
        outcome = self._memory.respond(turn, elsewhere)
        if outcome and outcome.answer.kind == "unknown":
            outcome = self._memory.respond(turn, [*elsewhere, *remnants(self._log, turn.member)])
        return outcome

    def _briefing(self, turn: Turn, remembered: Answer) -> Answer:
        """Reminders, then dated facts, then what is still open."""
        parts = [part for part in (self._agenda.today(turn), remembered) if part and part.sources]
        threads = self._memory.threads(turn) if remembered.focus.context.get(TODAY) else None
        return reduce(joined, [*(parts or [remembered]), *filter(None, [threads])]).model_copy(
            update={"kind": "answer", "intent": "briefing"}
        )
