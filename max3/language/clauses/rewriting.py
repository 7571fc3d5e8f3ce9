"""Bring the many shapes of a clause to one: a subject, then what is said of it."""

from collections.abc import Iterator
from typing import NamedTuple

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, KIND
from max3.language.clauses.nouns import ME, chain, in_apposition, is_being, is_name, is_someone
from max3.language.clauses.referents import Referents
from max3.language.clauses.tokens import COMMA, OWNS, Phrase, bare, keys, phrase
from max3.language.clauses.verbs import Predicate, find_verb, is_past, predicate

LONGEST_ASIDE = 5  # words before a comma that only set the scene: "funny thing, …"


class Part(NamedTuple):
    subject: Phrase
    said: Predicate
    is_main: bool = True  # if not, it only gives a name
    is_change: bool = False


def with_speaker(words: Phrase) -> Phrase:
    """People drop "I": "parked on level 4"."""
    said = keys(words)
    if len(said) < 2 or said[0] in CLOSED or said[1] in AUXILIARIES:
        return words
    if said[0] == "just" and is_past(said[1]):
        return phrase("I") + words
    is_verb = lexicon.share(said[0], "verb") > 0.5 or said[1] in KIND.possessives | KIND.determiners
    if (
        is_verb
        and is_past(said[0])
        and (said[1] in CLOSED or said[1][0].isdigit() or not (found := find_verb(words)) or found[1] < 2.5)
    ):
        return (
            phrase(
                "I have got"
                if said[0] == "got" and said[1] not in KIND.prepositions and not is_past(said[1])
                else f"I {said[0]}"
            )
            + words[1:]
        )
    is_doing = said[0].endswith("ing") and said[1] in CLOSED and is_verb and AUXILIARIES.isdisjoint(said)
    return phrase("I am") + words if is_doing or said[:2] == ("allergic", "to") else words


def in_order(words: Phrase, referents: Referents) -> Phrase:
    said = keys(words)
    if COMMA in words[: LONGEST_ASIDE + 1] and not in_apposition(words[: (find_verb(words) or (0,))[0]]):
        aside, rest = words[: words.index(COMMA)], words[words.index(COMMA) + 1 :]
        if (
            not find_verb(aside)
            and (found := find_verb(rest))
            and COMMA not in rest[: found[0]]
            and not is_name(aside[-1]) | ("and" in keys(rest[: found[0]]))
        ):
            if aside[0].key in KIND.possessives | {"the"}:
                referents.mention(aside)  # "my passport, it's in the desk"
            return in_order(rest + (aside if aside[0].key in KIND.prepositions else ()), referents)
    if said[:1] == ("there",) and said[1:2] in (("'s",), ("is",), ("are",)):
        place = next((n for n in range(3, len(said)) if said[n] in KIND.places), len(said))
        return words[2:place] + phrase("are" if said[1] == "are" else "is") + words[place:]
    if said[:2] in (("it", "'s"), ("it", "is")) and len(said) > 3 and said[-1] in KIND.annual:
        return words[2:] + phrase("is")  # its time has been taken out
    if said[:1] in (("is",), ("was",)) and words[1:]:  # and here too: "tomorrow is my exam"
        return words[1:] + words[:1]
    if said[:2] == ("call", "me") or said[:3] == ("i", "am", "called"):
        return phrase("my name is") + words[2 + (said[0] == "i") :]
    if said[:2] in (("me", "and"),) and (found := find_verb(words)):
        return words[2 : found[0]] + phrase("and I") + words[found[0] :]
    start = next((n for n in range(1, min(len(said), 4)) if said[n] in ("i", "we", "my", "our")), 0)
    if (
        start
        and said[start - 1] not in CLOSED
        and CLOSED.isdisjoint(said[:start])
        and not find_verb(words[: start + 1])
        and not is_past(said[0])
        and find_verb(words[start:])
    ):
        return words[start:]  # "guess what I passed"
    return with_speaker(words)


def last_named(words: Phrase) -> Phrase:
    """Who "who" means."""
    said = keys(words)
    start = max((n for n, key in enumerate(said) if key in CLOSED - {"'s"} or key in ("called", "named")), default=-1)
    if start >= 0 and said[start] in KIND.possessives | KIND.determiners:
        return phrase("my") + words[start + 1 :] if said[start] in ("a", "an") else words[start:]
    return words[start + 1 :]


def _is(subject: Phrase, verb: str, value: Phrase, *, is_main: bool = True, is_change: bool = False) -> Part:
    return Part(subject, predicate(phrase(verb) + value), is_main, is_change)


def _naming(described: Phrase, name: Phrase, *, is_main: bool = False) -> Part:
    is_several = "and" in keys(name)
    said = Predicate(phrase("are called" if is_several else "is called"), bare(name), "call", "", "present", "", False)
    return Part(described, said, is_main)


