"""What a sentence's own shape says: whether it asks, orders or tells."""

from itertools import pairwise
from types import SimpleNamespace

from max3.language import load
from max3.language.frames import CUES, RANKING, VOCABULARY
from max3.language.lexicon import is_word, lemma, share
from max3.language.words import CLASS, FUNCTION_WORDS, UNSPACED, Words, is_number, stem, words_of

IS = SimpleNamespace(**{name: frozenset(words_of(words)) for name, words in load("talk")["words"].items()})
VERB_STEMS = frozenset(map(stem, CLASS.verbs))
# A sentence that stops at one of these is waiting for MAX to finish it.
DANGLING = CLASS.articles | CLASS.prepositions | CLASS.auxiliaries | {"called", "known", "because", "that", "be"}
OPENING_CUES = (CUES | RANKING.more | RANKING.less) - {"people", "some", "few", "call", "next", "pay"}
OBJECTS = CLASS.articles | CLASS.possessives | IS.objects
BE = ("is", "are", "was", "were", "has")
WHEREABOUTS = {("s", place) for place in CLASS.places}  # "phone charger's in the drawer"
SHORT_STATEMENT, LONGEST_IMPERSONAL, LONGEST_SUBJECT = 5, 14, 6  # words
SHORTEST_UNSPACED = 4  # characters
NEARLY_ALWAYS, MOSTLY, SOMETIMES = 0.9, 0.5, 0.1  # of a word's uses


def opens_with_a_name(words: Words) -> bool:
    """Its first word only looks like a verb: "Will lives in Leeds", "book club is on Monday"."""
    if len(words) < 3 or words[0] not in CLASS.commands | {"will", "may", "name", "list", "note"}:
        return False
    if words[:2] == ("call", "with"):
        return any(map(is_verb, words[2:]))
    if words[0] in ("will", "may", "mark") and (is_verb(words[1]) or words[1] in ("s", "and")):
        return True
    verbs = (n for n in range(1, min(4, len(words) - 1)) if words[n] in BE or words[n : n + 2] in WHEREABOUTS)
    subject = next(verbs, 0)
    return bool(subject) and FUNCTION_WORDS.isdisjoint(words[1:subject]) and (subject < 3 or _is_noun(words[0]))


def _is_noun(word: str) -> bool:
    return share(word, "noun") > MOSTLY and word not in ("text", "email", "message", "google", "tweet", "post")


def is_order(words: Words) -> bool:
    if words[0] in CLASS.commands or words[:2] in (("don", "t"), ("do", "not")) or words[0] == "dont":
        return True
    is_bare_verb = words[0] not in FUNCTION_WORDS and lemma(words[0], "verb") == words[0]
    is_followed = bool(words[1:]) and (words[1] in OBJECTS or _is_a_manner(words[1:]))
    return is_followed and is_bare_verb and words[0] not in IS.not_orders


def _is_a_manner(words: Words) -> bool:
    """As in "more briefly"."""
    is_adverb = words[-1].endswith("ly") and share(words[-1], "adv") > NEARLY_ALWAYS
    return is_adverb and words[:-1] in (("more",), ("less",), ("a", "bit", "more"), ("a", "little", "more"))


def is_question(words: Words) -> bool:
    if words[0] in ("and", "or") and words[1:]:
        return is_question(words[1:])
    if _ends_with_a_tag(words) or (words[0] in CLASS.auxiliaries and not _lacks_its_subject(words)):
        return True
    if words[0] in IS.foreign_wh and not is_word(words[0]):
        return True
    if words[1:] and words[0] in OPENING_CUES and words[1] in VOCABULARY and set(BE).isdisjoint(words):
        return True  # "population of Florida", "most populous country", "languages spoken in Kenya"
    if words[0] in CLASS.wh:
        return not (words[0] in ("when", "whenever") and words[1:2] in (("i",), ("we",)))
    for n, word in enumerate(words):
        if words[n - 1] in ("mr", "mrs", "ms", "dr", "doctor"):
            continue
        if word in ("what", "which") and _is_relative(words, n):
            continue
        if word in ("what", "whats", "how", "wheres", "whos") and not _is_personal(words[:n]):
            return True
        if word in CLASS.wh and (n >= len(words) - 2 or words[n - 1] in CLASS.prepositions):
            return True  # "Osaka is in which country"
        if word in CLASS.wh and words[n + 1] in CLASS.auxiliaries and words[n + 2] in ("it", "i", "my", "that"):
            return True
    return False


