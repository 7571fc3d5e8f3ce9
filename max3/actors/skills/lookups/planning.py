"""Which sources a question goes to, with what, and whether it may go at all."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from max3.actors.curiosity.wording import DATA as CURIOSITY
from max3.actors.fetcher.catalogue import catalogue, is_momentary
from max3.actors.skills.lookups.subjects import WORDS, Subject
from max3.actors.workspaces.credentials import resemblance
from max3.events.fetching import Step
from max3.language.clauses import KIND
from max3.language.clauses.nouns import KIN
from max3.language.templates import Said
from max3.sources.online.source import Need, Source

PASSING = frozenset(CURIOSITY["words"]["passing"].split())
LONGEST_TERM = 120  # characters
LONGEST_NUMBER = 4  # digits: a year. More may be a phone or an account


class Plan(NamedTuple):
    question: str
    subject: Subject
    steps: tuple[Step, ...] = ()  # of every source that takes the question, enabled or not
    lacks_place: str | None = None  # the source that would take it, if it said where

    @property
    def is_momentary(self) -> bool:
        return bool(self.steps) and is_momentary(self.steps[0].source)

    @property
    def is_specialists(self) -> bool:
        return bool(self.steps) and catalogue()[self.steps[0].source].order < Source.order

    def within(self, sources: Collection[str]) -> tuple[Step, ...]:
        """What a private source would keep for the asker must not reach the world graph by way of the next."""
        steps = [step for step in self.steps if step.source in sources]
        is_private = bool(steps) and catalogue()[steps[0].source].is_private
        return tuple(step for step in steps if catalogue()[step.source].is_private or not is_private)


def plan(question: str, subject: Subject, place: str = "") -> Plan:
    """An encyclopedia is never asked about today's weather or news."""
    need, words = Need(question, subject.name, subject.is_word, place), Said.of(question).words
    steps = [step for source in catalogue().values() if (step := _step(source, need))]
    momentary = [step for step in steps if is_momentary(step.source)]
    is_passing = not PASSING.isdisjoint(set(words) - set(Said.of(subject.name).words if subject.is_public else ()))
    lasting = [step for step in steps if not is_passing or catalogue()[step.source].order < Source.order]
    return Plan(question, subject, tuple(momentary or lasting))


def _step(source: Source, need: Need) -> Step | None:
    try:
        query = source.query(need)
    except Exception:  # a fault in someone's own source must not fail every unanswered turn
        return None
    if not query or not 0 < len(term := " ".join(query.term.split())) <= LONGEST_TERM:
        return None
    return Step(source=source.name, term=term, aspect=query.aspect)


def is_secret(found: Plan) -> bool:
    """Not sent even when the speaker spells it out."""
    terms = [found.subject.name, *(step.term for step in found.steps)]
    words = {word for term in terms for word in Said.of(term).words}
    has_number = any(sum(map(str.isdigit, term)) > LONGEST_NUMBER or "@" in term for term in terms)
    is_owned = not found.is_momentary and any(term.split()[:1] in (["my"], ["our"]) for term in terms)
    is_a_code = not KIND.credentials.isdisjoint(words) and any(word[-1].isdigit() for word in words)
    return has_number or is_owned or is_a_code or any(map(resemblance, terms))


def is_of_the_household(found: Plan, members: Iterable[str]) -> bool:
    """By its words alone. Memory knows the rest: who the dentist is, and what the cat is called."""
    said = Said.of(found.question)
    start, end = next(iter(said.cores()), (0, 0))
    subject = Said.of(found.subject.name).words
    terms = {" ".join(subject), *(" ".join(Said.of(step.term).words) for step in found.steps)}
    if any(" ".join(Said.of(name).words) + ending in terms for name in members for ending in ("", "s")):
        return True
    if found.is_momentary:
        return False
    is_a_title = found.subject.is_public and found.subject.name[:1].isupper() and len(subject) > 1  # "My Fair Lady"
    words = set(said.words[start:end]) - set(subject if is_a_title else ())
    is_kin = bool(KIN & set(subject[:1])) and len(subject) <= 2 and not found.subject.is_word  # "Aunt Mabel"
    is_guarded = not found.subject.is_word and not KIND.credentials.isdisjoint(words)
    names = {name.casefold() + ending for name in members for ending in ("", "s")}
    return is_kin or is_guarded or not words.isdisjoint(WORDS["own"] | WORDS["owned"] | names)
