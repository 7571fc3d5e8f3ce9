"""Have the model say what kind of request the grammars missed. They alone then act on it, in words that they know."""

from collections.abc import Callable

from pydantic import Field

from max3.actors.memory.facts import with_context
from max3.actors.skills.fluency.asking import PROMPTS, Asking
from max3.actors.turn import Outcome, Turn
from max3.events.registry import Record
from max3.language.clauses.requests import consent
from max3.language.firewall import check_reading, is_same_request
from max3.language.firewall.terms import DATA

READING = "reading"  # in a reply's context: the request that a "yes" would make
MISSED = ("unknown", "unclear", "order", "nearest")
KINDS: dict[str, list[str]] = PROMPTS["understand"]["kinds"]
SHORTEST, LONGEST = 3, 40  # words


class Reading(Record):
    kind: str = Field(json_schema_extra={"enum": [*KINDS]})
    about: str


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
    forms, about = KINDS.get(given.reply.kind), " ".join(given.reply.about.split()).strip(".?! ")
    if not forms or not asking.passes("understand", check_reading(about, turn.text)):
        return missed
    attempts = (
        (text, attempt(turn._replace(text=text, last=None, topic=None))) for text in (f.format(about) for f in forms)
    )
    reading, found = next((each for each in attempts if each[1]), ("", None))
    if not found:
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
