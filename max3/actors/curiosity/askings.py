"""What each member has asked, folded from their replies. It is held in memory only, so erasing leaves nothing."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from max3.actors.curiosity.contexts import DECLINED, UNANSWERED, UNDERSTOOD, YOUR_QUESTION
from max3.actors.curiosity.report import GapKind
from max3.actors.curiosity.wording import DATA, QUESTIONS
from max3.events.conversation import ReplyGiven
from max3.events.curiosity import GapAnswered
from max3.events.envelope import Draft, Event, new_id
from max3.events.memory import FactLearned
from max3.events.privacy import Erased
from max3.events.vocabulary import name_key
from max3.language.clauses.asking import core
from max3.language.clauses.filling import TRUE_THAT, outright
from max3.language.clauses.nouns import is_name
from max3.language.clauses.referents import Referents
from max3.language.clauses.tokens import content, keys, tokens, trimmed, written
from max3.language.grammar import LONGEST_QUESTION
from max3.language.topics import Topic, gist, topic_of
from max3.language.words import terms, words_of

MOST_UNANSWERED, MOST_KEPT = 500, 5000  # of one member's latest; a bound for each, so that none can crowd out another
LONGEST_NAME = 3  # words
IMPERSONAL, EMPTY = (frozenset(DATA["words"][name].split()) for name in ("impersonal", "empty"))


@dataclass
class Asking:
    """A question that got no answer."""

    id: str  # of the reply
    seq: int
    at: datetime
    said: str
    understood: str | None  # memory's reading, with its pronouns resolved

    @cached_property
    def question(self) -> str:
        question = self.understood or written(core(self.said, Referents()))
        is_a_claim = TRUE_THAT in self.said.lower() and TRUE_THAT not in question.lower()  # its opening was dropped
        return outright(f"{TRUE_THAT} {question}" if is_a_claim else question)

    @cached_property
    def topic(self) -> Topic | None:
        return topic_of(self.question) or (topic_of(self.said) if "define" in self.said.lower() else None)

    @cached_property
    def asked(self) -> str:
        """In one wording for all the ways to ask what something is."""
        return str(QUESTIONS[self.topic.kind].format(name=self.topic.name)) if self.topic else self.question

    @cached_property
    def key(self) -> str:
        return gist(self.asked)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(terms(words_of(self.question)))

    @property
    def kind(self) -> GapKind:
        return "unanswered" if not self.topic else "unknown_word" if self.topic.kind == "word" else "unknown_entity"

    @cached_property
    def is_worth_keeping(self) -> bool:
        """Not "what do you think?", which is about MAX, nor "Lisbon" or "probably not", which ask nothing."""
        if len(trimmed(tokens(self.said))) < 2 or EMPTY.issuperset(content(tokens(self.question))):
            return False
        words = keys(tokens(self.question))
        is_to_max = "you" in words[:3] and IMPERSONAL.isdisjoint(words[:4])
        is_about_max = not self.topic and (is_to_max or not {"your", "yourself"}.isdisjoint(words))
        return bool(self.stems) and len(words) <= LONGEST_QUESTION and not is_about_max

    @cached_property
    def names(self) -> list[str]:
        """The keys of the runs of words that may name something, the longest first."""
        words = tokens(self.question)
        runs = (words[n : n + size] for size in range(LONGEST_NAME, 0, -1) for n in range(len(words) - size + 1))
        return [name_key(written(run)) for run in runs if any(map(is_name, run))]


class Visit(NamedTuple):
    """A question about things that the world graph has."""

    id: str
    at: datetime
    subjects: tuple[str, ...]


@dataclass
class Told:
    at: datetime
    subject: str

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(terms(words_of(self.subject)))


class Mark(NamedTuple):
    key: str
    seq: int
    proved: bool | None = None


class Desk:
    """One member's. Everything goes by its event's ID, and so goes with it."""

    def __init__(self) -> None:
        self.askings: dict[str, Asking] = {}
        self.visits: dict[str, Visit] = {}
        self.told: dict[str, Told] = {}
        self.answered: dict[str, Mark] = {}
        self.declined: dict[str, Mark] = {}
        self.echoes: dict[str, list[str]] = {}  # replies that repeat earlier questions, with those questions' replies

    def drop(self, ids: set[str]) -> None:
        for held in (self.askings, self.visits, self.told, self.answered, self.declined, self.echoes):
            for gone in ids & held.keys():
                del held[gone]

    def note(self, event: Event, reply: ReplyGiven) -> None:
        answer, context = reply.answer, reply.answer.focus.context
        if said := context.get(UNANSWERED):
            if answer.kind == "unknown":
                asking = Asking(event.id, event.seq, reply.at, said, context.get(UNDERSTOOD))
                _keep(self.askings, event.id, asking, MOST_UNANSWERED)
        elif answer.focus.subjects and answer.intent not in ("provenance", "repeat"):
            _keep(self.visits, event.id, Visit(event.id, reply.at, answer.focus.subjects))
        if key := context.get(DECLINED):
            _keep(self.declined, event.id, Mark(key, event.seq))
        if quoted := [source.event_id for source in answer.sources if source.source == YOUR_QUESTION]:
            self.echoes[event.id] = quoted


class Askings:
    folds = (ReplyGiven, FactLearned, GapAnswered, Erased)

    def __init__(self) -> None:
        self._desks: dict[str, Desk] = defaultdict(Desk)

    def of(self, member: str | None) -> Desk:
        return self._desks.get(member or "") or Desk()

    def fold(self, event: Event) -> None:
        if not event.owner:
            return
        desk = self._desks[event.owner]
        match event.payload:
            case ReplyGiven() as reply:
                desk.note(event, reply)
            case FactLearned(at=at, subject=subject, about=about):
                _keep(desk.told, event.id, Told(at, about or subject))
            case GapAnswered(key=key, proved=proved):
                _keep(desk.answered, event.id, Mark(key, event.seq, proved))
            case Erased(ids=ids):
                desk.drop(set(ids))

    def tombstones(self) -> list[Draft]:
        """For the replies that repeat a question which has expired. Expiry never cascades, so they would outlive it."""
        drafts = []
        for owner, desk in self._desks.items():
            orphans = tuple(
                echo
                for echo, quoted in desk.echoes.items()
                if any(each not in desk.askings and each not in desk.visits for each in quoted)
            )
            drafts += [Draft(Erased(ids=orphans), new_id(), owner=owner)] if orphans else []
        return drafts


def _keep(held: dict[str, Any], key: str, value: object, most: int = MOST_KEPT) -> None:
    held[key] = value
    if len(held) > most:
        del held[next(iter(held))]
