"""The answer that a reckoning gives, and what the next turn can recall of it."""

from max3.actors.turn import Turn
from max3.events.conversation import Answer, Focus, Kind
from max3.language.phrasing import capitalised

GROUNDS = {
    "clock": "I read this computer's clock.",
    "date": "I worked it out from this computer's clock and the calendar.",
    "sum": "I worked it out myself.",
    "convert": "I worked it out from the units' standard definitions.",
    "spell": "I checked the word in WordNet.",
}


def reply(intent: str, text: str, kind: Kind = "answer", **context: str) -> Answer:
    return Answer(
        text=capitalised(text),
        kind=kind,
        intent=intent,
        confidence=float(kind == "answer"),
        chain=(GROUNDS[intent],) if kind == "answer" else (),
        focus=Focus(context=context),
    )


def context_of(turn: Turn, *intents: str) -> dict[str, str]:
    return turn.topic.focus.context if turn.topic and turn.topic.intent in intents else {}
