"""The observer's side of a conversation: tell of its proposals, and hear "cancel that change"."""

from datetime import UTC, datetime
from functools import cache

from max3.actors.exchange.tuning.knobs import Dials
from max3.actors.manager import Manager, peer
from max3.actors.observer.manager import Observer
from max3.actors.observer.wording import REPLIES, notice
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer, Kind
from max3.events.envelope import Event, new_id
from max3.events.household import GUEST
from max3.language.templates import Grammar, Said

INTENT = "proposal.cancel"


@cache
def _grammar() -> Grammar:
    return Grammar("observer")


def _say(reply: str, kind: Kind, **fields: str) -> Outcome:
    return Outcome(Answer(text=REPLIES[reply].format(**fields), kind=kind, intent=INTENT, confidence=1.0))


class Proposals:
    folds = Dials.folds

    def __init__(self, manager: Manager) -> None:
        self._manager, self._observer = manager, peer(manager.runtime, Observer)
        self.dials = Dials(manager.setup)
        self._told: set[tuple[str, str]] = set()  # members' names, and the moves that they were told of
        self._just_told: set[str] = set()  # members who have said nothing since an announcement

    def fold(self, event: Event) -> None:
        self.dials.fold(event)

    def collect(self, name: str) -> list[str]:
        """Each once, and nothing from an earlier start."""
        docket, found = self.dials.docket, []
        for each in docket.at("announced", "waiting", "advised") if name != GUEST else ():
            move = docket.moves[each.id]
            if move.boot_id == self._manager.setup.boot_id and (name, move.id) not in self._told:
                self._told.add((name, move.id))
                found.append(notice(each, datetime.now(UTC)))
                if each.stage == "announced":
                    self._just_told.add(name)
        return found

    def respond(self, turn: Turn) -> Outcome | None:
        was_just_told = (name := turn.names.get(turn.member, GUEST)) in self._just_told
        self._just_told.discard(name)
        docket = self.dials.docket
        if self._manager.setup.home.read_only or not (found := docket.at("announced") or docket.at("trying")):
            return None
        if not (wish := next(_grammar().readings(Said.of(turn.text)), None)):
            return None
        proposal = found[-1]
        # After MAX has done something for the speaker, "that change" is more likely that.
        is_theirs = turn.last is not None and turn.last.kind == "ack" and proposal.stage == "trying"
        is_meant = {"named": True, "change": was_just_told or not is_theirs}
        if not is_meant.get(wish.intent, was_just_told and proposal.stage == "announced"):
            return None
        if turn.is_guest:
            return _say("guest", "refusal")
        self._observer.cancel(proposal.id, new_id())  # the turn's own ID would show the household who it was
        self._manager.catch_up()
        return _say(proposal.stage, "ack", action=proposal.action)
