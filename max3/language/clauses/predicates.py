"""What is said of a subject: its verbs, their tense and aspect, and the object."""

from typing import Literal, NamedTuple

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, DETERMINERS, KIND, PHRASES
from max3.language.clauses.tokens import Phrase, has_any, is_content, key_at, phrase
from max3.language.clauses.verbs import is_base, is_past

Tense = Literal["past", "present", "future"]
Aspect = Literal["", "began", "ended", "former", "ongoing"]  # "former" is "used to"
TAKES_A_BASE = KIND.do | KIND.modals
PHASES = KIND.beginning | KIND.ending
FOLLOWS_AN_ADJECTIVE = (KIND.prepositions - KIND.places) | {"on", "in"}


class Predicate(NamedTuple):
    relation: Phrase  # "doesn't work at", "is allergic to"
    object: Phrase
    verb: str  # the word that carries its meaning, in its dictionary form: "work", "allergic"
    link: str = ""  # its preposition
    tense: Tense = "present"
    aspect: Aspect = ""
    negated: bool = False


def predicate(words: Phrase) -> Predicate:
    """`words` begin where the subject ends."""
    words = _with_full_verb(words)
    verbs, aspect, end = _verb_group(words)
    last = verbs[-1] if verbs else ""
    verb = "have" if last == "got" and verbs[0] in KIND.have else lexicon.base_form(last)
    verb, end = _with_complement(verb, words, end)
    link = words[end].key if key_at(words, end) in KIND.prepositions and key_at(words, end + 1) else ""
    end += bool(link)
    if not aspect and last.endswith("ing"):
        aspect = "ongoing"
    negated = has_any(words[:end], KIND.negations)
    return Predicate(words[:end], words[end:], verb, link, _tense(verbs, verb), aspect, negated)


def _with_full_verb(words: Phrase) -> Phrase:
    """With its "'s" as "is" or "has"."""
    if key_at(words, 0) != "'s":
        return words
    rest = words[next((n for n in range(1, len(words)) if words[n].key not in KIND.adverbs), len(words)) :]
    verb = key_at(rest, 0)
    has_object = is_past(verb) and verb not in KIND.naming and key_at(rest, 1) in DETERMINERS  # "Jo's sold her car"
    return phrase("has" if verb in KIND.perfects or has_object else "is") + words[1:]


def _verb_group(words: Phrase) -> tuple[list[str], Aspect, int]:
    """The verbs of "has just started learning", the aspect that they give, and where they end."""
    verbs: list[str] = []
    aspect: Aspect = ""
    n = 0
    while n < len(words):
        key, following, last = words[n].key, key_at(words, n + 1), verbs[-1] if verbs else ""
        base = lexicon.base_form(last)
        if key in KIND.adverbs and (not last or last in AUXILIARIES) and (key != "no" or following == "longer"):
            pass
        elif not last or (_helps(last, key, following) and not (last in KIND.be and key in KIND.named_pasts)):
            verbs.append(key)
        elif key == "to" and _leads_on(last, following):
            aspect = "former" if last == "used" else "began" if base in KIND.beginning else aspect
            verbs.append(following)
            n += 1
        elif (base in PHASES or words[n - 1].key == "up") and _is_participle(key):
            aspect = "began" if base in KIND.beginning else "ended"
            verbs.append(key)
        elif not (base == "give" and key == "up" and following.endswith("ing")):
            break
        n += 1
    return verbs, aspect, n


def _can_be_verb(key: str) -> bool:
    return bool(lexicon.lemma(key, "verb")) and (key not in CLOSED or key in AUXILIARIES)


def _is_participle(key: str) -> bool:
    return _can_be_verb(key) and (key == "been" or (key.endswith("ing") and not is_base(key)))


def _helps(helper: str, key: str, following: str) -> bool:
    """Whether they make one verb: "will go", "has gone", "is going", "got married"."""
    if lexicon.base_form(helper) == "get":
        return is_past(key)
    if helper not in AUXILIARIES or not _can_be_verb(key):
        return False
    if helper in TAKES_A_BASE:
        return is_base(key)
    if helper in KIND.have:  # "has painted it", but "has painted walls"
        return is_past(key) and (lexicon.is_mostly(key, "verb") or following in CLOSED)
    return _is_participle(key) or is_past(key)


def _leads_on(verb: str, key: str) -> bool:
    """As in "used to live" and "going to move", but not "going to school"."""
    may_lead = verb == "going" or lexicon.base_form(verb) in KIND.beginning
    return _can_be_verb(key) and is_base(key) and (verb == "used" or (may_lead and lexicon.is_mostly(key, "verb")))


def _with_complement(verb: str, words: Phrase, n: int) -> tuple[str, int]:
    """Take in the adjective of "is allergic to", or the particle of "grew up in" and "moved back to"."""
    key, following = key_at(words, n), key_at(words, n + 1)
    if verb == "be":
        is_adjective = is_content(key) and lexicon.is_mostly(key, "adj")
        return (key, n + 1) if is_adjective and following in FOLLOWS_AN_ADJECTIVE and words[n + 2 :] else (verb, n)
    if (verb, key) in PHRASES.phrasal_verbs or (key == "up" and following in KIND.prepositions):
        return f"{verb} {key}", n + 1
    return verb, n + (key in KIND.particles and following in KIND.prepositions)


def _tense(verbs: list[str], meaning: str) -> Tense:
    if "will" in verbs or (len(verbs) > 2 and verbs[1] == "going"):
        return "future"
    if not verbs:
        return "present"
    is_perfect = verbs[0] in KIND.have and is_past(verbs[-1]) and meaning != "have"
    return "past" if is_perfect or is_past(verbs[0]) else "present"
