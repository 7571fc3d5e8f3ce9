"""The resident's answers to `Resident().morality`."""

from typing import Any

from max3.actors.manager import Runtime, peer
from max3.actors.morality.manager import Morality
from max3.actors.morality.report import Conclude, Decisions, Judge, Restore, Weigh
from max3.actors.orchestrator.manager import Orchestrator
from max3.config.settings import Settings
from max3.events.morality import ActionSubmitted
from max3.interfaces.protocol import unknown


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    orchestrator, morality = peer(runtime, Orchestrator), peer(runtime, Morality)
    match op:
        case "morality.weigh":
            return morality.weigh(Weigh.parse(fields).text)
        case "morality.judge":
            judge = Judge.parse(fields)
            verdict = morality.assess(judge.action, judge.correlation_id)
            if verdict.id:  # the words are a member's, so the decision is personal
                orchestrator.usher.record(judge.user, verdict.id, ActionSubmitted(ruling=verdict.ruling()))
            return verdict
        case "morality.decisions":
            return morality.decisions(orchestrator.roster.id_of(Decisions.parse(fields).user))
        case "morality.outcome":
            told = Conclude.parse(fields)
            member = orchestrator.roster.id_of(told.user)
            return morality.conclude(told.decision.strip().upper(), told.is_good, member, told.correlation_id)
        case "morality.weights":
            return morality.versions()
        case "morality.rollback":
            restore = Restore.parse(fields)
            return morality.restore(restore.version, restore.correlation_id)
    raise unknown(op)