def simplified(subject: Phrase, said: Predicate, has_time: bool) -> Iterator[Part]:
    """One clause may also give a name, or say that a value has changed."""
    owner = subject[: subject.index(OWNS)] if OWNS in subject and not in_apposition(subject) else subject
    if halves := in_apposition(owner):
        yield _naming(*halves)
        subject = halves[0] + subject[len(owner) :]
    elif (
        len(subject) == 2
        and subject[0].key in KIND.female | KIND.male
        and subject[0].key not in ("mr", "mrs", "ms", "miss")
        and is_name(subject[1])
    ):
        yield _naming(phrase("my") + subject[:1], subject[1:])  # "uncle Rasheed"
        subject = subject[1:]
    if part := _changed(subject, said, has_time) or _reversed(subject, said) or _name_of(subject, said):
        yield part
    else:
        yield from _with_names(subject, said)


def _changed(subject: Phrase, said: Predicate, has_time: bool) -> Part | None:
    """ "I changed my pin to 1234" and "the rent's gone up to 900" say what something now is."""
    value = keys(said.object)
    if said.verb in KIND.changing | {"go up", "go", "rise", "drop"} and not is_someone(subject) and not said.negated:
        is_move = said.verb in ("move", "go") and not (value and value[0][0].isdigit())
        if (has_time and not value and said.verb != "go") or (said.link == "to" and not is_move):
            return _is(subject, "is", said.object, is_change=True)
        if said.link == "to" and said.verb == "move":
            return _is(subject, "is in", said.object, is_change=True)
    if said.verb in KIND.changing and chain(subject) == (ME,) and not said.link and value and said.tense == "past":
        cut = value.index("to") if "to" in value else len(value)
        thing = said.object[:cut] if value[0] in KIND.possessives | {"the"} else phrase("my") + said.object[:cut]
        is_new_time = (
            has_time and cut == len(value) and said.verb not in ("change", "switch", "update", "reset", "bring", "move")
        )
        if is_new_time or (0 < cut < len(value) - 1 and said.verb not in ("move", "bring", "push", "shift")):
            return _is(thing, "is", said.object[cut + 1 :], is_change=True)
    return None


def _reversed(subject: Phrase, said: Predicate) -> Part | None:
    """ "Declan is my ex" is about my ex."""
    value = said.object
    if (
        said.verb != "be"
        or said.link
        or said.negated
        or not value
        or subject[0].key in KIND.possessives | {"the", "i", "we"}
        or OWNS in subject
    ):
        return None
    value = value[:-2] if keys(value[-2:]) in (("at", "work"), ("at", "school")) else value
    is_owned = value[0].key in KIND.possessives or OWNS in value[:3]
    if (
        (is_owned or (value[0].key == "the" and is_being(value[-1].key)))
        and len(value) < 6
        and subject[0].key not in CLOSED
        and KIND.prepositions.isdisjoint(keys(value))
    ):
        return Part(value, said._replace(object=subject))
    return None


def _name_of(subject: Phrase, said: Predicate) -> Part | None:
    """ "My dog's name is Bo" and "the name of my dog is Bo" name the dog."""
    words = keys(subject)
    if said.verb == "be" and said.object and not said.negated:
        if words[-2:] in (("'s", "name"), ("'s", "names")):
            return _naming(subject[:-2], said.object, is_main=True)
        if words[:3] == ("the", "name", "of") and words[3:]:
            return _naming(subject[3:], said.object, is_main=True)
    return None


def _with_names(subject: Phrase, said: Predicate) -> Iterator[Part]:
    """ "I have a dog called Bo", "I have two sons, Al and Ed" and "I saw my friend Jo" each hold a name."""
    value, words = keys(said.object), said.object
    is_having = said.verb in ("have", "get", "adopt", "own", "buy", "keep") and not said.negated
    cut = next(
        (
            n
            for n in range(1, len(value) - 1)
            if value[n] in ("called", "named", ",") or (is_being(value[n - 1]) and is_name(words[n]))
        ),
        0,
    )
    if is_having and cut and (is_being(value[cut - 1]) or value[cut] != ","):
        name = words[cut + (not is_name(words[cut]) or value[cut] in ("called", "named")) :]
        name = name[1:] if keys(name[:1]) in (("called",), ("named",)) else name
        owner = phrase("my") if chain(subject) == (ME,) else (*subject, OWNS)
        thing = words[value[0] in CLOSED or value[0][0].isdigit() : cut]
        if thing and name and (value[cut] != "," or is_name(name[0])):
            yield Part(subject, said._replace(object=words[:cut]))
            yield _naming(owner + thing, name)
            return
    end = next((n for n in range(1, len(value)) if value[n] in CLOSED), len(value))
    if (halves := in_apposition(words[:end])) and is_name(halves[1][0]):
        yield _naming(*halves)
    yield Part(subject, said)
