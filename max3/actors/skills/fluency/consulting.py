"""A model's own knowledge. It is given only on request, is always called unverified, and is never kept."""

from max3.actors.router.calls import has_cloud, has_model
from max3.actors.skills.fluency.asking import Asking
from max3.events.conversation import UNANSWERED, Answer, Citation, Kind
from max3.events.registry import Record
from max3.language.clauses.moods import mood
from max3.language.firewall import check_own_knowledge
from max3.language.templates import Grammar, Said

GRAMMAR = Grammar("firewall")
WORDING: dict[str, str] = GRAMMAR.data["wording"]
INTENT = "unverified"


class Opinion(Record):
    answer: str
    confidence: float


def consulted(asking: Asking) -> Answer | None:
    """For "ask the model who wrote Dune", or "ask the cloud" after a question that went unanswered."""
    turn, setup = asking.turn, asking.manager.setup
    if not (wish := next(GRAMMAR.readings(Said.of(turn.text)), None)):
        return None
    is_cloud = wish.intent == "cloud"
    if setup.home.read_only or not (has_cloud(setup.settings) if is_cloud else has_model(setup.home, setup.settings)):
        return _say("no_cloud" if is_cloud else "no_model", "refusal")
    if is_cloud and (turn.is_child or turn.is_guest):
        return _say("not_to_cloud", "refusal")
    if not (question := wish.slots.get("question") or (turn.last and turn.last.focus.context.get(UNANSWERED))):
        return _say("ask_what", "question")
    if mood(question.removeprefix("to ")).name == "order":
        return _say("only_questions", "refusal")
    given = asking.ask("consult", Opinion, {"question": question}, cloud=is_cloud)
    if not given or not asking.passes("consult", check_own_knowledge(given.reply.answer)):
        return _say("no_reply", "unknown")
    text = " ".join(given.reply.answer.replace("“", '"').replace("”", '"').split())  # it can't close the quotation
    source = Citation(source=WORDING["source"].format(model=given.model), retrieved_at=turn.at, event_id=turn.heard)
    return Answer(
        text=WORDING["unverified"].format(model=given.model, text=text),
        kind="answer",
        intent=INTENT,
        confidence=min(max(0.0, given.reply.confidence), given.cap),
        sources=(source,),
        chain=(WORDING["own_knowledge"].format(model=given.model),),
    )


def _say(phrase: str, kind: Kind) -> Answer:
    return Answer(text=WORDING[phrase], kind=kind, intent=INTENT)
