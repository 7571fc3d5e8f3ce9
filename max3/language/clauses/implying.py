"""Say plainly what a clause implies: that something has a name, or a new value."""

from collections.abc import Iterator
from typing import NamedTuple

from max3.language.clauses import CLOSED, DEFINITE, KIND
from max3.language.clauses.nouns import GENDERED, in_apposition, is_being, is_me, is_name, is_someone, possessive
from max3.language.clauses.predicates import Predicate, predicate
from max3.language.clauses.tokens import OWNS, Phrase, bare, find, first_of, has_any, key_at, keys, opens, phrase

CHANGING = KIND.changing | KIND.drifting | {"go up"}
RETIMING = KIND.postponing | {"rename"}
KIN_TITLES = GENDERED - KIND.honorifics
LONGEST_ROLE = 5  # words


class Part(NamedTuple):
    subject: Phrase
    said: Predicate
    is_main: bool = True  # if not, it only gives a name
    is_change: bool = False


def simplified(subject: Phrase, said: Predicate, has_time: bool) -> Iterator[Part]:
    owner = subject[: subject.index(OWNS)] if OWNS in subject and not in_apposition(subject) else subject
    if halves := in_apposition(owner):  # "my brother Tomás"
        yield _naming(*halves)
        subject = halves[0] + subject[len(owner) :]
    elif len(subject) == 2 and subject[0].key in KIN_TITLES and is_name(subject[1]):  # "uncle Rasheed"
        yield _naming(phrase("my") + subject[:1], subject[1:])
        subject = subject[1:]
    change = _has_changed(subject, said, has_time) or _was_changed(subject, said, has_time) or _repriced(subject, said)
    if part := change or _succeeds(subject, said) or _reversed(subject, said) or _name_of(subject, said):
        yield part
    else:
        yield from _named_possession(subject, said) or _with_named_object(subject, said)


def _now(subject: Phrase, verb: str, value: Phrase) -> Part:
    return Part(subject, predicate(phrase(verb) + value), is_change=True)


def _naming(described: Phrase, name: Phrase, *, is_main: bool = False) -> Part:
    relation = phrase("are called" if "and" in keys(name) else "is called")
    return Part(described, Predicate(relation, bare(name), "call"), is_main)


def _has_changed(subject: Phrase, said: Predicate, has_time: bool) -> Part | None:
    """As in "the rent's gone up to 900", "the party has moved to Friday" and "the router moved to the hall"."""
    if said.verb not in CHANGING or said.negated or is_someone(subject):
        return None
    is_retimed = has_time and not said.object and said.verb != "go"
    is_motion = said.verb in ("move", "go") and not key_at(said.object, 0)[:1].isdigit()
    if is_retimed or (said.link == "to" and not is_motion):
        return _now(subject, "is", said.object)
    return _now(subject, "is in", said.object) if said.link == "to" and said.verb == "move" else None


def is_agent(subject: Phrase) -> bool:
    """The speaker, or the "they" of "they've changed it"."""
    return is_me(subject) or keys(subject) == ("they",)


def _was_changed(subject: Phrase, said: Predicate, has_time: bool) -> Part | None:
    """As in "I changed my pin to 1234" and "I postponed the party to Friday"."""
    words = said.object
    if said.verb not in KIND.changing or said.tense != "past" or said.link or not words or not is_agent(subject):
        return None
    to = first_of(words, {"to"})
    is_retimed = has_time and to == len(words) and said.verb in RETIMING
    has_new_value = 0 < to < len(words) - 1 and said.verb not in KIND.shifting
    if not is_me(subject) and words[0].key not in DEFINITE - {"their"}:
        return None  # "they changed jobs" is about them
    thing = words[:to] if words[0].key in DEFINITE else phrase("my") + words[:to]
    return _now(thing, "is", words[to + 1 :]) if is_retimed or has_new_value else None


def _repriced(subject: Phrase, said: Predicate) -> Part | None:
    """As in "they've put the rent up to 875"."""
    words, to = said.object, first_of(said.object, {"to"})
    if said.verb not in KIND.repricing or said.tense != "past" or said.negated or keys(subject) != ("they",):
        return None
    thing = words[: to - (key_at(words, to - 1) in ("up", "down"))]
    is_a_figure = any(map(str.isdigit, key_at(words, to + 1)))
    return _now(thing, "is", words[to + 1 :]) if is_a_figure and key_at(thing, 0) in DEFINITE - {"their"} else None


def _succeeds(subject: Phrase, said: Predicate) -> Part | None:
    """As in "Jo has taken over as my manager"."""
    is_taking_over = said.verb == "become" or (said.verb == "take" and said.link == "as")
    part = _reversed(subject, predicate(phrase("is") + said.object)) if is_taking_over and not said.negated else None
    return part and part._replace(is_change=True)


def _reversed(subject: Phrase, said: Predicate) -> Part | None:
    """What "Declan is my ex" is about is my ex."""
    if said.verb != "be" or said.link or said.negated or subject[0].key in CLOSED or OWNS in subject:
        return None
    role = said.object[:-2] if opens(said.object[-2:], "at work", "at school") else said.object
    if not 0 < len(role) <= LONGEST_ROLE or has_any(role[: find(role, ("in", "law"))], KIND.prepositions):
        return None
    is_owned = role[0].key in KIND.possessives or OWNS in role[:3]
    is_role = is_owned or (role[0].key == "the" and is_being(role[-1].key))
    return Part(role, said._replace(object=subject)) if is_role else None


def _name_of(subject: Phrase, said: Predicate) -> Part | None:
    """Both "my dog's name is Bo" and "the name of my dog is Bo" name the dog."""
    if said.verb != "be" or not said.object or said.negated:
        return None
    if opens(subject[-2:], "'s name", "'s names"):
        return _naming(subject[:-2], said.object, is_main=True)
    if opens(subject, "the name of") and subject[3:]:
        return _naming(subject[3:], said.object, is_main=True)
    return None


def _named_possession(subject: Phrase, said: Predicate) -> list[Part]:
    """As in "I have a dog called Bo" and "I have two sons, Al and Ed"."""
    words = said.object
    if said.verb not in KIND.acquiring or said.negated:
        return []
    cut = next((n for n in range(1, len(words) - 1) if _opens_a_name(words, n)), 0)
    has_comma = key_at(words, cut) == ","
    name = words[cut + has_comma :]
    name = name[1:] if key_at(name, 0) in KIND.naming else name
    thing = words[1:cut] if cut and (words[0].key in CLOSED or words[0].key[0].isdigit()) else words[:cut]
    if not thing or not name or (has_comma and not (is_being(thing[-1].key) and is_name(name[0]))):
        return []
    return [Part(subject, said._replace(object=words[:cut])), _naming(possessive(subject) + thing, name)]


def _opens_a_name(words: Phrase, n: int) -> bool:
    return words[n].key in KIND.naming or words[n].key == "," or (is_being(words[n - 1].key) and is_name(words[n]))


def _with_named_object(subject: Phrase, said: Predicate) -> Iterator[Part]:
    """As in "I saw my friend Jo"."""
    halves = in_apposition(said.object[: first_of(said.object, CLOSED, 1)])
    if halves and is_name(halves[1][0]):
        yield _naming(*halves)
    yield Part(subject, said)
