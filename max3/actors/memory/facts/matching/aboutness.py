"""Whether a fact and a question are about the same person or thing."""

from collections.abc import Sequence

from max3.actors.memory.facts.matching.coverage import Coverage
from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.nouns import KIN, ME, Link, chain, is_being, is_name, is_someone
from max3.language.clauses.tokens import content, keys
from max3.language.clauses.verbs import is_past
from max3.language.meaning import SAME, likeness

# What it costs that the fact's subject: has a word more than was asked; only acts on the thing that was asked about;
# has that thing only as a modifier, as "locker number" has for "which locker".
NARROWER, INDIRECT, LOOSE = 0.25, 0.3, 0.5
UNASKED = NARROWER / 5  # "who has a dog" names no subject, so nearly any will do
MOSTLY_A_NOUN = 0.7  # of a word's uses


def distance(coverage: Coverage) -> float | None:
    """None if they aren't. Otherwise 0, or more the more loosely they fit."""
    query, links = coverage.query, chain(coverage.subject)
    if _mistakes_the_teller(coverage) or _is_only_a_modifier(coverage) or _runs_the_other_way(coverage):
        return None
    if links == (ME,) and len(query.chain) == 2 and query.chain[0] == ME and coverage.implies(query.chain[1][-1]):
        return 0.0  # "my employer" is whoever I work for
    if query.chain == (ME,) and keys(coverage.subject[-2:]) == ("and", "i") and not coverage.teller:
        return NARROWER  # what my wife and I did, I did
    if _asks_about_another(coverage):
        return INDIRECT if _is_in_object(coverage) and _says_something_of_its_object(coverage) else None
    if links == (ME,):
        is_mine = _is_first_person(coverage) or coverage.teller or not query.subject
        return 0.0 if is_mine or coverage.has_relation or _is_in_object(coverage) else None
    return _distance_by_links(links, coverage)


def _distance_by_links(links: Sequence[Link], coverage: Coverage) -> float | None:
    """Each link of "my sister's car" must have been asked for, or have some excuse."""
    query, cost = coverage.query, 0.0
    for link in (link for link in links if link != ME):
        is_head, is_used = link is links[-1], not coverage.used.isdisjoint(link)
        if _is_asked(link, coverage):
            cost += NARROWER * (not _is_name(link, coverage) and not coverage.used.issuperset(link))
        elif query.wants == "who" and query.chain == (ME,) and _says_who_does_it(coverage):
            return LOOSE
        elif not query.subject and (query.wants != "what" or query.verb or not (is_head and is_used)):
            cost += UNASKED
        elif _is_in_object(coverage) and (ME not in query.chain or KIND.speaker & set(keys(coverage.fact.object))):
            return INDIRECT  # "Sam has my drill"
        elif not is_head and _goes_without_saying(link, coverage):
            cost += NARROWER
        elif is_head and is_used and _is_asked_loosely(link, coverage):
            cost += LOOSE
        else:
            return None
    return cost


def _goes_without_saying(owner: Link, coverage: Coverage) -> bool:
    """ "The MOT" is my car's, and "the wedding" Jo's."""
    is_a_thing = not is_being(owner[-1]) and coverage.subject[0].key in CLOSED
    return is_a_thing or keys(coverage.query.subject[:1]) == ("the",)


def _is_asked_loosely(head: Link, coverage: Coverage) -> bool:
    """ "Which locker", for my locker number."""
    query = coverage.query
    return bool(query.subject or query.category) and not is_being(head[-1]) and query.wants in KIND.loose_wants


def is_about_another(coverage: Coverage) -> bool:
    """Whether one of the two is about somebody whom the other doesn't so much as mention."""
    query, fact = coverage.query, coverage.fact
    if _mistakes_the_teller(coverage) or _runs_the_other_way(coverage):
        return True
    is_named = (
        is_name(word) or word.key in KIN | KIND.pets
        for word in query.said
        if word.key in coverage.missing and word.key not in query.category
    )
    if any(is_named) and query.wants != "who":
        return True
    theirs = [
        link
        for link in chain(coverage.subject)
        if link != ME and (link[-1] in KIN or link[-1] in KIND.pets or _is_name(link, coverage))
    ]
    is_asked_of_someone = bool(query.subject) and (ME in query.chain or is_someone(query.subject))
    is_unasked = any(coverage.used.isdisjoint(link) for link in theirs) and KIND.speaker.isdisjoint(fact.keys)
    return is_asked_of_someone and is_unasked and query.wants != "who" and not _is_in_object(coverage)


