"""From a question about someone's life to what an answer must have."""

from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from max3.events.memory import Period
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.dating import dated
from max3.language.clauses.interrogatives import Wants, interrogative
from max3.language.clauses.inversion import Clause, uninverted
from max3.language.clauses.nouns import KIN, ME, Chain, chain, in_apposition, is_a_trait, is_name, is_someone
from max3.language.clauses.tokens import OWNS, Phrase, content, find, has_any, key_at, keys, opens
from max3.language.clauses.verbs import is_past

UNNEEDED = KIND.fillers | KIND.idle | KIND.adverbs | KIND.former
KIN_TITLES = KIN - KIND.honorifics


class Query(NamedTuple):
    wants: Wants
    subject: Phrase  # empty if that is what it asks for
    verb: str
    category: tuple[str, ...]  # "instrument", in "which instrument"
    words: tuple[str, ...]  # the other content words
    said: Phrase
    negated: bool = False
    is_past: bool = False
    is_former: bool = False  # "my old address", "where did I use to live"
    before: tuple[str, ...] = ()  # "before Bristol"
    hints: tuple[str, ...] = ()  # words from around the question, which only decide between answers
    period: Period | None = None
    period_words: tuple[str, ...] = ()

    @property
    def chain(self) -> Chain:
        return chain(self.subject)


def query(words: Phrase, now: datetime) -> Query:
    is_past_tense = has_any(words, KIND.past_signs) or is_past(key_at(words, 1))
    time = dated(words, now, "past" if is_past_tense else "future")
    rest, earlier = _cut_at_before(time.rest, is_past_tense)
    wants, category, rest = interrogative(rest)
    clause = uninverted(rest, wants)
    subject = _by_name(clause.subject)
    is_former = time.bound == "before" or bool(earlier) or _is_former(clause._replace(subject=subject))
    verb, category, rest = _main_verb(clause, category)
    base = lexicon.base_form(verb)
    is_feeling = base in KIND.liking or base in KIND.disliking or (base == "stand" and "not" in keys(words))
    asked = Query(
        wants=wants,
        subject=subject,
        verb="like" if is_feeling else verb,
        category=category,
        words=_needed(content(subject + rest)),
        said=words,
        negated=has_any(words, {"not", "never"}) != (base in KIND.disliking),
        is_past=is_past_tense,
        is_former=is_former,
        before=tuple(key for key in content(earlier) if key not in KIND.fillers),
        period=time.when,
        period_words=content(time.said),
    )
    asked = _about_the_owner(_for_a_job(_for_a_name_or_age(_for_a_place_or_person(asked))))
    return asked._replace(category=tuple(key for key in asked.category if key not in KIND.vague))


def _needed(words: tuple[str, ...]) -> tuple[str, ...]:
    """A word that is mostly filler counts in "my sort code"."""
    pairs = pairwise((*words, ""))
    return tuple(
        key for key, after in pairs if key not in UNNEEDED or (key in KIND.vague and after in KIND.credentials)
    )


def _cut_at_before(words: Phrase, is_past_tense: bool) -> tuple[Phrase, Phrase]:
    """As in "where did I live | before Bristol", but not "what do I take before bed"."""
    at = find(words, ["before"])
    if at and is_past_tense and key_at(words, at + 1) in KIND.subjects and len(words) == at + 3:
        return words[:at], words[at : at + 1]  # "before he retired" names no value
    return (words[:at], words[at:]) if at == 0 or (at and is_past_tense) else (words, ())


def _by_name(subject: Phrase) -> Phrase:
    """Both "uncle Bob" and "my uncle Bob" are Bob."""
    if len(subject) == 2 and subject[0].key in KIN_TITLES:
        return subject[1:]
    halves = in_apposition(subject)
    return halves[1] if halves and is_name(halves[1][0]) else subject


def _is_former(clause: Clause) -> bool:
    is_used_to = opens(clause.rest, "use to") or (clause.verb == "use" and opens(clause.rest, "to"))
    return is_used_to or has_any(clause.subject + clause.rest, KIND.former)


def _main_verb(clause: Clause, category: tuple[str, ...]) -> tuple[str, tuple[str, ...], Phrase]:
    """The verb that carries the meaning, the category, and the words that are left."""
    _, verb, rest = clause
    if verb in KIND.catenatives and opens(rest, "to"):  # "where am I going to stay"
        return key_at(rest, 1), category, rest[2:]
    if verb == "get" and opens(rest, "here", "in", "there") and len(rest) == 1:
        return "arrive", category, ()
    if opens(rest, "to") and len(rest) == 2 and not category:  # "what do I like to drink"
        return verb, keys(rest[1:]), ()
    return "like" if keys(rest) == ("into",) else verb, category, rest


def _for_a_place_or_person(asked: Query) -> Query:
    """As in "which town is my flat in" and "which one is the roofer"."""
    if asked.wants == "who" and len(asked.subject) == 1 and is_a_trait(asked.subject[0]):
        return asked._replace(subject=())
    if asked.wants == "where" and asked.said[-1].key == "from" and not (asked.verb or asked.words):
        return asked._replace(words=("hometown",))  # "where am I from" has no other word to go by
    if asked.verb or len(asked.category) != 1:
        return asked
    if asked.category[0] in KIND.localities and asked.said[-1].key in ("in", "at"):
        return asked._replace(wants="where", category=())
    return asked._replace(wants="who") if asked.category == ("one",) and is_someone(asked.subject) else asked


def _for_a_name_or_age(asked: Query) -> Query:
    """As in "what is my dog called" and "what is Jo's age". A maiden name or a user name is a value like any other."""
    words = asked.words
    is_called = lexicon.base_form(asked.verb) in ("call", "name") and asked.wants in ("what", "how")
    is_plain_name = len(words) > 1 and "name" in (words[0], words[-1]) and ("name",) in asked.chain
    unnamed = tuple(key for key in words if key not in ("name", "names"))
    if is_called or (is_plain_name and asked.wants == "what"):
        return asked._replace(wants="name", verb="", words=unnamed)
    if "names" in words and len(words) > 1:
        return asked._replace(wants="name", words=unnamed)
    if words[-1:] == ("age",) and (len(words) > 1 or ME in asked.chain):
        asked = asked._replace(wants="age", words=words[:-1])
    return asked._replace(words=("age",)) if asked.wants == "age" and not asked.words else asked


def _for_a_job(asked: Query) -> Query:
    """As in "what does Jo do for a living" and "what did I use to be"."""
    named = content(asked.subject)
    asks_what_one_does = asked.wants == "what" and asked.verb != "doing" and lexicon.base_form(asked.verb) == "do"
    is_narrowed = asked.category or asked.period or set(asked.words) - KIND.livelihood - set(named)
    if asks_what_one_does and asked.subject and not is_narrowed:
        return asked._replace(verb="", words=(*named, "job"))
    return asked._replace(words=("job",)) if asked.is_former and not asked.verb and not asked.words else asked


def _about_the_owner(asked: Query) -> Query:
    """A question about "Jo's age" is about Jo."""
    subject = asked.subject
    if asked.wants not in ("name", "age") or not opens(subject[-1:], "name", "names", "age") or len(asked.chain) < 2:
        return asked
    return asked._replace(subject=subject[:-2] if subject[-2:-1] == (OWNS,) else subject[:-1])
