"""The resident's answers to `Resident().cognition`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.skills.cognition.judge import Judge, is_worth_holding, judgement_of
from max3.actors.skills.cognition.report import Check, Choose, Hypotheses, Judgement, Whose
from max3.actors.skills.cognition.settling import settlement, turn_for
from max3.config.settings import Settings
from max3.events.cognition import ClaimHeld, ModeChosen
from max3.events.household import GUEST
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    match op:
        case "cognition.judge":
            return _judge(Check.parse(fields), runtime)
        case "cognition.hypotheses":
            return _hypotheses(Whose.parse(fields).user, runtime)
        case "cognition.mode":
            chosen = Choose.parse(fields)
            peer(runtime, Orchestrator).usher.record(chosen.user, chosen.correlation_id, ModeChosen(mode=chosen.mode))
            return None
    raise unknown(op)


def _reader(user: str, runtime: Runtime) -> tuple[str | None, dict[str, str]]:
    """Their ID if they have one, and every member's name."""
    names = {member.id: member.name for member in peer(runtime, Orchestrator).roster.members()}
    return next((member for member, name in names.items() if name == user), None), names


def _judge(request: Check, runtime: Runtime) -> Judgement:
    (member, names), claim = _reader(request.user, runtime), request.claim.strip()
    turn = turn_for(member, names, request.zone, request.correlation_id)
    found = Judge(runtime).answer(turn, claim)
    is_held = False
    if request.user != GUEST and is_worth_holding(claim, found):
        holdings = peer(runtime, Orchestrator).claims.holdings(member)
        is_held = any(entry.event.owner and entry.is_open_as(claim) for entry in holdings.entries)
        if holdings.has_room_for(claim):
            is_held = True
            peer(runtime, Orchestrator).usher.record(request.user, request.correlation_id, ClaimHeld(claim=claim))
    return judgement_of(turn, claim, found).model_copy(update={"held": is_held})


def _hypotheses(user: str, runtime: Runtime) -> Hypotheses:
    """As they stand now, even if the new evidence has not been logged against them yet."""
    member, names = _reader(user, runtime)
    holdings = peer(runtime, Orchestrator).claims.holdings(member)
    shown = [entry.shown(None if entry.settled else settlement(runtime, entry, names)) for entry in holdings.entries]
    return Hypotheses(mode=holdings.mode, hypotheses=shown)
