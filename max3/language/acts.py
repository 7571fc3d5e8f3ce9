"""What an utterance is for: asking, telling, ordering, musing or small talk."""

import re
from collections.abc import Callable
from typing import NamedTuple

from max3.language.requests import is_request
from max3.language.sentences import is_empty, is_order, is_question, is_statement, is_verb, opens_with_a_name
from max3.language.templates import Grammar, Said, phrases
from max3.language.words import CLASS, Words, trimmed, words_of

GRAMMAR = Grammar("talk")
OPENERS = sorted(phrases(GRAMMAR.data["openers"]), key=len, reverse=True)
# What each veto makes of words that would otherwise be kept.
VETOES = {"musing": "musing", "wondering": "question", "wanting": "order", "remark": "order", "discomfort": "order"}
VETOES |= {"trouble": "unclear", "needing": "unclear"}
# These are no acts: each takes back the vetoes that it names.
REPRIEVES = {"dated": ("wanting", "needing", "trouble"), "own": ("needing",)}
QUESTION_MARKS = re.compile(rf"[?？؟]\W*$|¿|{GRAMMAR.data['words']['asking_anywhere'].replace(' ', '|')}")
SOUNDS = re.compile(
    r"[\[(*](?:inaudible|music|applause|laugh\w*|silence|noise|cough\w*|blank_audio)[\])*]", re.IGNORECASE
)
# Further on, a long story has "please" and "should I" in it without being a request.
LONGEST_REQUEST = 32  # words


class Act(NamedTuple):
    name: str  # "question", "statement", "order", "musing", "unclear", or one of talk.toml's kinds of small talk
    statement: str | None = None  # the text to keep
    is_need: bool = False  # unclear because it may be a plea for help that MAX can't give


def act_of(text: str, tells: Callable[[], bool] = bool) -> Act:
    """`tells` may find a statement's shape where the words alone show none. The vetoes hold against it all the same."""
    said = Said.of(SOUNDS.sub("", text))
    if not words_of(said.text):
        return Act("silence")
    start, core = _core(said.words)
    words = trimmed(words_of(said.text[said.spans[start][0] :])) if core else ()
    asked, found = bool(QUESTION_MARKS.search(text)), _intents(said.words, start, core)
    is_named, is_own = opens_with_a_name(words), not found.keys().isdisjoint(REPRIEVES)
    found = {intent: end for intent, end in found.items() if intent not in REPRIEVES}
    for intent, end in found.items():
        if intent == "remember" and end < len(said.words):
            return _remembering(said, end, asked)
        if intent not in VETOES and intent != "remember" and not is_named:
            return Act("question" if intent == "asking" else intent)
    if not words:
        return Act("noted")
    veto = next((act for intent, act in VETOES.items() if intent in found), None)
    is_wish = not {"wish", "like"}.isdisjoint(words[:4])
    if veto == "musing" and not is_wish and ("wondering" in found or "wanting" in found):
        veto = "question" if "wondering" in found else "order"  # "if I ordered one, how long would it take"
    if asked or (not is_named and is_question(words) and veto != "musing"):
        return Act("question")
    if veto != "musing" and not is_named and is_order(words):
        return Act("order")
    if is_named or is_statement(text, words) or (not veto and tells()):
        if veto or is_empty(words):
            return Act(veto or "noted", is_need=veto == "unclear")
        is_doubtful = not is_own and is_request(said)
        return Act("unclear", is_need=True) if is_doubtful else Act("statement", text.strip())
    is_query = veto == "order" and said.words[-1] == "please"  # "the gate code please"
    return Act("question" if is_query else veto or "unclear", is_need=veto == "unclear")


def _core(words: Words) -> tuple[int, Words]:
    """Where the words start once "hey Max" and "big news" are passed over, and what is left without a "thanks"."""
    start = 0
    while True:
        rest = words[start:]
        size = next((len(opener) for opener in OPENERS if rest[: len(opener)] == opener), 0)
        if not (size := size or len(rest) + 1 - len(trimmed((*rest, "$")))):
            return start, trimmed(rest)
        start += size


def _intents(words: Words, start: int, core: Words) -> dict[str, int]:
    """Each intent that is found, in the file's order, with where in `words` it ends."""
    found: dict[str, int] = {}
    for offset, form in {(0, words), (start, core)}:
        ending = ("$",) if len(form) <= LONGEST_REQUEST else ()
        for intent, _, end in GRAMMAR.finds(("^", *form[:LONGEST_REQUEST], *ending)):
            found[intent] = max(found.get(intent, 0), offset + end - 1)
    void = {veto for intent in found for veto in REPRIEVES.get(intent, ())}
    return {intent: found[intent] for intent in GRAMMAR.data["intents"] if intent in found and intent not in void}


def _remembering(said: Said, start: int, asked: bool) -> Act:
    rest = words_of(said.text[said.spans[start][0] :]) or said.words[start:]
    is_introduced = said.words[start - 1] == "that"  # "remember that when it rains…", unlike "remember when…"
    if (said.words[start] in CLASS.wh and not is_introduced) or (asked and said.words[0] == "remember"):
        return Act("question")
    if said.words[start] == "to" or (
        said.words[0] in ("can", "could")
        and not is_introduced
        and (CLASS.auxiliaries | CLASS.speaker | {"s"}).isdisjoint(rest)
        and not any(map(is_verb, rest))
    ):
        return Act("order" if said.words[start] == "to" else "question")  # "can you remember my code"
    return Act("statement", said.text[said.spans[start - 1][1] :].lstrip(" \t\n,:;.-–—").strip())
