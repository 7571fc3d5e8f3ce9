"""Each member's lessons, and the words for them."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from max3.actors.reflection.report import Lesson
from max3.actors.reflection.wording import DATA, on_day
from max3.events.conversation import Answer, Citation
from max3.events.envelope import Event
from max3.events.memory import FactSuperseded
from max3.events.privacy import Erased
from max3.events.reflection import LessonLearned
from max3.language.phrasing import sentence

WORDS = DATA["lessons"]
MOST_KEPT = 500  # of a member's latest: each answer is compared with them all


class Learnt(NamedTuple):
    id: str
    logged: datetime  # the facts of its turn were appended at the same moment
    rests_on: frozenset[str]
    said: LessonLearned

    @property
    def citation(self) -> Citation:
        return Citation(source=WORDS["source"], retrieved_at=self.logged, event_id=self.id)

    def when(self, now: datetime) -> str:
        return on_day(self.said.at.astimezone(now.tzinfo).date(), now.date())


def key_of(answer: Answer) -> str:
    """Equal for answers that rest on the same facts, however the question was put."""
    return hashlib.sha256("\n".join(answer.chain or [answer.text]).encode()).hexdigest()[:24]


def phrase_for(said: LessonLearned) -> str:
    return "named" if said.instead else "unmet" if said.kind == "misread" and not said.meant else said.kind


def described(lesson: Learnt, now: datetime) -> Lesson:
    said = lesson.said
    names = {"name": said.mistaken.words, "instead": said.instead.words} if said.mistaken and said.instead else {}
    text = WORDS["listed"][phrase_for(said)][bool(said.about)].format(
        when=lesson.when(now),
        about=said.about,
        meant=said.meant,
        **{part: name.title() for part, name in names.items()},
    )
    return Lesson(id=lesson.id, kind=said.kind, time=said.at, text=sentence(text))


class Lessons:
    """Turns read it while the log is folded, so a member's lessons are replaced and never changed."""

    folds = (LessonLearned, FactSuperseded)  # and `Erased`, but only recent ones: what older ones took is never seen

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Learnt, ...]] = {}

    def of(self, member: str) -> tuple[Learnt, ...]:
        """The oldest first."""
        return self._kept.get(member, ())

    def fold(self, event: Event) -> None:
        match event.payload:
            case LessonLearned() as said if event.owner:
                lesson = Learnt(event.id, event.time, frozenset(event.derived_from or ()), said)
                self._kept[event.owner] = (*self.of(event.owner), lesson)[-MOST_KEPT:]
            case FactSuperseded(fact=fact):  # that settles a dispute, whose question may hold the old value
                for member, kept in list(self._kept.items()):
                    self._kept[member] = tuple(each for each in kept if fact not in each.rests_on)
            case Erased(ids=ids):
                gone = set(ids)
                for member, kept in list(self._kept.items()):
                    self._kept[member] = tuple(each for each in kept if each.id not in gone)
