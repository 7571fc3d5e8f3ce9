"""Several facts in one breath, one clause each."""

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, KIND, PHRASES
from max3.language.clauses.nouns import is_name
from max3.language.clauses.tokens import COMMA, STOP, Phrase, Word, after, bare, keys
from max3.language.clauses.verbs import find_verb, is_past
from max3.language.words import CLASS, stem

SAME_SUBJECT, LAST_NAMED = Word("", "<same>"), Word("", "<last>")  # stand in for a subject that wasn't repeated
CLEARLY = 2.2  # how sure a verb must be to open a clause of its own
RUN_ONS = KIND.subjects | {"his", "her", "their", "my", "our"}


def clauses(words: Phrase) -> list[Phrase]:
    found: list[Phrase] = []
    lead: Phrase = ()
    start = 0
    for n, word in enumerate(words):
        so_far = after(lead + words[start:n], PHRASES.openers)
        if n < start or not so_far:
            continue
        if word == STOP:
            found.append(lead + words[start:n])
            lead, start = (), n + 1
        elif word.key == "who" and not _is_whole(so_far) and (end := _relative_end(words, n)):
            found += [(*bare(lead + words[start:n]), *words[n + 1 : end])]  # "Jo, who lives in Hull, is a vet"
            lead, start = (SAME_SUBJECT,), end + 1
        elif _may_part(words, n) and _is_whole(so_far) and (opening := _opening(words, n, so_far)):
            found.append(lead + words[start:n])
            lead, start = opening
    found.append(lead + words[start:])
    return [clause for clause in map(bare, found) if clause and clause != (SAME_SUBJECT,)]


def with_subject(words: Phrase) -> Phrase:
    return (Word("she", "she"), *words[1:]) if words[:1] in ((SAME_SUBJECT,), (LAST_NAMED,)) else words


def _relative_end(words: Phrase, n: int) -> int | None:
    return words.index(COMMA, n) if COMMA in words[n:] and words[n - 1] == COMMA else None


def _may_part(words: Phrase, n: int) -> bool:
    key = words[n].key
    return key in KIND.joiners or key in (",", "who") or key in RUN_ONS


def _is_whole(words: Phrase) -> bool:
    found = find_verb(with_subject(words))
    last = words[-1].key
    return (
        bool(found)
        and last not in CLOSED - {"it", "them", "him", "her", "me", "there", "that", "may", ","}
        and (last not in CLASS.reporting | {"sure", "called", "means", "says", "thinks"})
    )


def _opening(words: Phrase, n: int, so_far: Phrase) -> tuple[Phrase, int] | None:
    """If a clause begins here: what to put before it, and where its own words start."""
    key, start = words[n].key, n
    while start < len(words) and words[start].key in KIND.joiners | {",", "now"}:
        start += 1
    rest = words[start : next((m for m in range(start, len(words)) if words[m] == STOP), None)]
    said = keys(rest)
    if len(rest) < 2:
        return None
    if said[0] == "who":
        return ((LAST_NAMED,), start + 1) if _is_finite(rest[1:], so_far) else None
    found = find_verb(rest)
    subject = said[: found[0]] if found else ()
    if start == n:  # no word or mark between them
        is_possessive = key in KIND.possessives and words[n - 1].key not in CLOSED
        is_pronoun = (
            key in KIND.subjects and len(subject) == 1 and (key not in ("i", "we") or not _ends_with_a_thing(so_far))
        )
        is_clause = found and found[1] >= CLEARLY and (is_pronoun or (is_possessive and said[found[0]] in ("is", "'s")))
        return ((), n) if is_clause and len(so_far) > 2 and (is_pronoun or subject[1:]) else None
    if _is_finite(rest, so_far) and said[1] != "'s":
        return (SAME_SUBJECT,), start
    if (
        said[1:3] in (("'s", "is"), ("'s", "was"))
        or said[:2] == ("mine", "is")
        or (said[:3:2] == ("my", "'s") and said[3:4] == ("is",))
    ):
        return (), start
    if subject[1:2] == ("and",) and key == "," and not is_name(rest[0]):
        return None
    return (
        ((), start)
        if found
        and found[1] >= CLEARLY
        and {",", "but"}.isdisjoint(subject)
        and subject.count("and") <= (subject[-1] == "i" and len(subject) < 5 and said[0] not in ("a", "an"))
        else None
    )


def _ends_with_a_thing(words: Phrase) -> bool:
    """Then "I" may go on about it: "the book I borrowed"."""
    return (
        not is_name(words[-1])
        and not words[-1].key[0:1].isdigit()
        and not KIND.determiners.isdisjoint(keys(words[-3:-1]))
    )


def _is_finite(words: Phrase, so_far: Phrase) -> bool:
    """Whether these open with a verb that shares the subject before: "…and works at Acme"."""
    said = [key for key in keys(words) if key not in KIND.adverbs]
    if len(said) < 2:
        return False
    key = said[0]
    if key in AUXILIARIES - {"will", "may"} or key == "'s":
        return True
    if key in CLOSED or said[1] in AUXILIARIES or said[1] in ("and", ",", "'s"):
        return False
    agrees = is_past(key) or key.endswith("s") != (so_far[0].key in ("i", "we", "they"))
    is_verb = lexicon.share(key, "verb") > 0.75 or stem(key) in {
        stem(verb) for verb in ("live", "work", "love", "play", "drive", "hate")
    }
    return agrees and is_verb and not key.endswith("ing") and not words[0].text[:1].isupper()
