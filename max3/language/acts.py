"""What an utterance is for: asking, telling, ordering or small talk."""

import re
from typing import NamedTuple

from max3.language.grammar import LONGEST_QUESTION, shapes
from max3.language.words import CLASS, FUNCTION_WORDS, UNSPACED, Words, stem, trimmed, words_of

VERB_STEMS = frozenset(map(stem, CLASS.verbs))
QUESTION_MARKS = re.compile(r"[?？؟]\W*$|¿|什么|什麼|哪|谁|誰|多少|几|吗|嗎|ですか|ますか")
# A sentence that stops at one of these is waiting for MAX to finish it.
DANGLING = (
    CLASS.articles | CLASS.prepositions | {"is", "are", "was", "were", "called", "known", "because", "that", "be"}
)
SHORT_STATEMENT = 8  # words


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
            return Act("question" if intent == "asking" else intent)
    if not words:
        return Act("noted")
    if asked or _is_question(words):
        return Act("question")
    if words[0] in CLASS.commands and not (words[1:] and words[1] in CLASS.auxiliaries):
        return Act("order")
    return Act("statement", text.strip()) if _is_statement(text, words) else Act("unclear")


def _remembering(text: str, rest: Words, asked: bool) -> Act:
    if rest[0] in CLASS.wh or (asked and words_of(text)[0] == "remember"):
        return Act("question")
    # Cut the request from the front of the text as it was typed.
    starts = (found.start() for found in re.finditer(r"(?<![\w'’])\w", text[:200]))
    kept = next((text[start:] for start in starts if words_of(text[start:])[: len(rest)] == rest), text)
    return Act("statement", kept.strip())


def _is_question(words: Words) -> bool:
    if words[0] in ("and", "or") and words[1:]:
        return _is_question(words[1:])
    if words[0] in CLASS.auxiliaries:  # but "Will is my brother", "May lives in Leeds"
        return not (words[0] in ("will", "may") and words[1:] and _is_verb(words[1]))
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


def _is_personal(words: Words) -> bool:
    return any(word in CLASS.possessives or word in CLASS.speaker - {"us"} for word in words)


def _is_verb(word: str) -> bool:
    if word in CLASS.auxiliaries or word in CLASS.contractions - {"s", "its"}:
        return True
    return (
        stem(word) in VERB_STEMS
        and (word.endswith(("s", "ed")) or word not in CLASS.verbs)
        and not word.endswith(("ing", "er", "ers"))
    )


def _is_statement(text: str, words: Words) -> bool:
    """When in doubt it is not: MAX then asks, which is better than filing a search query as a memory."""
    if UNSPACED.search(text):
        return len(text.strip()) > 4
    if len(words) < 2:
        return False
    if not "".join(words).isascii():
        return len(words) > 2  # MAX can't parse it, but can keep it and find it again
    lead = words[1:] if words[0] in ("and", "no") else words
    if lead[0] in ("i", "im", "ive", "we"):
        return len(lead) > 1
    verb = next((n for n, word in enumerate(lead) if n and _is_verb(word)), None)
    if lead[0] in CLASS.possessives:
        return len(lead) > 3 or (len(lead) > 2 and (verb is not None or lead[-1].endswith("ed")))
    if lead[0] in ("he", "she", "they", "hes", "shes", "theyre", "it", "there") and len(lead) > 2:
        return True
    if lead[-1] in DANGLING:
        return False
    if text.strip()[0].isupper() and text.rstrip().endswith((".", "!")) and len(lead) > 2:
        return True
    if verb is None:  # "Priya breeds alpacas", "the plumber's coming"
        contracted = (
            "s" in lead[1:-1]
            and (after := lead[lead.index("s", 1) + 1])
            and (after in FUNCTION_WORDS | CLASS.places or after.endswith("ing"))
        )
        inflected = (
            len(lead) > 2
            and lead[1].endswith(("s", "ed"))
            and len(lead[1]) > 3
            and lead[2] not in FUNCTION_WORDS - CLASS.articles - CLASS.possessives
        )
        return len(lead) <= SHORT_STATEMENT and bool(contracted or (inflected and lead[0] not in FUNCTION_WORDS))
    return not CLASS.wh & set(lead[: verb + 1]) and "that" not in lead[1:verb] and (verb <= 5 or _is_personal(lead))
