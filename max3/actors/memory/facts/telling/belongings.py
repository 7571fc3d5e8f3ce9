"""When "the car" is the speaker's own."""

from max3.actors.memory.facts.fact import Fact, Proposition
from max3.actors.memory.facts.telling.ending import is_parted_with
from max3.actors.memory.facts.view import View
from max3.language.clauses import ENDS_A_NOUN, KIND
from max3.language.clauses.nouns import ME, chain, identity, is_me
from max3.language.clauses.predicates import predicate
from max3.language.clauses.slots import BY_NOUN, slot_of
from max3.language.clauses.statements import Claim
from max3.language.clauses.tokens import Phrase, first_of, key_at, phrase, tokens, written
from max3.language.words import stem

MOST_SEARCHED = 20  # of the latest facts that have the noun


def is_own(thing: Phrase, view: View) -> bool:
    """They have told of having one, and of nobody else's since: after "Jo has a car", "the car" may be hers."""
    links = [link for link in chain(thing) if link != ME]
    if len(links) != 1:
        return False
    noun, named = links[0][-1], identity(thing)
    for fact in reversed(view.latest(MOST_SEARCHED, stem(noun))):
        if fact.said.negated or not view.holds(fact):
            continue
        if len(links[0]) == 1 and fact.said.slot == BY_NOUN.get(noun):  # "I drive a Polo"
            return is_me(fact.bearer)
        if owner := _owner(fact, named, stem(noun)):
            return owner == (ME,)
    return False


def _owner(fact: Fact, named: frozenset[str], noun: str) -> tuple[tuple[str, ...], ...]:
    """Empty if the fact doesn't say whose it is. A car key is no car."""
    links = chain(fact.subject)
    if fact.said.verb in KIND.acquiring and (had := chain(fact.object[: first_of(fact.object, ENDS_A_NOUN, 1)])):
        links += had[-1:]
    found = (n for n, link in enumerate(links) if stem(link[-1]) == noun and named <= identity(phrase(" ".join(link))))
    return links[: next(found, 0)]


def as_own(claim: Claim, owner: str, view: View) -> Claim:
    """A change to "the car" is read as one to "my car", where that decides what it replaces."""
    said, new = claim.fact, Proposition(owner, claim.fact)
    if key_at(new.subject, 0) != "the" or not (claim.is_change or is_parted_with(new)):
        return claim
    mine = phrase("my") + new.subject[1:]
    slot, about = slot_of(mine, predicate(tokens(said.relation) + new.object), bool(said.when))
    if (slot == said.slot and not is_parted_with(new)) or not is_own(new.subject, view):
        return claim
    return claim._replace(
        fact=said.model_copy(update={"subject": written(mine), "slot": slot, "about": written(about)})
    )
