"""How far an answer can be believed, and what would raise it."""

from max3.actors.skills.cognition.report import Rung
from max3.actors.skills.cognition.wording import DATA, MISSING, REPLIES, names_of
from max3.actors.skills.reckoning.replies import GROUNDS
from max3.events.cognition import VERDICT, WITNESSES
from max3.events.conversation import Answer
from max3.language.phrasing import PLAIN_ABOVE, listed

FACT_FROM, BELIEF_FROM = 0.85, 0.5
SEVERAL = 2  # independent sources
OPINION, LACKS = "opinion", "lacks"  # in the context of a reply


def is_worked_out(answer: Answer) -> bool:
    """A proof needs no second source."""
    return answer.intent in GROUNDS


def witnesses(answer: Answer) -> int:
    """A chain has as many as its weakest link. A member who repeats something is still one."""
    return int(answer.focus.context.get(WITNESSES) or bool(answer.sources))


def rung_of(answer: Answer) -> Rung:
    """Of what the answer says."""
    if OPINION in answer.focus.context:
        return "opinion"
    if answer.kind != "answer" or answer.confidence < BELIEF_FROM or answer.intent == "guess":
        return "hypothesis"
    is_attested = witnesses(answer) >= SEVERAL or is_worked_out(answer)
    return "fact" if answer.confidence >= FACT_FROM and is_attested else "belief"


def missing_from(answer: Answer) -> tuple[str, ...]:
    if lacks := answer.focus.context.get(LACKS):
        return (MISSING[lacks],)
    if rung_of(answer) in ("fact", "opinion"):
        return ()
    needs = {"second_source": witnesses(answer) < SEVERAL, "surer_source": answer.confidence < FACT_FROM}
    return tuple(MISSING[name] for name, is_needed in needs.items() if is_needed)


def sureness(topic: Answer | None, is_yes_or_no: bool) -> Answer:
    """For "how sure are you?" and "is that a fact?". It is small talk, so the topic goes on."""
    if not topic or not (topic.chain or topic.sources or VERDICT in topic.focus.context or topic.intent == "guess"):
        return Answer(text=REPLIES["nothing_said"], kind="unknown", intent="provenance")
    rung, missing = rung_of(topic), listed(missing_from(topic) or [MISSING["any_source"]])
    if rung == "opinion" or topic.intent == "guess":
        text = REPLIES["opinion" if rung == "opinion" else "guess"]
    elif is_worked_out(topic):
        text = REPLIES["worked_out"]
    elif topic.kind != "answer" or not topic.sources:
        text = REPLIES["no_evidence"].format(missing=missing)
    else:
        text = REPLIES[rung].format(percent=f"{topic.confidence:.0%}", sources=names_of(topic.sources), missing=missing)
    is_weak = rung == "belief" and topic.confidence <= PLAIN_ABOVE
    opening = f"{DATA['is_a_fact']['weak_belief' if is_weak else rung]} " * is_yes_or_no
    return topic.model_copy(update={"text": opening + text, "kind": "answer", "intent": "provenance"})
