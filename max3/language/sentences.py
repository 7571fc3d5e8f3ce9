"""What a sentence's own shape says: whether it asks, orders or tells."""

from itertools import pairwise

from max3.language import load
from max3.language.frames import CUES, RANKING, VOCABULARY
from max3.language.lexicon import is_word, lemma, share
from max3.language.words import CLASS, FUNCTION_WORDS, UNSPACED, Words, stem, words_of

_WORDS = load("talk")["words"]
EMPTY, FOREIGN, FOREIGN_WH = (frozenset(words_of(_WORDS[name])) for name in ("empty", "foreign", "foreign_wh"))
VERB_STEMS = frozenset(map(stem, CLASS.verbs))
# A sentence that stops at one of these is waiting for MAX to finish it.
DANGLING = CLASS.articles | CLASS.prepositions | CLASS.auxiliaries | {"called", "known", "because", "that", "be"}
OPENING_CUES = (CUES | RANKING.more | RANKING.less) - {"people", "some", "few", "call", "next", "pay"}
BE = ("is", "are", "was", "were", "has")
SUBJECT_PRONOUNS = ("he", "she", "they", "it", "there", "hes", "shes", "theyre", "his", "her", "its", "their", "theres")
PEOPLE = frozenset({"he", "she", "they", "hes", "shes", "theyre", "him", "her", "them"})
SPEAKERS = ("i", "im", "ive", "we", "weve", "ill", "id")
FRAMING = (
    "when",
    "whenever",
    "since",
    "after",
    "before",
    "while",
    "thanks",
    "because",
    "on",
    "at",
    "to",
    "luckily",
    "sadly",
)
NEGATED = frozenset({"wont", "cant", "dont", "won", "don", "hasnt", "wasnt"})
OBJECTS = (
    CLASS.articles | CLASS.possessives | {"me", "us", "it", "them", "this", "that", "up", "down", "off", "out", "all"}
)
SHORT_STATEMENT, LONGEST_IMPERSONAL, LONGEST_SUBJECT = 5, 14, 6  # words
SHORTEST_UNSPACED = 4  # characters
SAME_IN_THE_PAST = ("cut", "hit", "hurt", "quit", "love", "hate", "need", "fell", "saw", "found", "lost", "left")
MOSTLY, SOMETIMES = 0.5, 0.1  # of a word's uses


def opens_with_a_name(words: Words) -> bool:
    """Its first word only looks like a verb: "Will lives in Leeds", "book club is on Monday"."""
    if len(words) < 3 or words[0] not in CLASS.commands | {"will", "may", "name", "list", "note"}:
        return False
    if words[:2] == ("call", "with"):
        return any(map(is_verb, words[2:]))
    if words[0] in ("will", "may", "mark") and (is_verb(words[1]) or words[1] in ("s", "and")):
        return True
    subject = next(
        (
            n
            for n, word in enumerate(words[1:-1][:3], 1)
            if word in BE or (word == "s" and words[n + 1] in CLASS.places)
        ),
        0,
    )
    return bool(subject) and FUNCTION_WORDS.isdisjoint(words[1:subject]) and (subject < 3 or _is_noun(words[0]))


def _is_noun(word: str) -> bool:
    return share(word, "noun") > MOSTLY and word not in ("text", "email", "message", "google", "tweet", "post")


def is_order(words: Words) -> bool:
    if words[0] in CLASS.commands or words[:2] in (("don", "t"), ("do", "not")) or words[0] == "dont":
        return True
    is_bare_verb = words[0] not in FUNCTION_WORDS and lemma(words[0], "verb") == words[0]
    return bool(words[1:]) and words[1] in OBJECTS and is_bare_verb and words[0] not in SAME_IN_THE_PAST


def is_question(words: Words) -> bool:
    if words[0] in ("and", "or") and words[1:]:
        return is_question(words[1:])
    if _ends_with_a_tag(words) or (words[0] in CLASS.auxiliaries and not _lacks_its_subject(words)):
        return True
    if words[0] in FOREIGN_WH and not is_word(words[0]):
        return True
    if words[1:] and words[0] in OPENING_CUES and words[1] in VOCABULARY and set(BE).isdisjoint(words):
        return True  # "population of Florida", "most populous country", "languages spoken in Kenya"
    if words[0] in CLASS.wh:
        return not (words[0] in ("when", "whenever") and words[1:2] in (("i",), ("we",)))
    for n, word in enumerate(words):
        if words[n - 1] in ("mr", "mrs", "ms", "dr", "doctor"):
            continue
        if word in ("what", "whats", "how", "wheres", "whos") and not _is_personal(words[:n]):
            return True
        if word in CLASS.wh and (n >= len(words) - 2 or words[n - 1] in CLASS.prepositions):
            return True  # "Osaka is in which country"
        if word in CLASS.wh and words[n + 1] in CLASS.auxiliaries and words[n + 2] in ("it", "i", "my", "that"):
            return True
    return False


def _ends_with_a_tag(words: Words) -> bool:
    """As in "Bern is the capital, right", but not "the shed is on the right"."""
    is_word = len(words) > 3 and words[-1] in CLASS.tags and words[-2] not in FUNCTION_WORDS
    return is_word or words[-2:] in (("isnt", "it"), ("doesnt", "it"), ("t", "it"), ("arent", "they"), ("t", "they"))


def _is_personal(words: Words) -> bool:
    return any(word in CLASS.possessives or word in CLASS.speaker - {"us"} for word in words)


