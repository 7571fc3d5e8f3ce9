"""Have the model put a request that the grammars missed into words that they know. They alone then act on it."""

from collections.abc import Callable

from max3.actors.fluency.asking import Asking
from max3.actors.memory.facts import with_context
from max3.actors.turn import Outcome, Turn
from max3.events.registry import Record
from max3.language.clauses.requests import consent
from max3.language.firewall import check_reading, is_same_request
from max3.language.firewall.terms import DATA, terms_of

READING = "reading"  # in a reply's context: the request that a "yes" would make
MISSED = ("unknown", "unclear", "order", "nearest")
SHORTEST, LONGEST = 3, 40  # words


class Reading(Record):
    request: str


def confirmed(turn: Turn) -> Turn:
    """A yes to "did you mean…?" is as if they had said those words."""
    reading = turn.last.focus.context.get(READING) if turn.last else None
    return turn._replace(text=reading, last=None) if reading and consent(turn.text) else turn


def understood(asking: Asking, missed: Outcome, attempt: Callable[[Turn], Outcome | None]) -> Outcome:
    """The reading is always said, and nothing is changed on the strength of it until the speaker agrees."""
    turn, plain = asking.turn, missed.answer
    if plain.intent not in MISSED or not SHORTEST <= len(turn.text.split()) <= LONGEST or not asking.may("understand"):
        return missed
    if not (given := asking.ask("understand", Reading, {"heard": turn.text})):
        return missed
    reading = " ".join(given.reply.request.split())
    if terms_of(reading) in ((), terms_of(turn.text)) or not asking.passes(
        "understand", check_reading(reading, turn.text)
    ):
        return missed
    if not (found := attempt(turn._replace(text=reading, last=None, topic=None))):
        return missed
    if not found.drafts and is_same_request(reading, turn.text):
        text = f"{DATA['wording']['taken'].format(reading=reading)} {found.answer.text}"
        return Outcome(
            found.answer.model_copy(update={"text": text, "confidence": min(found.answer.confidence, given.cap)})
        )
    offer = DATA["wording"]["offered"].format(reading=reading)
    text = offer if plain.kind == "question" else f"{plain.text} {offer}"  # one question at a time
    asked = plain.model_copy(update={"text": text, "focus": plain.focus.model_copy(update={"offer": None})})
    return Outcome(with_context(asked, {READING: reading}))
