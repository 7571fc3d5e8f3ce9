"""Find a clause's verb, and with it the end of the subject."""

from typing import NamedTuple

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, DETERMINERS, KIND
from max3.language.clauses.nouns import is_being, is_name, is_plain
from max3.language.clauses.tokens import Phrase, key_at, keys

LONGEST_SUBJECT = 12  # words
# How sure it is that a word is the verb. The search stops at one that is nearly certain.
PLAUSIBLE, CLEAR, LIKELY, SURE, NEARLY_CERTAIN, CERTAIN = 1.0, 2.0, 2.3, 2.5, 2.8, 3.0
# What counts for and against an ordinary word that agrees with its subject.
AGREES, BY_USE, BY_CONTEXT, LIKE_A_NOUN, AFTER_A_PLURAL = 1.1, 1.6, 0.9, -2.0, -0.3
LATER = 0.01  # for each word before it: of two doubtful "'s", the first is the possessive

FINITE = AUXILIARIES - {"be", "been", "being", "having"}
LEADS_A_NOUN = (DETERMINERS | KIND.prepositions | {"'s", "and"}) - {"that", "this"}
FOLLOWS_A_NOUN = (CLOSED | {""}) - AUXILIARIES - {"not"}
FOLLOWS_A_POSSESSIVE = AUXILIARIES - {"been", "had", "being", "having"}
OPENS_A_PREDICATE = CLOSED | KIND.adverbs | KIND.naming | {"got"}
OPENS_AN_OBJECT = DETERMINERS | KIND.prepositions | KIND.anaphors | {"me", "us"}


class Verb(NamedTuple):
    at: int  # where the subject ends
    score: float


def is_past(key: str) -> bool:
    if key in AUXILIARIES:
        return key in KIND.past_auxiliaries
    return key in KIND.unchanging_pasts or (lexicon.base_form(key) != key and not key.endswith(("s", "ing")))


def is_base(key: str) -> bool:
    return lexicon.lemma(key, "verb") == key


def has_verb(words: Phrase) -> bool:
    """Whether they are plainly a clause, and not a noun phrase with a word in it that could be a verb."""
    return (found := find_verb(words)) is not None and found.score > CLEAR


def find_verb(words: Phrase) -> Verb | None:
    at, best = 0, 0.0
    for n in range(1, min(len(words), LONGEST_SUBJECT)):
        if _opens_a_relative(words, n):
            if best < CLEAR and (copula := _after_a_relative(words, n)):
                return Verb(copula, CERTAIN)
            break
        if (score := _score(words, n)) > best:
            at, best = n, score
        if best >= NEARLY_CERTAIN:
            break
    if best < PLAUSIBLE:
        return None
    while words[at - 1].key in KIND.adverbs:
        at -= 1
    return Verb(at, best)


def _opens_a_relative(words: Phrase, n: int) -> bool:
    return words[n].key in KIND.subordinators or (words[n].key in ("i", "we") and words[n - 1].key != "and")


def _after_a_relative(words: Phrase, start: int) -> int | None:
    """The "is" of "the man who fixed it is Dave"."""
    if words[0].key not in DETERMINERS:
        return None
    copulas = (n for n in range(start + 2, len(words)) if words[n].key in KIND.copulas)
    return next((n for n in copulas if words[n - 1].key not in ("i", "who", "that")), None)


def _score(words: Phrase, n: int) -> float:
    key, following = words[n].key, key_at(words, n + 1)
    previous = next((word.key for word in reversed(words[:n]) if word.key not in KIND.adverbs), "")
    if not previous or (previous in LEADS_A_NOUN and (previous, key) != ("'s", "is")):
        return 0
    if key in FINITE:
        is_noun = key in ("will", "may", "can") and following in FOLLOWS_A_NOUN | {
            "is",
            "was",
        }  # "a petrol can in the shed"
        return 0 if is_noun or (key == "am" and previous[0].isdigit()) else CERTAIN
    if key == "'s":
        return _score_clitic(words, n, previous)
    if not is_plain(key):
        return 0
    return CERTAIN if previous in KIND.subjects or key in ("got", "gets", "get") else _score_plain(words, n)


def _score_clitic(words: Phrase, n: int, previous: str) -> float:
    """Whether "'s" is a verb, as in "Jo's a vet", and not a possessive, as in "Jo's vet"."""
    following = key_at(words, n + 1)
    if following in FOLLOWS_A_POSSESSIVE:
        return 0  # "Dad's is in June"
    is_naming = previous == "name" or (1 < n == len(words) - 2 and is_name(words[-1]))  # "my vet's Jo"
    if is_naming or following in OPENS_A_PREDICATE or following[:1].isdigit() or previous in CLOSED:
        return CERTAIN
    is_described = following.endswith("ing") or is_past(following) or lexicon.is_mostly(following, "adj")
    return LIKELY if is_described else PLAUSIBLE + LATER * n


def _score_plain(words: Phrase, n: int) -> float:
    key, following = words[n].key, key_at(words, n + 1)
    is_inflected = is_past(key) or (key.endswith("s") and lexicon.base_form(key) != key)
    is_plural = is_base(key) and any(word.endswith("s") or word in ("and", "children") for word in keys(words[:n]))
    if not (is_inflected or is_plural):
        return 0
    takes_object = following in OPENS_AN_OBJECT or following[:1].isdigit() or any(map(is_name, words[n + 1 : n + 2]))
    follows_name = is_name(words[n - 1]) and (n == 1 or is_being(words[n - 2].key))
    verb_follows = following in AUXILIARIES or (is_past(following) and lexicon.is_nearly_always(following, "verb"))
    return (
        AGREES
        + BY_USE * lexicon.share(key, "verb")
        + BY_CONTEXT * (takes_object or follows_name)
        + LIKE_A_NOUN * (verb_follows or following == "of")
        + AFTER_A_PLURAL * is_plural
    )
