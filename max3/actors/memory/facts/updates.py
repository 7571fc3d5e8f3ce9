"""Later news of the same thing, where it was put too freely for MAX to be sure that it replaces anything."""

from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.view import View
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, chain, is_name, is_someone
from max3.language.clauses.questions import content
from max3.language.clauses.tokens import keys, tokens
from max3.language.meaning import SAME, likeness
from max3.language.words import stem

MOST_UPDATES = 2


def updates(facts: list[Fact], view: View) -> list[Fact]:
    """ "They've put the rent up to 875" is said after "your rent is 800", so that the old figure never stands alone."""
    found: dict[str, Fact] = {}
    for fact in facts if len(facts) < 4 else ():
        for marks in _marks(fact) if fact.owner == view.reader and view.holds(fact) else ():
            for later in view.under(stem(marks[-1]))[-20:]:
                if (
                    later.seq > fact.seq
                    and later.turn != fact.turn
                    and view.holds(later)
                    and _updates(later, fact, marks)
                ):
                    found |= {
                        each.id: each
                        for each in view.of_turn(later.turn)
                        if each not in facts and (each is later or _is_news(each))
                    }
    return sorted(found.values(), key=lambda fact: fact.seq)[-MOST_UPDATES:]


def _marks(fact: Fact) -> list[tuple[str, ...]]:
    """The words by which later news would be known: the thing itself, or a value that is no everyday word."""
    links = [link for link in chain(fact.bearer) if link != ME]
    is_transient = fact.said.slot in ("place", "name")
    own = [links[-1]] if links and (not is_someone(fact.bearer) or is_transient) else []
    rare = [
        word.key for word in fact.object if word.key.isalpha() and (is_name(word) or not lexicon.is_familiar(word.key))
    ]
    is_held = fact.said.slot in ("liking", "allergy") or fact.said.verb == "have"
    nouns = content(fact.object)[-1:] if is_held else ()
    return [
        *own,
        *((key,) for key in (*(() if own and fact.said.slot != "name" else rare), *nouns) if content(tokens(key))),
    ]


def _is_news(fact: Fact) -> bool:
    said = set(keys(tokens(fact.said.text)))
    return fact.said.verb.partition(" ")[0] in KIND.altering or not said.isdisjoint(KIND.altered)


def _updates(later: Fact, fact: Fact, marks: tuple[str, ...]) -> bool:
    words = content(later.subject) + later.predicate
    if later.gist == fact.gist or not any(likeness(marks[-1], key) == SAME for key in words) or not _is_news(later):
        return False
    links = chain(later.subject)
    is_another = any(
        key not in marks and key not in KIND.altered for link in links if marks[-1] in link for key in link
    )
    is_anothers = (
        len([link for link in links if link != ME]) > len([link for link in chain(fact.bearer) if link != ME]) > 0
    )
    return (
        not is_another
        and not is_anothers
        and (
            not later.said.slot
            or not fact.said.slot
            or later.said.slot != fact.said.slot
            or not is_someone(later.subject)
        )
    )
