"""A turn: what was heard and what was said back."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from max3.events.emotion import Tone
from max3.events.registry import Payload, Record, event

Kind = Literal["answer", "unknown", "ack", "question", "refusal"]
UNANSWERED = "unanswered"  # in the context of a reply: the question that it left open, as it was said
CARRIED = "carried"  # likewise: the IDs of what an earlier reply cited, if this one carries its context on


class Citation(Record):
    source: str
    retrieved_at: datetime
    event_id: str


def unique_sources(citations: Iterable[Citation]) -> tuple[Citation, ...]:
    return tuple({citation.source: citation for citation in citations}.values())


class Focus(Record):
    """What a follow-up can lean on."""

    subjects: tuple[str, ...] = ()  # IDs of the entities asked about
    answers: tuple[str, ...] = ()  # and of those answered with
    question: str = ""  # as it was understood, in plain words
    around: tuple[str, str] | None = None  # the question's words before and after its subject
    offer: str | None = None  # a statement that a "yes" would keep
    context: dict[str, str] = {}  # what the manager that replied wants to know at the next turn


class Answer(Record):
    text: str
    kind: Kind
    intent: str
    confidence: float = 0.0
    sources: tuple[Citation, ...] = ()
    chain: tuple[str, ...] = ()  # each fact used, in words and with its source
    focus: Focus = Focus()
    tone: Tone = "plain"

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The IDs of the events that it is erased with."""
        return (*(source.event_id for source in self.sources), *self.focus.context.get(CARRIED, "").split())


@event("conversation.utterance.heard", personal=True)
class UtteranceHeard(Payload):
    speaker: str  # the owner's name, so that it survives the loss of their `MemberJoined`
    text: str
    at: datetime  # the turn's "now", which the caller may set
    zone: str | None = None  # the speaker's, in which their "tomorrow" was meant

    def story(self) -> str:
        return f"heard: {self.text}"


@event("conversation.reply.given", personal=True)
class ReplyGiven(Payload):
    answer: Answer
    at: datetime

    def story(self) -> str:
        answer = self.answer
        return f"replied ({answer.kind}, {answer.intent}, confidence {answer.confidence:.2f}): {answer.text}"
