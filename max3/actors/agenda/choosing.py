"""Which of the speaker's entries some words mean."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from max3.actors.agenda.book import Entry
from max3.actors.agenda.desk import Desk
from max3.actors.agenda.hearing import DATA, WORDS, Heard, Length, Time
from max3.language.patterns import Match
from max3.language.times.clocks import HALF_DAY, HOUR, minutes_meant
from max3.language.times.durations import length_of
from max3.language.times.mentions import Mention
from max3.language.times.moments import When, moment_of
from max3.language.words import terms, words_of

NOUNS = {noun: kind for kind, nouns in DATA["nouns"].items() for noun in nouns.split()}
RANKS: dict[str, int] = DATA["ranks"]
_FILLERS = frozenset((*NOUNS, *RANKS, *WORDS["fillers"], *WORDS["all"], "1"))
_LIGHT = frozenset(terms(tuple(WORDS["light"] | WORDS["occasions"])))


class Target(NamedTuple):
    kind: str | None = None  # set if the words name the agenda: "the pasta timer", "from my calendar"
    terms: frozenset[str] = frozenset()
    time: Mention | None = None
    length: timedelta | None = None
    rank: int | None = None  # "the second one"
    is_all: bool = False
    is_certain: bool = False  # a "reminder" is always MAX's, where an "alarm" or an "event" need not be
    is_pronoun: bool = False  # "it", "that one", or nothing at all

    @property
    def is_described(self) -> bool:
        return bool(self.terms or self.time or self.length or self.is_all or self.rank is not None)


def target_of(heard: Heard, match: Match | None, times: Sequence[Time] = (), lengths: Sequence[Length] = ()) -> Target:
    lifted = {n for time in heard.times for n in time.places}.union(*(length.places for length in heard.lengths))
    places = [n for n in (heard.places(match, "target") if match else range(len(heard.tokens))) if n not in lifted]
    words = [heard.tokens[n].word for n in places]
    naming = [n for n in places if heard.tokens[n].word not in _FILLERS]
    noun = noun_in(heard.words)
    named = frozenset(terms(words_of(heard.said(naming)))) - ({"list"} if noun else set())
    is_plural = noun is not None and (noun.endswith("s") or noun in WORDS["calendars"]) and not named
    rank = next((RANKS[word] for word in words if word in RANKS), None)
    is_all = rank is None and (not WORDS["all"].isdisjoint(words) or (is_plural and not WORDS["one"] & set(words)))
    is_pronoun = not named and (not words or not WORDS["pronouns"].isdisjoint(words))
    length = length_of(lengths[0].delta) if lengths else None
    return Target(
        NOUNS.get(noun or ""),
        named,
        times[0].mention if times else None,
        length,
        rank,
        is_all,
        noun in WORDS["only_ours"],
        is_pronoun,
    )


def noun_in(words: Sequence[str]) -> str | None:
    """Neither "the alarm code" nor "the smoke alarm" is one of MAX's alarms."""
    padded = ["", *words, ""]
    for (before, word), after in zip(pairwise(padded), padded[2:], strict=False):
        is_head = not after or after in WORDS["after_noun"]
        is_ours = before in ("my", "the", "our", "from", "entire", "whole") or word not in ("schedule", "agenda")
        if word in NOUNS and is_head and before not in WORDS["not_ours"] and is_ours:
            return word
    return None


def matching(desk: Desk, target: Target, entries: Sequence[Entry]) -> list[Entry]:
    found = [entry for entry in entries if target.kind in (None, entry.made.kind)]
    if target.terms:
        scores = [(_score(target, entry), entry) for entry in found]
        best = max((score for score, _ in scores), default=0)
        found = [entry for score, entry in scores if score and (score == best or target.is_all)]
    if target.time:
        found = [entry for entry in found if _falls(entry, target.time, desk.turn.now)]
    if target.length:
        found = [entry for entry in found if entry.made.due - entry.made.at == target.length]
    return found if target.rank is None else found[target.rank :][:1]


def _score(target: Target, entry: Entry) -> float:
    """Sharing a word such as "call" is not enough: "call Mum" must never cancel "call Dad"."""
    own = set(terms(words_of(entry.made.subject)))
    wanted = target.terms - _LIGHT or target.terms
    share = len(wanted & own) / len(wanted)
    if share == 1 or (target.kind and share > 0.5):
        return share + len(target.terms & own & _LIGHT) / 10
    return 0


def day_named(mention: Mention, now: datetime) -> When | None:
    """The whole of the day, week or month."""
    return moment_of(mention._replace(clock=None, repeat=None), now) if mention.is_dated else None


def times_in(entry: Entry, days: When) -> list[datetime]:
    """Its first time in those days, if it has one."""
    first = next(entry.coming(days.start - timedelta(microseconds=1)), None)
    return [first] if first and first < days.end else []


def _falls(entry: Entry, mention: Mention, now: datetime) -> bool:
    if (mention.repeat and not entry.made.repeat) or not entry.due:
        return False
    if mention.is_dated and not ((days := day_named(mention, now)) and times_in(entry, days)):
        return False
    if not mention.clock:
        return True
    local, meant = entry.due.astimezone(now.tzinfo), minutes_meant(mention._replace(hint=None), now)
    return local.hour * HOUR + local.minute in {minutes % (2 * HALF_DAY) for minutes in meant}
