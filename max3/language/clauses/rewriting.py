"""Bring the many shapes of a clause to one: a subject, then what is said of it."""

import re

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, DEFINITE, DETERMINERS, KIND, PHRASES
from max3.language.clauses.nouns import in_apposition, is_name
from max3.language.clauses.referents import Referents
from max3.language.clauses.tokens import COMMA, Phrase, first_of, has_any, key_at, keys, opens, phrase
from max3.language.clauses.verbs import SURE, find_verb, has_verb, is_past

DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")
LONGEST_ASIDE, LONGEST_PREAMBLE = 5, 3  # words that only set the scene, with a comma after them and without


def in_order(words: Phrase, referents: Referents) -> Phrase:
    while aside := _aside(words):
        words = words[len(aside) + 1 :]
        if aside[0].key in DEFINITE:  # "my passport, it's in the desk"
            referents.mention(aside)
        elif aside[0].key in KIND.prepositions:  # "at work, I use a Mac"
            words += aside
    return _uninverted(words) or _after_a_preamble(words) or with_speaker(words)


def _aside(words: Phrase) -> Phrase:
    """What stands before the comma in "funny thing, I passed", but not in "my brother, Al, is a vet"."""
    if COMMA not in words[: LONGEST_ASIDE + 1]:
        return ()
    aside, rest = words[: words.index(COMMA)], words[words.index(COMMA) + 1 :]
    if not aside or find_verb(aside) or is_name(aside[-1]):
        return ()
    if (found := find_verb(words)) and in_apposition(words[: found.at]):
        return ()
    return aside if (found := find_verb(rest)) and not has_any(rest[: found.at], {",", "and"}) else ()


def _uninverted(words: Phrase) -> Phrase:
    """Empty unless the subject is out of its place. Any time has been taken out by now."""
    if opens(words, "there 's", "there is", "there are"):  # "there's a key under the mat"
        place = first_of(words, KIND.places, 3)
        return words[2:place] + phrase("are" if words[1].key == "are" else "is") + words[place:]
    if opens(words, "it 's", "it is") and len(words) > 3 and words[-1].key in KIND.annual:  # "it's Jo's birthday"
        return words[2:] + phrase("is")
    if opens(words, "is", "was"):  # "tomorrow is my exam"
        return words[1:] + words[:1]
    if opens(words, "home is", "home for me is"):
        return phrase("my home") + words[first_of(words, {"is"}) :]
    if opens(words, "call me"):
        return phrase("my name is") + words[2:]
    if opens(words, "i am called"):
        return phrase("my name is") + words[3:]
    if opens(words, "me and") and (found := find_verb(words)):
        return words[2 : found.at] + phrase("and I") + words[found.at :]
    return ()


def _after_a_preamble(words: Phrase) -> Phrase:
    """The clause in "small victory I passed". Empty if there is no such preamble."""
    start = first_of(words, {"i", "we", "my", "our"}, 1)
    if start > LONGEST_PREAMBLE or has_any(words[:start], CLOSED) or is_past(key_at(words, 0)):
        return ()
    return words[start:] if find_verb(words[start:]) and not find_verb(words[: start + 1]) else ()


def without_purpose(words: Phrase) -> Phrase:
    """The clause in "just so I don't lose them the tickets are in the atlas"."""
    if any(keys(words[: len(purpose)]) == purpose for purpose in PHRASES.purposes):
        starts = (n for n in range(LONGEST_PREAMBLE, min(len(words), 3 * LONGEST_ASIDE)) if words[n].key in DEFINITE)
        return next(
            (words[n:] for n in starts if words[n - 1].key not in KIND.prepositions and has_verb(words[n:])), words
        )
    return words


def with_month(words: Phrase) -> Phrase:
    """In "from the 10th to the 17th of April", the 10th is April's too."""
    for n in range(1, len(words) - 4):
        is_range = words[n].key in ("to", "until", "till") and words[n + 1].key == "the" and words[n + 3].key == "of"
        days = (DAY.fullmatch(words[n - 1].key), DAY.fullmatch(words[n + 2].key)) if is_range else (None, None)
        if days[0] and days[1] and int(days[0][1]) < int(days[1][1]):
            return words[:n] + words[n + 3 : n + 5] + words[n:]
    return words


def with_speaker(words: Phrase) -> Phrase:
    """People drop "I": "parked on level 4", "flying to Oslo"."""
    first, second = key_at(words, 0), key_at(words, 1)
    if not second or first in CLOSED or second in AUXILIARIES:
        return words
    if first == "new" and second in ("address", "number", "email", "postcode") and key_at(words, 2) == "is":
        return phrase("my") + words
    if first == "just" and is_past(second):
        return phrase("I") + words
    is_verb = lexicon.is_mostly(first, "verb") or second in DETERMINERS
    if is_verb and is_past(first) and not _opens_a_subject(words):
        is_having = first == "got" and second not in KIND.prepositions and not is_past(second)
        return phrase("I have got" if is_having else f"I {first}") + words[1:]
    is_doing = is_verb and first.endswith("ing") and second in CLOSED and not has_any(words, AUXILIARIES)
    return phrase("I am") + words if is_doing or opens(words, "allergic to") else words


def _opens_a_subject(words: Phrase) -> bool:
    """As the participle does in "frozen peas are in the drawer"."""
    if words[1].key in CLOSED or words[1].key[0].isdigit():
        return False
    return (found := find_verb(words)) is not None and found.score >= SURE
