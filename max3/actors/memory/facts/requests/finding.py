"""Which facts someone means when they ask to forget, share or review something."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.matching.rules import best, matches
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wording import TOLD, referents_of
from max3.actors.reports import Held
from max3.actors.turn import Turn
from max3.language.clauses import KIND, WH
from max3.language.clauses.nouns import are_namesakes, chain, with_possessives
from max3.language.clauses.questions import query
from max3.language.clauses.requests import CHATTER
from max3.language.clauses.tokens import OWNS, Phrase, content, keys, phrase, tokens, written
from max3.language.clauses.verbs import has_verb
from max3.language.meaning import IMPLIED, NEAR, Nearness, likeness, roots
from max3.language.numbers import in_digits
from max3.language.words import Words

DEICTIC = frozenset({"that", "this", "it", "them", "those", "these", "one", "all", "of", "last", "the", "bit", "too"})
IDLE = KIND.fillers | {"details", "info", "information", "fact", "note", "bit", "part", "new", "current", "old"}


class Errand(NamedTuple):
    """One request, and all that is needed to carry it out."""

    turn: Turn
    view: View
    nearness: Nearness
    others: Callable[[str], Sequence[Held]]  # the passages, reminders and messages that have some words
    text: str
    is_confirmed: bool = False

    def is_member(self, words: Words) -> bool:
        return bool(self.view.member_named(words))

    def has_any(self, *words: str) -> bool:
        return not set(words).isdisjoint(keys(tokens(self.text)))

    def normal(self, words: Phrase) -> Phrase:
        """As a statement's words would have been kept."""
        if is_deictic(words):
            return ()
        return referents_of(self.turn).resolved(with_possessives(tokens(in_digits(written(words)))))

    def meant(self, words: Phrase) -> list[Fact]:
        """By `normal` words. With none, it is "that". "My pin and my address" means both."""
        if not words:
            return self.just_now()
        if found := described(words, self.view, self.nearness) or mentioning(words, self.view):
            return found
        parts = [tuple(part) for is_part, part in groupby(words, lambda word: word.key not in ("and", ",")) if is_part]
        each = [self.meant(part) for part in parts] if len(parts) > 1 else []
        return [fact for facts in each for fact in facts] if all(each) else []

    def just_now(self) -> list[Fact]:
        """What was last told, or last answered with."""
        if not (topic := self.turn.topic):
            return []
        cited = list(filter(None, map(self.view.fact, topic.rests_on)))
        labelled = [fact for fact in cited if fact.said.slot != "name"]  # a name is cited beside what it only labels
        return self.view.of_turn(topic.focus.context.get(TOLD, "")) or labelled or cited

    def alluded_to(self, words: Phrase) -> tuple[Phrase, bool]:
        """Of a loosely put request, the words that the speaker's facts have, and whether the rest can be ignored.

        They can't if one stands beside them: "my bike insurance" is not "my bike".
        """
        said = [word for word in with_possessives(words) if word != OWNS]
        topical = [n for n, word in enumerate(said) if content((word,)) and word.key not in CHATTER]
        known = [
            n for n in topical if any(self.view.latest(1, root) for key in content((said[n],)) for root in roots(key))
        ]
        is_sure = not any(n - 1 in known or n + 1 in known for n in topical if n not in known)
        return tuple(said[n] for n in known), is_sure and (bool(known) or not topical)


def is_deictic(words: Phrase) -> bool:
    return DEICTIC.issuperset(keys(words))


def described(words: Phrase, view: View, nearness: Nearness) -> list[Fact]:
    """Those that "my locker code", "where the key is" or "I like marmite" pick out, past ones too."""
    is_clause = has_verb(words) and words[0].key not in WH
    asked = query(phrase("whether") + words if is_clause else words, view.now)._replace(period=None)
    asked = asked._replace(words=tuple(word for word in asked.words if word not in IDLE))
    found = [match for match in matches(asked, view, nearness) if match.score > (len(asked.words) - 1) * NEAR]
    return best([match for match in found if match.fact.owner == view.reader] or found)


def mentioning(words: Phrase, view: View) -> list[Fact]:
    """Every fact that has all of these words, or another name for whoever they mean. The newest first."""
    found: set[Fact] = set()
    for reading in view.readings(words):
        wanted = [key for key in content(reading) if key not in IDLE | KIND.titles]
        pool = [*(fact for root in roots(wanted[-1]) for fact in view.under(root)), *view.borrowed] if wanted else []
        found.update(fact for fact in pool if _has_all(fact, wanted, view) and _is_the_same(fact, words, reading, view))
    found = {fact for fact in found if not are_namesakes(words, fact.subject, fact.object)}
    return sorted(found, key=lambda fact: fact.seq, reverse=True)


def _has_all(fact: Fact, wanted: list[str], view: View) -> bool:
    said = (*content(fact.subject), *fact.predicate, *view.teller(fact))
    return all(any(likeness(key, other) >= IMPLIED for other in said) for key in wanted)


def _is_the_same(fact: Fact, words: Phrase, reading: Phrase, view: View) -> bool:
    """Tom is my brother, but not everything about a brother is about Tom."""
    is_description = reading[0].key in KIND.possessives | {"the"} or OWNS in reading
    if reading == words or not is_description:
        return True
    name = set(content(words))
    if fact.said.slot == "name" and len(chain(fact.subject)) == len(chain(reading)):
        return not name.isdisjoint(content(fact.object))
    mentions = (fact.subject, fact.object[: len(reading)])
    return any(name & set(content(other)) for said in mentions for other in view.readings(said, fact.owner, fact.seq))
