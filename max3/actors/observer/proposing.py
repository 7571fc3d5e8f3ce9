"""What the measurements call for. Whatever was turned down is not raised again for long, or ever."""

from datetime import datetime, timedelta

from max3.actors.exchange.tuning.docket import OPEN, Docket
from max3.actors.exchange.tuning.knobs import KNOBS, Knob
from max3.actors.observer.gate import SAMPLE, summary
from max3.actors.observer.pressure import Reading
from max3.actors.observer.turns import Timed, Turns
from max3.actors.observer.wording import DATA
from max3.config.settings import Settings
from max3.events.observer import ProposalFiled

# Before a knob is raised again: soon if its last change was kept or never judged, and otherwise much later.
SOON, LATER = timedelta(days=1), timedelta(days=90)
TROUBLED = 0.5  # of a sample. With fewer, no change could pass the gate
SLOW_MS = 500  # over ten times an ordinary turn
FEWEST_GAPS, MANY_GAPS, QUESTIONS_WEIGHED = 20, 0.3, 200
SOURCE = "wikipedia"  # the widest


def _is_troubled(turn: Timed, knob: Knob, value: float) -> bool:
    match knob.cause:
        case "model":
            return turn.model == "timeout"
        case "lookup":
            return not turn.is_answered and (turn.ms or 0) >= 1000 * value
    return turn.is_beside_learning and (turn.ms or 0) >= SLOW_MS


def change(docket: Docket, turns: Turns, users: Settings, current: Settings, now: datetime) -> ProposalFiled | None:
    """One at a time, or a gate could not tell which had helped."""
    if any(each.kind == "setting" and each.stage != "waiting" for each in docket.at(*OPEN)):
        return None
    for knob in KNOBS.values():
        earlier, value = docket.about(knob.name), knob.value(current)
        if knob.is_the_users(users) or value not in knob.steps[:-1] or any(each.stage in OPEN for each in earlier):
            continue
        waits = ((each, SOON if each.stage in ("kept", "interrupted", "withdrawn") else LATER) for each in earlier)
        if any(now - each.moved_at < wait for each, wait in waits):
            continue
        position = max((docket.moves[each.id].seq for each in earlier), default=0)
        sample = [turn for turn in turns.since(position) if turn.bears_on(knob.cause)][-SAMPLE:]
        troubled = sum(_is_troubled(turn, knob, value) for turn in sample)
        if len(sample) == SAMPLE and troubled >= TROUBLED * SAMPLE:
            words, after = DATA["knobs"][knob.cause], knob.steps[knob.steps.index(value) + 1]
            return ProposalFiled(
                kind="setting",
                subject=knob.name,
                action=words["action"].format(before=value, after=after),
                evidence=words["evidence"].format(count=troubled, turns=SAMPLE),
                value=after,
                before=summary(sample, knob.cause),
            )
    return None


def source(docket: Docket, turns: Turns) -> ProposalFiled | None:
    """The share is rounded, and no count is given: one member could take their own from it."""
    asked = [turn for turn in turns.since() if turn.is_question][-QUESTIONS_WEIGHED:]
    gaps = sum(turn.is_gap for turn in asked)
    if gaps < max(FEWEST_GAPS, MANY_GAPS * len(asked)) or any(e.stage != "withdrawn" for e in docket.about(SOURCE)):
        return None
    evidence = DATA["source"]["evidence"].format(share=round(gaps / len(asked), 1))
    return ProposalFiled(kind="source", subject=SOURCE, action=DATA["source"]["action"], evidence=evidence)


def advice(docket: Docket, resource: str, reading: Reading) -> ProposalFiled | None:
    words, size = DATA["hardware"][resource], reading.size(resource)
    if any(each.value == size for each in docket.about(resource)):
        return None
    action, evidence = (words[part].format(size=size) for part in ("action", "evidence"))
    return ProposalFiled(kind="hardware", subject=resource, action=action, evidence=evidence, value=size)
