"""Turn "and my passport?" into a whole question, by way of the last one."""

from datetime import datetime

from max3.language.clauses import AUXILIARIES, CLOSED, KIND, WH
from max3.language.clauses.dating import dated
from max3.language.clauses.nouns import ME, is_someone
from max3.language.clauses.questions import query
from max3.language.clauses.tokens import OWNS, Phrase, after, find, keys, phrase, tokens

LEADS = [("what", "about"), ("how", "about"), ("and",)]


def completions(text: str, words: Phrase, last: Phrase, now: datetime) -> list[Phrase]:
    """The likeliest first. `words` are the text's core."""
    fragment = after(words, LEADS)
    is_lead = fragment != words or "and" in keys(tokens(text)[:2])
    if not fragment:
        return []
    if fragment[0].key in WH | AUXILIARIES:
        is_bare = (
            last
            and len(fragment) < 3
            and fragment[0].key in WH
            and CLOSED.issuperset(keys(fragment)[:1])
            and len(fragment) == 1
        )
        return [fragment + last[1:]] if is_bare and last[0].key in WH else [fragment]
    if not last:
        return [fragment]
    timeless = dated(last, now, "past").rest
    timeless = timeless[: find(timeless, ["before"]) or len(timeless)]
    if fragment[0].key == "before":
        return [(*_in_the_past(timeless), *(fragment[:1] if keys(fragment[1:]) in (("it",), ("then",)) else fragment))]
    if not dated(fragment, now, "past").rest:
        return [_in_the_past(timeless) + fragment, timeless + fragment]
    return [*_with_subject(last, fragment, now), fragment] if is_lead else [fragment]


def _in_the_past(words: Phrase) -> Phrase:
    past = {"do": "did", "does": "did", "is": "was", "'s": "was", "are": "were", "am": "was"}
    return tuple(
        phrase(past[word.key])[0] if n < 3 and word.key in past and words[n - 1].key in WH else word
        for n, word in enumerate(words)
    )


def _with_subject(last: Phrase, fragment: Phrase, now: datetime) -> list[Phrase]:
    asked, said = query(last, now), keys(last)
    start = find(last, keys(asked.subject)) if asked.subject else None
    if start is None:
        return []
    end = start + len(asked.subject)
    fragment = (
        phrase("my") + (OWNS,) * 0
        if keys(fragment) == ("mine",)
        else phrase("I")
        if keys(fragment) == ("me",)
        else fragment
    )
    owned = start + said[start:end].index("'s") + 1 if OWNS in asked.subject else start + 1
    if fragment[-1] == OWNS or keys(fragment) == ("my",):  # "and my mum's?"
        return [last[:start] + fragment + last[owned:]]
    found = [last[:start] + fragment + last[end:]]
    if is_someone(fragment) and not is_someone(asked.subject):
        found.insert(0, (*last[:start], *fragment, OWNS, *last[owned:]))
    thing = next((n for n in range(end, len(said)) if said[n] in KIND.possessives | KIND.determiners), None)
    if asked.chain == (ME,) and not is_someone(fragment):  # "where did I put the key", "and the passport?"
        return [last[:thing] + fragment if thing else last[:-1] + fragment]
    if fragment[-1].key == "one" or fragment[0].key not in CLOSED:  # "the gym code", "and the work one?"
        lead = last[start : start + 1] * (fragment[0].key not in CLOSED)
        found.append(
            last[:start] + lead + fragment[:-1] + last[end - 1 :]
            if fragment[-1].key == "one"
            else last[:start] + last[start : end - 1] + fragment + last[end:]
        )
    return found
