"""Which facts someone means when they ask to forget, share or review something."""

from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.matching import best, matches
from max3.actors.memory.facts.telling import TOLD
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wording import referents_of
from max3.actors.turn import Turn
from max3.language.clauses import CLOSED, KIND, WH
from max3.language.clauses.nouns import chain, with_possessives
from max3.language.clauses.questions import content, query
from max3.language.clauses.tokens import Phrase, keys, phrase, tokens, written
from max3.language.clauses.verbs import find_verb
from max3.language.meaning import IMPLIED, Nearness, likeness, roots
from max3.language.numbers import in_digits

DEICTIC = frozenset({"that", "this", "it", "them", "those", "these", "one", "all", "of", "last", "the", "bit", "too"})
IDLE = KIND.fillers | {"details", "info", "information", "fact", "note", "bit", "part", "new", "current", "old", "previous"}


def is_deictic(words: Phrase) -> bool:
    return DEICTIC.issuperset(keys(words))


def just_now(turn: Turn, view: View) -> list[Fact]:
    """What was last told, or last answered with."""
    if not turn.topic:
        return []
    cited = [view.fact(source.event_id) for source in turn.topic.sources]
    facts = [fact for fact in cited if fact]
    is_named = [fact for fact in facts if fact.said.slot != "name"]  # a name is cited beside what it only labels
    return view.of_turn(turn.topic.focus.context.get(TOLD, "")) or is_named or facts


def normal(words: Phrase, turn: Turn) -> Phrase:
    return referents_of(turn).resolved(with_possessives(tokens(in_digits(written(words)))))


def described(words: Phrase, view: View, nearness: Nearness) -> list[Fact]:
    """Those that "my locker code", "where the key is" or "I like marmite" pick out, past ones too."""
    reason = next((n for n, key in enumerate(keys(words)) if n > 1 and key in ("i", "it", "we") and words[n - 1].key not in CLOSED), None)
    return _described(words, view, nearness) or (_described(words[:reason], view, nearness) if reason else [])


def _described(words: Phrase, view: View, nearness: Nearness) -> list[Fact]:
    verb = find_verb(words)
    is_clause = verb and verb[1] > 2 and words[0].key not in WH
    asked = query(phrase("whether") + words if is_clause else words, view.now)._replace(period=None)
    asked = asked._replace(words=tuple(word for word in asked.words if word not in IDLE))
    found = [match for match in matches(asked, view, nearness) if match.score > len(asked.words) * 0.6 - 0.55]
    own = [match for match in found if match.fact.owner == view.reader]
    return best(own or found)


def mentioning(words: Phrase, view: View) -> list[Fact]:
    """Every fact that has all of these words, or another name for whoever they mean."""
    found: dict[str, Fact] = {}
    for reading in view.readings(words) if chain(words) else [words]:
        wanted = [key for key in content(reading) if key not in IDLE | KIND.titles]
        pools = [view.under(root) for root in roots(wanted[-1])] if wanted else []
        for fact in (fact for pool in (*pools, view.borrowed * bool(wanted)) for fact in pool):
            teller = view.names[fact.owner].split() if fact.owner != view.reader else []
            said = (*content(fact.subject), *fact.predicate, *teller)
            if all(any(likeness(key, other) >= IMPLIED for other in said) for key in wanted) and _is_the_same(fact, words, reading, view):
                found[fact.id] = fact
    return sorted(found.values(), key=lambda fact: fact.seq, reverse=True)


def _is_the_same(fact: Fact, words: Phrase, reading: Phrase, view: View) -> bool:
    """Tom is my brother, but not everything about a brother is about Tom."""
    if reading == words or keys(reading)[0] not in KIND.possessives | {"the"} and "'s" not in keys(reading):
        return True
    if fact.said.slot == "name" and len(chain(fact.subject)) == len(chain(reading)):
        return not set(content(words)).isdisjoint(content(fact.object))
    return any(set(content(words)) & set(content(other)) for other in view.readings(fact.subject, fact.owner, fact.seq) + view.readings(fact.object[: len(reading)], fact.owner, fact.seq))
