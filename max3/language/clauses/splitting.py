"""Several facts in one breath, one clause each."""

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, KIND, PHRASES
from max3.language.clauses.nouns import is_name
from max3.language.clauses.rewriting import with_speaker
from max3.language.clauses.tokens import (
    COMMA,
    STOP,
    Phrase,
    Word,
    after,
    bare,
    first_of,
    has_any,
    keys,
    opens,
    phrase,
    without,
)
from max3.language.clauses.verbs import find_verb, has_verb, is_past
from max3.language.words import CLASS, stem

SAME_SUBJECT, LAST_NAMED = Word("", "<same>"), Word("", "<last>")  # stand in for a subject that wasn't repeated
STANDS_ALONE = 2.2  # how sure a verb must be to make a clause of its own
LONGEST_PAIR = 4  # words in a subject such as "my wife and I"
JOINERS = KIND.joiners | {",", "now"}
MAY_PART = KIND.joiners | KIND.subjects | {",", "who", "his", "her", "their", "my", "our"}
NEVER_LAST = (CLOSED - KIND.closing - {","}) | CLASS.reporting | KIND.awaiting
ALWAYS_VERBS = (AUXILIARIES - {"will", "may"}) | {"'s"}
NEVER_AFTER_A_VERB = AUXILIARIES | {"and", ",", "'s"}
HABITS = frozenset(map(stem, KIND.habits))


def clauses(words: Phrase) -> list[Phrase]:
    found: list[Phrase] = []
    lead: Phrase = ()
    start = 0
    for n, word in enumerate(words):
        if n < start or (word != STOP and word.key not in MAY_PART):
            continue
        clause = lead + words[start:n]
        if not (so_far := after(clause, PHRASES.openers)):
            continue
        if word == STOP:
            found.append(clause)
            lead, start = (), n + 1
        elif _is_whole(so_far) or (word == COMMA and _is_whole_at_a_pause(so_far)):
            if opening := _opening(words, n, so_far):
                found.append(clause)
                lead, start = opening
        elif word.key == "who" and words[n - 1] == COMMA and COMMA in words[n:]:  # "Jo, who lives in Hull, is a vet"
            end = words.index(COMMA, n)
            found.append(bare(clause) + words[n + 1 : end])
            lead, start = (SAME_SUBJECT,), end + 1
    found.append(lead + words[start:])
    return [clause for clause in map(bare, found) if clause and clause != (SAME_SUBJECT,)]


def _is_whole(words: Phrase) -> bool:
    if words[-1].key in NEVER_LAST:
        return False
    return bool(find_verb(phrase("she") + words[1:] if words[0] in (SAME_SUBJECT, LAST_NAMED) else words))


def _is_whole_at_a_pause(words: Phrase) -> bool:
    """As in "traded the car in, …" and "Jo and I fell out, …"."""
    is_phrasal = words[-1].key in KIND.particles and has_verb(words)
    return is_phrasal or (is_past(words[0].key) and with_speaker(words) != words)


def _opening(words: Phrase, n: int, so_far: Phrase) -> tuple[Phrase, int] | None:
    """If a clause begins here: what to put before it, and where its own words start."""
    start = next((m for m in range(n, len(words)) if words[m].key not in JOINERS), len(words))
    rest = words[start : first_of(words, {"."}, start)]
    if len(rest) < 2:
        return None
    if rest[0].key == "who":
        return ((LAST_NAMED,), start + 1) if _shares_a_subject(rest[1:], so_far) else None
    if start == n:
        return ((), n) if _runs_on(rest, so_far, words[n - 1]) else None
    if _shares_a_subject(rest, so_far) and rest[1].key != "'s":
        return (SAME_SUBJECT,), start
    return ((), start) if _drops_its_noun(rest) or _has_own_subject(rest, words[n]) else None


def _subject(words: Phrase) -> Phrase:
    """Empty unless they are a clause."""
    found = find_verb(words)
    return words[: found.at] if found and found.score >= STANDS_ALONE else ()


def _runs_on(words: Phrase, so_far: Phrase, previous: Word) -> bool:
    """With no word or mark before it: "I have a dog he is ten", "I have a dog his name is Bo"."""
    subject, first = _subject(words), words[0].key
    if not subject or len(so_far) <= 2:
        return False
    if keys(so_far[-2:]) in (("is", "that"), ("was", "that")):  # "my secret is that I broke it"
        return False
    if first in KIND.subjects:
        return len(subject) == 1 and not (first in ("i", "we") and _ends_with_a_thing(so_far))
    return previous.key not in CLOSED and len(subject) > 1 and words[len(subject)].key in ("is", "'s")


def _ends_with_a_thing(words: Phrase) -> bool:
    """Then "I" may go on about it: "the book I borrowed"."""
    return has_any(words[-3:-1], KIND.determiners) and not is_name(words[-1]) and not words[-1].key[:1].isdigit()


def _drops_its_noun(words: Phrase) -> bool:
    """As in "mine is in May", "Dad's is in June" and "my mum's is in July"."""
    is_mine = opens(words, "mine is") or (words[0].key == "my" and opens(words[2:], "'s is"))
    return is_mine or opens(words[1:], "'s is", "'s was")


def _has_own_subject(words: Phrase, joiner: Word) -> bool:
    """A subject with "and" in it is more likely the end of a list, unless it is like "Jo and I"."""
    subject = keys(_subject(words))
    if not subject or "," in subject or "but" in subject:
        return False
    if "and" not in subject:
        return True
    is_listed = joiner == COMMA and subject[1:2] == ("and",) and not is_name(words[0])
    is_pair = subject.count("and") == 1 and subject[-1] == "i" and len(subject) <= LONGEST_PAIR
    return is_pair and not is_listed and subject[0] not in KIND.indefinite


def _shares_a_subject(words: Phrase, so_far: Phrase) -> bool:
    """Whether these open with a verb that agrees with the subject before: "…and works at Acme"."""
    said = keys(without(words, KIND.adverbs))
    if len(said) < 2:
        return False
    key, following = said[:2]
    if key in ALWAYS_VERBS:
        return True
    if key in CLOSED or following in NEVER_AFTER_A_VERB or key.endswith("ing") or words[0].text[:1].isupper():
        return False
    agrees = is_past(key) or key.endswith("s") != (so_far[0].key in ("i", "we", "they"))
    return agrees and (lexicon.is_nearly_always(key, "verb") or stem(key) in HABITS)
