"""Rest, the journal, dreams and lessons. Only a lesson is personal. MAX's own state is never logged."""

from datetime import date, datetime
from typing import Literal

from max3.events.registry import Payload, Record, event


@event("reflection.rest.began")
class RestBegan(Payload):
    until: datetime | None = None  # None for as long as nobody resumes

    def story(self) -> str:
        return f"began to rest until {self.until:%Y-%m-%d %H:%M %Z}" if self.until else "began to rest"


@event("reflection.rest.ended")
class RestEnded(Payload):
    def story(self) -> str:
        return "was asked to resume"


class Line(Record):
    text: str
    events: tuple[int, ...]  # the log positions of all that it tells of


@event("reflection.journal.written")
class JournalWritten(Payload):
    """A day's entry. If it was written before the day was out, another adds what came after."""

    day: date
    lines: tuple[Line, ...]

    def story(self) -> str:
        return f"wrote in the journal for {self.day}"  # the entry is shown only when it is asked for


@event("reflection.dream.dreamt")
class Dreamt(Payload):
    """The hypotheses that came of it have its correlation ID."""

    seed: int
    position: int  # the net had learned the world's facts up to here
    considered: int
    kept: int

    def story(self) -> str:
        return f"dreamt with seed {self.seed}, and kept {self.kept} of {self.considered} links"


LessonKind = Literal["disputed", "corrected", "slip", "meant", "misread"]


class Naming(Record):
    """How a question named its subject, and the entity that this was taken for."""

    words: str
    entity: str


@event("reflection.lesson.learned", personal=True)
class LessonLearned(Payload):
    """It holds neither the answer that was given nor the one that was offered, so it can't bring a value back."""

    kind: LessonKind
    at: datetime
    about: str = ""  # the question as it was understood or, for a fact, its subject
    key: str = ""  # a digest of the question or, for a dispute, of what the answer rested on
    meant: str = ""  # the question that was meant or, if it was `misread`, words for that
    mistaken: Naming | None = None
    instead: Naming | None = None

    def story(self) -> str:
        return f"learned a lesson ({self.kind})" + f" about: {self.about}" * bool(self.about)
