"""Turn "and my passport?" into a whole question, by way of the last one."""

from datetime import datetime

from max3.language.clauses import AUXILIARIES, CLOSED, DETERMINERS, PHRASES, WH
from max3.language.clauses.dating import dated
from max3.language.clauses.nouns import is_me, is_someone
from max3.language.clauses.questions import query
from max3.language.clauses.tokens import OWNS, Phrase, after, bare, find, first_of, key_at, keys, opens, phrase, tokens

PASTS = {"do": "did", "does": "did", "is": "was", "'s": "was", "are": "were", "am": "was"}
PRESENTS = {"did": "do", "was": "is", "were": "are"}
AS_SUBJECT = {"mine": phrase("my"), "me": phrase("I")}


def completions(text: str, words: Phrase, last: Phrase, now: datetime) -> list[Phrase]:
    """The likeliest first. `words` are the text's core."""
    fragment = after(words, PHRASES.leads)
    if last and keys(bare(after(tokens(text), PHRASES.leads))) in (("now",), ("nowadays",), ("these", "days")):
        return [_in_the_present(dated(last, now, "past").rest)]
    if not fragment:
        return []
    first = fragment[0].key
    if len(fragment) == 1 and first in WH and key_at(last, 0) in WH:  # "when?"
        return [fragment + last[1:]]
    if not last or first in WH or first in AUXILIARIES:
        return [fragment, *_opened(fragment)]
    timeless = dated(last, now, "past").rest
    timeless = timeless[: find(timeless, ["before"]) or len(timeless)]
    if first == "before":  # "and before that?"
        return [_in_the_past(timeless) + (fragment[:1] if keys(fragment[1:]) in (("it",), ("then",)) else fragment)]
    if not dated(fragment, now, "past").rest:  # "and in 2019?"
        return [_in_the_past(timeless) + fragment, timeless + fragment]
    is_led = fragment != words or "and" in keys(tokens(text)[:2])
    return [*_with_subject(last, fragment, now), fragment] if is_led else [fragment]


def _opened(words: Phrase) -> list[Phrase]:
    """To ask "is anyone coming" is to ask who is, and "is there any food I hate" to ask which."""
    if words[0].key in AUXILIARIES and key_at(words, 1) in ("anyone", "anybody") and words[2:]:
        return [phrase("who") + words[:1] + words[2:]]
    if opens(words, "is there anything", "is there any", "are there any") and "i" in keys(words[3:5]):
        at = keys(words).index("i")
        helper = words[at + 1 : at + 2] if key_at(words, at + 1) in AUXILIARIES else ()
        return [phrase("what") + words[3:at] + (helper or phrase("do")) + phrase("I") + words[at + 1 + len(helper) :]]
    return []


def _in_the_past(words: Phrase) -> Phrase:
    for n in (1, 2):
        if key_at(words, n) in PASTS and words[n - 1].key in WH:
            return words[:n] + phrase(PASTS[words[n].key]) + words[n + 1 :]
    return words


def _in_the_present(words: Phrase) -> Phrase:
    words = words[: find(words, ["before"]) or len(words)]
    return tuple(phrase(PRESENTS[word.key])[0] if word.key in PRESENTS else word for word in words)


def _with_subject(last: Phrase, fragment: Phrase, now: datetime) -> list[Phrase]:
    subject = query(last, now).subject
    start = find(last, keys(subject)) if subject else None
    if start is None:
        return []
    head, subject, tail = last[:start], last[start : start + len(subject)], last[start + len(subject) :]
    fragment = AS_SUBJECT.get(" ".join(keys(fragment)), fragment)
    owned = subject[subject.index(OWNS) + 1 :] if OWNS in subject else subject[1:]
    if fragment[-1] == OWNS or keys(fragment) == ("my",):  # "and my mum's?"
        return [head + fragment + owned + tail]
    if is_me(subject) and not is_someone(fragment):  # "where did I put the key", "and the passport?"
        thing = first_of(last, DETERMINERS, start + len(subject))
        return [last[: min(thing, len(last) - 1)] + fragment]
    subjects = [fragment, *_variants(subject, fragment)]
    if is_someone(fragment) and not is_someone(subject):  # "when is my birthday", "and Jo?"
        subjects.insert(0, (*fragment, OWNS, *owned))
    return [head + new + tail for new in subjects]


def _variants(subject: Phrase, fragment: Phrase) -> list[Phrase]:
    """After "the gym code", "the work one" is the work code, and "address" is the gym address."""
    is_bare = fragment[0].key not in CLOSED
    if fragment[-1].key == "one":
        return [(subject[:1] if is_bare else ()) + fragment[:-1] + subject[-1:]]
    return [subject[:-1] + fragment] if is_bare else []