def _is_relative(words: Words, n: int) -> bool:
    """As in "ivy is what cracked the wall" and "I ran it in an hour, which is my record"."""
    if len(words) < n + 3:
        return False
    if words[n] == "which":
        return words[0] in IS.speakers and words[n + 1] in BE and words[n - 1] not in CLASS.prepositions | {"know"}
    after = words[n + 1]
    is_past = after.endswith("ed") and share(after, "verb") > MOSTLY
    return words[n - 1] in BE and (after in ("i", "we", "was") or is_past)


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
    return IS.people.isdisjoint(words) and all(word in IS.empty or word in FUNCTION_WORDS for word in words)


def is_statement(text: str, words: Words) -> bool:
    """When in doubt it is not: MAX then asks, which is better than filing a search query as a memory."""
    if UNSPACED.search(text):
        return len(text.strip()) > SHORTEST_UNSPACED
    words = words[1:] if words[0] in ("and", "no") else words
    if len(words) < 2 or words[0] in IS.speakers or words[1:] == ("died",):
        return len(words) > 1
    if not "".join(words).isascii() or words[0] in IS.subjects or _is_foreign(words):
        return len(words) > 2  # MAX can't parse other languages, but it can keep them and find them again
    if words[0] in CLASS.possessives:
        if len(words) == 3 and words[1].endswith("s") and share(words[2], "adj") > SOMETIMES:
            return True  # "my hairs brown"
        is_cut_short = words[-1] in ("is", "are") and CLASS.wh.isdisjoint(words)  # "my credit score is"
        return not is_cut_short and (
            len(words) > 3 or is_verb(words[-1]) or words[-1].endswith("ed") or _has_verb(words)
        )
    if _is_conversational(words) or _lacks_its_subject(words):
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
    return not IS.foreign.isdisjoint(words[:3]) and sum(
        not (w in FUNCTION_WORDS or is_word(w)) for w in words
    ) * 3 >= len(words)


def _is_conversational(words: Words) -> bool:
    """Whether it has words that no search query has, as in "last summer we went to Crete"."""
    if len(words) < 4 or words[0] in ("a", "an") or (words[-1] in DANGLING and words[-2] not in CLASS.pronouns):
        return False
    if not IS.chatty.isdisjoint(words[:-1]):
        return any(
            word in CLASS.speaker | IS.speakers | IS.subjects or is_verb(word) or word == "been" for word in words
        )
    return words[-1] in IS.lately and any(is_verb(word) or is_number(word) for word in words)


def _lacks_its_subject(words: Words) -> bool:
    """As in a diary: "wormed the dog today", "just got back from Leeds", "can't eat shellfish"."""
    first, *rest = words[words[0] in ("just", "finally") :]
    if len(rest) < 2 or words[-1] in DANGLING:
        return False
    if first in CLASS.auxiliaries | {"cant"}:
        after = rest[rest[0] == "t"]
        if first == "had" and after in ("the", "my", "our") and "been" not in rest:
            return True  # "had the boiler serviced"
        if after in CLASS.speaker | CLASS.pronouns | CLASS.possessives | {"the"}:
            return False
        if first in ("was", "were", "am"):  # "were" is often "we're"
            return after in ("off", "at", "not") or (after.endswith("ing") and share(after, "verb") > NEARLY_ALWAYS)
        is_bare_verb = lemma(after, "verb") == after and share(after, "verb") > NEARLY_ALWAYS
        return first == "had" or after in ("been", "be", "just", "never") or (first in IS.modals and is_bare_verb)
    if first in ("feeling", "allergic"):
        return True
    is_past = lemma(first, "verb") not in (None, first) and not first.endswith(("s", "ing"))
    is_followed = rest[0] in OBJECTS | CLASS.places | {"back"} or rest[0].endswith("ing") or is_number(rest[0])
    is_dated = not CLASS.times.isdisjoint(rest) and share(first, "verb") > NEARLY_ALWAYS
    return is_past and first not in FUNCTION_WORDS and (is_followed or is_dated)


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
            or word in CLASS.auxiliaries | IS.negated
            or (is_finite and n <= 5 and "of" not in words[: n + 2])
        ):
            return not (
                after in ("a", "an") and "that" in words[n:] and words[-1].endswith("s")
            )  # "X is a device that measures"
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
