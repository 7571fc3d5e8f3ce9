"""Later news of the same thing, where it was put too freely for MAX to be sure that it replaces anything."""

from collections.abc import Iterator

from max3.actors.memory.facts.answering.sequels import SIGNS, sequels
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, Link, chain, identity, is_me, is_name, is_someone
from max3.language.clauses.slots import SINGLE
from max3.language.clauses.tokens import Phrase, Word, content, first_of, keys, phrase, tokens
from max3.language.meaning import SAME, likeness
from max3.language.words import stem

MOST_UPDATES = 2
MOST_FOLLOWED = 3  # facts; a longer answer is a list, which news would only clutter
MOST_SEARCHED = 20  # of the latest facts that have a word


def updates(facts: list[Fact], view: View) -> list[Fact]:
    """ "They've put the rent up to 875" is said after "your rent is 800", so that the old figure never stands alone."""
    if len(facts) > MOST_FOLLOWED:
        return []
    standing = [fact for fact in facts if fact.owner == view.reader and view.holds(fact)]
    news = [later for fact in standing for later in _news_of(fact, view)]
    found = {each for later in news for each in view.of_turn(later.turn) if _is_news(each) and view.holds(each)}
    found.update(later for fact in standing for later in sequels(fact, view))
    return sorted(found - set(facts), key=lambda fact: fact.seq)[-MOST_UPDATES:]


def _news_of(fact: Fact, view: View) -> Iterator[Fact]:
    former = view.under(("slot", fact.about, fact.said.slot)) if fact.said.slot in SINGLE else ()
    returns: list[Link] = [
        (word.key,) for old in former if not view.holds(old) for word in old.object if _is_rare(word)
    ]
    pet = view.name_of(phrase("my") + fact.object[-1:]) if fact.said.verb == "have" else None
    returns += [keys(pet.object)] if pet else []
    if fact.said.slot == "car" and is_me(fact.bearer):  # "I drive a Polo" has no word of "the car was stolen"
        cars = view.latest(MOST_SEARCHED, identity(phrase("car")))
        yield from (later for later in cars if later.seq > fact.seq and view.holds(later) and _is_news(later))
    for marks in _marks(fact) + returns[-MOST_SEARCHED:]:  # "I'm back at PureGym" names only a former value
        for later in view.latest(MOST_SEARCHED, stem(marks[-1])):
            is_later = later.seq > fact.seq and later.turn != fact.turn and later.gist != fact.gist
            if is_later and view.holds(later) and _is_news(later) and _is_of_the_same(later, fact, marks):
                yield later


def _marks(fact: Fact) -> list[Link]:
    """The words by which later news would be known: the thing itself, or a value that is no everyday word."""
    slot, links = fact.said.slot, _links(fact.bearer)
    thing = links[-1:] if not is_someone(fact.bearer) or slot in ("place", "name") else []
    words = [word.key for word in fact.object if _is_rare(word)] if not thing or slot == "name" else []
    if slot in ("liking", "allergy") or fact.said.verb in ("have", "own"):
        head = fact.object[: first_of(fact.object, KIND.prepositions)]  # the points, in "3 points on my licence"
        words += {*content(fact.object)[-1:], *content(head)[-1:]}
    return thing + [(key,) for key in words if content(tokens(key))]


def _links(words: Phrase) -> list[Link]:
    return [link for link in chain(words) if link != ME]


def _is_rare(word: Word) -> bool:
    return word.key.isalpha() and (is_name(word) or not lexicon.is_familiar(word.key))


def _is_news(fact: Fact) -> bool:
    said = set(keys(tokens(fact.said.text)))
    return fact.said.verb.partition(" ")[0] in KIND.altering or not said.isdisjoint(KIND.altered | SIGNS)


def _is_of_the_same(later: Fact, fact: Fact, marks: Link) -> bool:
    """News of "the garage rent" or "Jo's rent" is none of my rent."""
    noun, links = marks[-1], _links(later.subject)
    if not any(likeness(noun, key) == SAME for key in content(later.subject) + later.predicate):
        return False
    is_another = any(key not in marks and key not in KIND.altered for link in links if noun in link for key in link)
    is_anothers = len(links) > len(_links(fact.bearer)) > 0
    fills_its_own_slot = fact.said.slot and later.said.slot == fact.said.slot and is_someone(later.subject)
    return not (is_another or is_anothers or fills_its_own_slot)