def is_verb(word: str) -> bool:
    """Only in a form that can follow a subject: "lives" and "drove", but not "live" or "driver"."""
    if word in CLASS.auxiliaries:
        return True
    is_inflected = word.endswith(("s", "ed")) or word not in CLASS.verbs
    return stem(word) in VERB_STEMS and is_inflected and not word.endswith(("ing", "er", "ers", "or", "ors"))


def is_empty(words: Words) -> bool:
    """As in "I think that's true": it is about the conversation."""
    return PEOPLE.isdisjoint(words) and all(word in EMPTY or word in FUNCTION_WORDS for word in words)


def is_statement(text: str, words: Words) -> bool:
    """When in doubt it is not: MAX then asks, which is better than filing a search query as a memory."""
    if UNSPACED.search(text):
        return len(text.strip()) > SHORTEST_UNSPACED
    words = words[1:] if words[0] in ("and", "no") else words
    if len(words) < 2 or words[0] in SPEAKERS:
        return len(words) > 1
    if not "".join(words).isascii() or words[0] in SUBJECT_PRONOUNS or _is_foreign(words):
        return len(words) > 2  # MAX can't parse other languages, but it can keep them and find them again
    if words[0] in CLASS.possessives:
        is_cut_short = words[-1] in ("is", "are") and CLASS.wh.isdisjoint(words)  # "my credit score is"
        return not is_cut_short and (
            len(words) > 3 or is_verb(words[-1]) or words[-1].endswith("ed") or _has_verb(words)
        )
    if _has_speaker(words) or _lacks_its_subject(words):
        return True
    is_dangling = words[-1] in DANGLING and not (words[-1] in ("may", "am") and words[-2] not in CLASS.pronouns)
    if is_dangling or not any(word in FUNCTION_WORDS or is_word(word) for word in words):
        return False
    is_written_out = text.strip()[:1].isupper() and text.rstrip().endswith((".", "!")) and len(words) > 2
    is_personal = not CLASS.possessives.isdisjoint(words) or ("and", "i") in pairwise(words)
    is_dated = words[0] in ("a", "an", "if") and not CLASS.times.isdisjoint(
        words[-2:]
    )  # "a parcel is coming on Friday"
    if is_written_out or ((is_personal or is_dated) and any(map(is_verb, words[1:]))):
        return True
    return len(words) <= LONGEST_IMPERSONAL and words[0] not in ("a", "an", "if") and _has_verb(words)


def _is_foreign(words: Words) -> bool:
    return not FOREIGN.isdisjoint(words[:3]) and sum(not (w in FUNCTION_WORDS or is_word(w)) for w in words) * 3 >= len(
        words
    )


def _has_speaker(words: Words) -> bool:
    """Whether "I" or "we" opens a clause after a phrase, as in "last summer we went to Crete"."""
    start = next((n for n, word in enumerate(words[:-2]) if word in SPEAKERS), 0)
    is_framed = words[0] in FRAMING or not CLASS.times.isdisjoint(words[:start]) or words[start - 1] in ("but", "so")
    return bool(start) and (is_framed or not set(BE).isdisjoint(words[start:]))


def _lacks_its_subject(words: Words) -> bool:
    """As in a diary: "wormed the dog today", "just got back from Leeds", "can't eat shellfish"."""
    first, *rest = words[words[0] in ("just", "finally") :]
    if len(rest) < 2 or words[-1] in DANGLING:
        return False
    if first == "had":
        return rest[0] not in CLASS.speaker | CLASS.pronouns | CLASS.possessives | {"the", "we"}
    if first in ("cant", "can", "feeling", "allergic"):
        return first != "can" or (rest[0] == "t" and rest[1] not in CLASS.speaker | CLASS.pronouns)
    is_past = (
        lemma(first, "verb") not in (None, first) and not first.endswith(("s", "ing")) and first not in FUNCTION_WORDS
    )
    return is_past and (rest[0] in OBJECTS or rest[0] in CLASS.places | {"back"} or rest[0].endswith("ing"))


def _has_verb(words: Words) -> bool:
    """Whether a short subject is followed by a verb, and that by something."""
    for n, word in enumerate(words[1:-1][:LONGEST_SUBJECT], 1):
        if word in CLASS.wh | CLASS.speaker | {"that"}:
            return False
        after = words[n + 1]
        is_contracted = word == "s" and (after in FUNCTION_WORDS | CLASS.places or after.endswith("ing"))
        is_finite = is_verb(word) or (word in CLASS.verbs and words[n - 1].endswith("s"))  # "the bins go out"
        is_finite = is_finite or _takes_an_object(words[n - 1], word, after)
        if (
            is_contracted
            or word in CLASS.auxiliaries | NEGATED
            or (is_finite and n <= 5 and "of" not in words[: n + 2])
        ):
            return not ("that" in words[n:] and words[-1].endswith("s"))  # "X is a device that measures"
    # A verb that isn't listed, in the only place where it could be one: "Priya breeds alpacas".
    is_inflected = len(words) > 2 and words[1].endswith(("s", "ed")) and len(words[1]) > 3
    is_short = len(words) <= SHORT_STATEMENT and words[0] not in FUNCTION_WORDS
    return (
        is_inflected
        and is_short
        and words[2] != "of"
        and (not is_word(words[0]) or share(words[1], "verb") > SOMETIMES)
    )


def _takes_an_object(before: str, word: str, after: str) -> bool:
    """Any inflected verb, as in "Greg recommended a film", but not the participle in "films made in Spain"."""
    if word in FUNCTION_WORDS or before in CLASS.articles | CLASS.prepositions or not word.endswith(("s", "ed")):
        return False
    is_followed = after in OBJECTS or after not in FUNCTION_WORDS
    return is_followed and lemma(word, "verb") not in (None, word) and share(word, "verb") > MOSTLY