def _runs_the_other_way(coverage: Coverage) -> bool:
    """What Sam owes me is not what I owe Sam."""
    query, said = coverage.query, coverage.fact.said
    has_no_direction = said.verb in KIND.mutual | {"have", "get", "go"}
    is_same_verb = lexicon.lemma(query.verb, "verb") == said.verb and not has_no_direction
    first, second, *_ = (*coverage.fact.keys, "", "")
    is_passive = first in KIND.be | {"gets", "got"} and is_past(second)
    if not is_same_verb or is_passive or not is_someone(query.subject) or not is_someone(coverage.subject):
        return False
    if query.chain == (ME,):
        return not {"i", "we"} & set(keys(coverage.subject)) and not coverage.teller
    return _asks_about_another(coverage) and _is_in_object(coverage) and query.wants not in ("when", "interval")


def _says_who_does_it(coverage: Coverage) -> bool:
    """ "Who do I run with" is met by my running partner's name, and "who did I lend it to" by who borrowed it."""
    slot = coverage.fact.said.slot
    return slot == "loan" or (slot == "name" and not coverage.used.isdisjoint(coverage.in_subject))


def _is_first_person(coverage: Coverage) -> bool:
    return not KIND.speaker.isdisjoint(keys(coverage.query.said))


def _mistakes_the_teller(coverage: Coverage) -> bool:
    """In a shared fact, "my" is the teller's and not the asker's."""
    if coverage.teller and coverage.query.wants == "whether" and keys(coverage.query.subject) == ("i",):
        return True  # that somebody has a boat is not that I do
    is_their_own = keys(coverage.subject[:1]) in (("i",), ("my",))
    if not is_their_own or coverage.used.issuperset(coverage.teller):
        return False
    if _is_first_person(coverage) and {"we", "our"}.isdisjoint(keys(coverage.query.said)):
        return True
    return coverage.subject[0].key == "i" and bool(coverage.query.subject) and not _is_in_object(coverage)


def _asks_about_another(coverage: Coverage) -> bool:
    """Whether the question's subject has someone in it whom the fact's subject lacks."""
    asked = (word for word in content(coverage.query.subject) if word in coverage.query.words)
    known = coverage.in_subject + coverage.teller
    return any(
        coverage.is_someone(word) and not coverage.implies(word) and not any(likeness(word, key) for key in known)
        for word in asked
    )


def _says_something_of_its_object(coverage: Coverage) -> bool:
    """That Anna likes Tom says nothing of who Tom likes, but "I booked the plumber for Friday" says when he comes."""
    said, query = coverage.fact.said, coverage.query
    is_role = said.verb == "be" and query.wants == "who"  # "who is the roofer"
    is_theirs = len([link for link in query.chain if link != ME]) > 1  # "Sam's coat"
    return (
        bool(said.about)
        or is_theirs
        or query.wants in ("when", "interval")
        or said.verb in KIND.mutual | {"have"}
        or is_role
    )


def _is_name(link: Link, coverage: Coverage) -> bool:
    is_capitalised = len(link) > 1 and all(word.text[:1].isupper() for word in coverage.subject[: len(link)])
    return link[0] in KIND.titles or not any(map(lexicon.is_common, link)) or is_capitalised


def _is_asked(link: Link, coverage: Coverage) -> bool:
    return link[-1] in coverage.used or (_is_name(link, coverage) and not coverage.used.isdisjoint(link))


def _noun(coverage: Coverage) -> str:
    return coverage.query.chain[-1][-1] if coverage.query.chain else ""


def _is_in_object(coverage: Coverage) -> bool:
    noun = _noun(coverage)
    return bool(noun) and any(likeness(noun, key) for key in content(coverage.fact.object))


def _is_only_a_modifier(coverage: Coverage) -> bool:
    """Where I put my bike lock is not where my bike is."""
    noun, said = _noun(coverage), keys(coverage.fact.object)
    if not noun or coverage.query.wants in KIND.loose_wants or any(likeness(noun, key) for key in coverage.in_subject):
        return False
    following = [(*said, ".")[n + 1] for n, key in enumerate(said) if likeness(noun, key) == SAME]
    is_noun = (key == "'s" or (key not in CLOSED and lexicon.share(key, "noun") > MOSTLY_A_NOUN) for key in following)
    return bool(following) and all(is_noun) and coverage.used.isdisjoint(following)
