"""What an utterance is for: asking, telling, ordering or small talk."""

import re
from itertools import pairwise
from typing import NamedTuple

from max3.language.frames import CUES, RANKING, VOCABULARY
from max3.language.grammar import LONGEST_QUESTION, shapes
from max3.language.words import CLASS, FUNCTION_WORDS, UNSPACED, Words, stem, trimmed, words_of

VERB_STEMS = frozenset(map(stem, CLASS.verbs))
QUESTION_MARKS = re.compile(r"[?？؟]\W*$|¿|什么|什麼|哪|谁|誰|多少|几|吗|嗎|ですか|ますか")
# A sentence that stops at one of these is waiting for MAX to finish it.
DANGLING = CLASS.articles | CLASS.prepositions | CLASS.auxiliaries | {"called", "known", "because", "that", "be"}
OPENING_CUES = (CUES | RANKING.more | RANKING.less) - {"people", "some", "few", "call", "next", "pay"}
BE = ("is", "are", "was", "were", "has")
SUBJECT_PRONOUNS = ("he", "she", "they", "it", "there", "hes", "shes", "theyre", "his", "her")
SHORT_STATEMENT, LONGEST_IMPERSONAL, LONGEST_SUBJECT = 5, 14, 6  # words
SHORTEST_UNSPACED = 4  # characters


class Act(NamedTuple):
    name: str  # "question", "statement", "order", "unclear", "silence", or an intent of talk.toml
    statement: str | None = None  # the text to keep


def act_of(text: str) -> Act:
    said = words_of(text)
    words, asked = trimmed(said), bool(QUESTION_MARKS.search(text))
    if not said:
        return Act("silence")
    for form in dict.fromkeys((said[:LONGEST_QUESTION], words[:LONGEST_QUESTION])):
        for intent, slots in shapes("talk", form):
            if intent == "remember":
                return _remembering(text, slots["rest"], asked)
            if not _opens_with_a_name(words):
                return Act("question" if intent == "asking" else intent)
    if not words:
        return Act("noted")
    if not asked and _opens_with_a_name(words):
        return Act("statement", text.strip())
    if asked or _is_question(words):
        return Act("question")
    if words[0] in CLASS.commands:
        return Act("order")
    return Act("statement", text.strip()) if _is_statement(text, words) else Act("unclear")


def _opens_with_a_name(words: Words) -> bool:
    """Its first word only looks like a verb: "Will lives in Leeds", "book club is on Monday"."""
    if len(words) < 3 or words[0] not in CLASS.commands | {"will", "may", "name", "list"}:
        return False
    is_name = words[0] in ("will", "may", "mark") and _is_verb(words[1])
    return is_name or words[1] in BE or (len(words) > 3 and words[1] not in FUNCTION_WORDS and words[2] in BE)


def _remembering(text: str, rest: Words, asked: bool) -> Act:
    said = words_of(text)
    is_introduced = ("that", rest[0]) in pairwise(said)  # "remember that when it rains…", unlike "remember when…"
    if (rest[0] in CLASS.wh and not is_introduced) or (asked and said[0] == "remember"):
        return Act("question")
    # Cut the request from the front of the text as it was typed.
    starts = (found.start() for found in re.finditer(r"(?<![\w'’])\w", text[:200]))
    kept = next((text[start:] for start in starts if words_of(text[start:])[: len(rest)] == rest), text)
    return Act("statement", kept.strip())


def _is_question(words: Words) -> bool:
    if words[0] in ("and", "or") and words[1:]:
        return _is_question(words[1:])
    if words[0] in CLASS.auxiliaries or _ends_with_a_tag(words):
        return True
    if words[1:] and words[0] in OPENING_CUES and words[1] in VOCABULARY and set(BE).isdisjoint(words):
        return True  # "population of Florida", "most populous country", "languages spoken in Kenya"
    if words[0] in CLASS.wh:
        return not (words[0] in ("when", "whenever") and words[1:2] in (("i",), ("we",)))
    for n, word in enumerate(words):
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


def _is_verb(word: str) -> bool:
    """Only in a form that can follow a subject: "lives" and "drove", but not "live" or "driver"."""
    if word in CLASS.auxiliaries:
        return True
    is_inflected = word.endswith(("s", "ed")) or word not in CLASS.verbs
    return stem(word) in VERB_STEMS and is_inflected and not word.endswith(("ing", "er", "ers", "or", "ors"))


def _is_statement(text: str, words: Words) -> bool:
    """When in doubt it is not: MAX then asks, which is better than filing a search query as a memory."""
    if UNSPACED.search(text):
        return len(text.strip()) > SHORTEST_UNSPACED
    words = words[1:] if words[0] in ("and", "no") else words
    if len(words) < 2 or words[0] in ("i", "im", "ive", "we"):
        return len(words) > 1
    if not "".join(words).isascii() or words[0] in SUBJECT_PRONOUNS:
        return len(words) > 2  # MAX can't parse other scripts, but it can keep them and find them again
    if words[0] in CLASS.possessives:
        return len(words) > 3 or _is_verb(words[-1]) or words[-1].endswith("ed") or _has_verb(words)
    if words[-1] in DANGLING:
        return False
    is_written_out = text.strip()[0].isupper() and text.rstrip().endswith((".", "!")) and len(words) > 2
    is_personal = not CLASS.possessives.isdisjoint(words) or ("and", "i") in pairwise(words)
    if is_written_out or (is_personal and any(map(_is_verb, words[1:]))):
        return True
    return len(words) <= LONGEST_IMPERSONAL and words[0] not in ("a", "an", "if") and _has_verb(words)


def _has_verb(words: Words) -> bool:
    """Whether a short subject is followed by a verb, and that by something."""
    for n, word in enumerate(words[1:-1][:LONGEST_SUBJECT], 1):
        if word in CLASS.wh | CLASS.speaker | {"that"}:
            return False
        after = words[n + 1]
        is_contracted = word == "s" and (after in FUNCTION_WORDS | CLASS.places or after.endswith("ing"))
        is_verb = _is_verb(word) or (word in CLASS.verbs and words[n - 1].endswith("s"))  # "the bins go out"
        if is_contracted or word in CLASS.auxiliaries or (is_verb and n <= 3 and "of" not in words[: n + 2]):
            return not ("that" in words[n:] and words[-1].endswith("s"))  # "X is a device that measures"
    # A verb that isn't listed, in the only place where it could be one: "Priya breeds alpacas".
    is_inflected = len(words) > 2 and words[1].endswith(("s", "ed")) and len(words[1]) > 3
    return is_inflected and len(words) <= SHORT_STATEMENT and words[0] not in FUNCTION_WORDS and words[2] != "of"
